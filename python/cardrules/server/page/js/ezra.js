// Ezra's board: a grid of cards for each player, around the stock and the discards.

/** @import {Event, EzraView} from "cardrules" */
/** @import {Flight, Scene, Status} from "./scene.js" */

import { drawSpot } from "./cards.js";
import { html } from "./dom.js";
import { drawBoard, drawSeat } from "./scene.js";
import { counted, listed } from "./words.js";

/** @type {Record<EzraView["phase"], [headline: string, prompt: string, doing: string]>} */
const PHASES = {
  peek: ["Peek", "Choose a card to look at, and remember it.", "to peek"],
  turn: ["Your turn", "Choose where your card comes from.", "to play"],
  holding: ["Keep it?", "Choose one of your cards to swap it for.", "is choosing"],
  power: ["Power", "", "has a power"],
  snap: ["Snap?", "Choose a card that you think matches the discard.", "may snap"],
  give: ["Give a card", "Choose one of your cards to fill the gap.", "gives a card"],
  decision: ["Show hands?", "End the game, or take back your call.", "decides"],
  over: ["", "", ""],
};
const POWERS = {
  peek: "Look at one of your cards.",
  spy: "Look at another player's card.",
  switch: "Choose two players' cards to switch, unseen.",
  look_switch: "Look at two players' cards, then switch them if you like.",
};

/**
 * @param {number | null} owner
 * @param {number} slot
 */
export const slotName = (owner, slot) => `slot-${owner}-${slot}`;

/**
 * @param {Scene<EzraView>} scene
 * @returns {Status}
 */
export function status(scene) {
  const { phase, power, caller, active_players, legal_moves } = scene.view;
  const [headline, prompt, doing] = PHASES[phase];
  const call = caller === null ? "" : `Last lap, called by ${listed([caller], scene)}. `;
  if (scene.seat !== null && legal_moves.length > 0) {
    const lead = phase === "turn" ? call : "";
    return { headline, detail: lead + (power && phase === "power" ? POWERS[power] : prompt) };
  }
  const who = listed(active_players, scene);
  if (phase === "snap" || phase === "peek") return { headline, detail: `${who} ${doing}` };
  return { headline: `${who} ${doing}`, detail: call };
}

/** @param {Scene<EzraView>} scene */
export function draw(scene) {
  const { view, seat } = scene;
  /** @param {string} move */
  const asks = (move) => ({
    move: seat === null ? null : move,
    marks: { "data-legal": seat !== null && view.legal_moves.includes(move) },
  });
  const stock = asks("draw");
  const middle = html(
    "div",
    { class: "middle" },
    drawSpot({
      name: "stock",
      label: `Stock of ${counted(view.stock_size, "card")}`,
      card: view.stock_size > 0 ? (view.stock?.[0] ?? null) : undefined,
      tag: `Stock ${view.stock_size}`,
      move: stock.move,
      marks: { ...stock.marks, "data-thick": view.stock_size > 1 },
    }),
    drawSpot({
      name: "held",
      label: "In hand",
      card: view.held?.card,
      tag: view.held ? "In hand" : undefined,
    }),
    drawSpot({
      name: "discards",
      label: "Discard pile",
      card: view.discard_top ?? undefined,
      tag: "Discards",
      ...asks(view.held ? "discard" : "take"),
    }),
  );
  return drawBoard(scene, (owner) => drawHand(scene, owner), middle);
}

/**
 * @param {Scene<EzraView>} scene
 * @param {number} owner
 */
function drawHand(scene, owner) {
  const { view, seat, names, latest, glimpses } = scene;
  const hand = view.hands[owner] ?? [];
  const columns = Math.max(2, ...hand.map(({ slot }) => Math.floor(slot / 2) + 1));
  const touched = [
    ...latest.flatMap(touchedBy),
    ...view.picks.map((p) => slotName(p.owner, p.slot)),
  ];
  const spots = Array.from({ length: 2 * columns }, (_, slot) => {
    const name = slotName(owner, slot);
    const held = hand.find((each) => each.slot === slot);
    const move = seat !== null && held ? moveFor(view, seat, owner, slot) : null;
    return drawSpot({
      name,
      label: `${owner === seat ? "Your" : `${names[owner]}'s`} slot ${slot}`,
      card: held && (held.card ?? glimpses.get(name) ?? null),
      move,
      key: owner === seat && slot < 10 ? String(slot) : null,
      tag: held && slot,
      marks: {
        "data-legal": move !== null && view.legal_moves.includes(move),
        "data-touched": !view.result && touched.includes(name),
      },
    });
  });
  const grid = html("div", { class: "hand", "data-columns": Math.min(columns, 6) }, spots);
  return drawSeat(scene, owner, grid, view.caller === owner && "called");
}

/**
 * The legal move that names this card. Failing that, the likeliest one, for its refusal.
 * @param {EzraView} view
 * @param {number} seat
 * @param {number} owner
 * @param {number} slot
 */
function moveFor({ legal_moves }, seat, owner, slot) {
  const own =
    owner === seat ? ["swap", "peek", "snap", "give"].map((kind) => `${kind} ${slot}`) : [];
  const moves = [...own, `pick ${owner} ${slot}`, `grab ${owner} ${slot}`];
  /** @param {string} move */
  const kindOf = (move) => move.split(" ")[0];
  return (
    moves.find((move) => legal_moves.includes(move)) ??
    moves.find((move) => legal_moves.map(kindOf).includes(kindOf(move))) ??
    moves[0] ??
    null
  );
}

/** @param {Event} event */
function touchedBy(event) {
  if (event.type === "looked" || event.type === "snapped") {
    return [slotName(event.owner, event.slot)];
  }
  return flights(event).map(([, to]) => to);
}

/**
 * @param {Event} event
 * @returns {Flight[]}
 */
export function flights(event) {
  switch (event.type) {
    case "drew":
      return [["stock", "held"]];
    case "took":
      return [["discards", "held"]];
    case "discarded":
      return [["held", "discards"]];
    case "swapped":
      return [
        ["held", slotName(event.actor, event.slot)],
        [slotName(event.actor, event.slot), "discards"],
      ];
    case "snapped":
      return event.right ? [[slotName(event.owner, event.slot), "discards"]] : [];
    case "penalized":
      return [["stock", slotName(event.actor, event.slot)]];
    case "gave":
      return [[slotName(event.actor, event.slot), slotName(event.owner, event.to_slot)]];
    case "switched": {
      const first = slotName(event.first.owner, event.first.slot);
      const second = slotName(event.second.owner, event.second.slot);
      return [
        [first, second],
        [second, first],
      ];
    }
    default:
      return [];
  }
}
