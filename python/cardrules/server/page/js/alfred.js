// Alfred's board: the opponents' stacks above, the piles in the middle, one's own stack below.

/** @import {AlfredView, Event} from "cardrules" */
/** @import {Flight, Scene, Status} from "./scene.js" */

import { cardSymbol, drawSpot } from "./cards.js";
import { html } from "./dom.js";
import { drawBoard, drawSeat } from "./scene.js";
import { counted, listed } from "./words.js";

const PROMPTS = {
  challenge: "Put your card on a pile. Their sum is the challenge.",
  answer: "Choose a pile that makes it with your card, or your stack to pass.",
  run: "Match again, or set a new challenge on another pile.",
  closing: "Last chance: match it, or choose your stack to pass.",
  over: "",
};

/**
 * @param {Scene<AlfredView>} scene
 * @returns {Status}
 */
export function status(scene) {
  const { target, phase, active_players, legal_moves } = scene.view;
  const headline = target === null ? "Challenge" : `Match ${target}`;
  if (scene.seat === null || legal_moves.length === 0) {
    return { headline, detail: `${listed(active_players, scene)} to play` };
  }
  const mustPass = legal_moves.join() === "pass" && phase !== "answer" && phase !== "closing";
  return { headline, detail: mustPass ? "No pile takes your card. Pass." : PROMPTS[phase] };
}

/** @param {Scene<AlfredView>} scene */
export function draw(scene) {
  const { view, seat, latest } = scene;
  const piles = view.piles.map((card, pile) =>
    drawSpot({
      name: `pile-${pile}`,
      label: `Pile ${pile}`,
      card,
      move: seat === null ? null : `place ${pile}`,
      key: pile < 10 ? String(pile) : null,
      tag: pile,
      marks: { "data-touched": latest.some((event) => "pile" in event && event.pile === pile) },
    }),
  );
  const attributes = { class: "piles", "data-many": piles.length > 10 };
  return drawBoard(scene, (owner) => drawStack(scene, owner), html("div", attributes, piles));
}

/**
 * @param {Scene<AlfredView>} scene
 * @param {number} owner
 */
function drawStack(scene, owner) {
  const { view, seat, names, latest } = scene;
  const size = view.stack_sizes[owner] ?? 0;
  const known = view.stacks?.[owner] ?? [];
  const top = (view.active_players.includes(owner) ? view.top_card : null) ?? known[0] ?? null;
  const whose = owner === seat ? "Pass. Your stack" : `${names[owner]}'s stack`;
  const stack = drawSpot({
    name: `stack-${owner}`,
    label: `${whose} of ${counted(size, "card")}`,
    card: size > 0 ? top : undefined,
    move: owner === seat ? "pass" : null,
    key: "P",
    tag: size,
    marks: { "data-thick": size > 1 },
  });
  const hasPassed = latest.some(({ type, actor }) => type === "passed" && actor === owner);
  const note = hasPassed ? "passed" : view.challenger === owner && `set ${view.target}`;
  const below = known.slice(1).some(Boolean) && drawCardList(known.slice(1));
  return drawSeat(scene, owner, html("div", { class: "stack" }, stack, below), note);
}

/** @param {(string | null)[]} cards */
function drawCardList(cards) {
  const text = cards.map((card) => (card ? cardSymbol(card) : "·")).join(" ");
  return html("p", { class: "below" }, `then ${text}`);
}

/**
 * @param {Event} event
 * @returns {Flight[]}
 */
export function flights(event) {
  return "pile" in event ? [[`stack-${event.actor}`, `pile-${event.pile}`]] : [];
}
