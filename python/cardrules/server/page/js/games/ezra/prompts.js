// What Ezra's table says of the position.

/** @import {GameEvent, EzraView} from "cardrules" */
/** @import {Scene} from "../../kit/board.js" */
/** @import {Buttons, Status} from "../game.js" */

import { cardName } from "../../kit/cards.js";
import { counted, listed, numeral, prose, signed, subject, titled } from "../../kit/words.js";

/** @type {Buttons} */
export const BUTTONS = {
  draw: ["Draw", "D"],
  take: ["Take discard", "T"],
  discard: ["Discard it", "X"],
  decline: ["No snap", "N"],
  switch: ["Switch them", "W"],
  skip: ["Skip", "S"],
  end: ["Show hands", "E"],
  continue: ["Play on", "O"],
  call: ["Call", "C"],
};

/** @type {Record<EzraView["phase"], [headline: string, doing: string]>} */
const PHASES = {
  peek: ["Peek", "to peek"],
  turn: ["Your turn", "to play"],
  holding: ["Keep it?", "is choosing"],
  power: ["Power", "has a power"],
  snap: ["Snap?", "may snap"],
  give: ["Give a card", "gives a card"],
  decision: ["Show hands?", "decides"],
  over: ["", ""],
};

/** @param {Scene<EzraView>} scene */
function powerSteps(scene) {
  const [first] = scene.view.picks;
  const isOwn = first?.owner === scene.seat;
  const second = `a card that is not ${isOwn ? "yours" : `${scene.names[first?.owner ?? 0]}'s`}`;
  return {
    peek: ["Look at one of your cards."],
    spy: ["Look at another player's card."],
    switch: ["Choose the first of two cards to switch, unseen.", `Now choose ${second}.`],
    look_switch: [
      "Look at the first of two cards. You may then switch them.",
      `Now look at ${second}.`,
      "Switch the two cards, or skip to leave them.",
    ],
  };
}

/** @param {Scene<EzraView>} scene */
function prompt(scene) {
  const { view, rules } = scene;
  /** @param {string} kind */
  const may = (kind) => view.legal_moves.some((move) => move.startsWith(kind));
  switch (view.phase) {
    case "peek": {
      const looks = Math.min(rules.peeks ?? 0, rules.hand_size ?? 0);
      const left = looks - (view.peeked[scene.seat ?? 0]?.length ?? 0);
      return `Look at ${counted(left, left < looks ? "more card" : "card")}, and remember what you see.`;
    }
    case "turn":
      if (may("skip")) return "There is no card to draw or take.";
      if (!may("draw")) return "The stock is empty. Take the discard.";
      return may("take") ? "Draw a card, or take the discard." : "Draw a card.";
    case "holding":
      if (!may("swap")) return "You have no card to swap it for.";
      return `Choose one of your cards to swap it for${may("discard") ? ", or discard it" : ""}.`;
    case "power":
      return view.power && powerSteps(scene)[view.power][view.picks.length];
    case "snap":
      return `Choose ${may("grab") ? "anyone's card" : "a card of yours"} that matches the discard.`;
    case "give":
      return "Choose one of your cards to fill the gap.";
    default:
      return "End the game, or take back your call.";
  }
}

/**
 * @param {Scene<EzraView>} scene
 * @returns {Status}
 */
export function status(scene) {
  const { phase, caller, active_players, legal_moves } = scene.view;
  const [headline, doing] = PHASES[phase];
  const call = caller !== null && `Last lap, called by ${listed([caller], scene)}.`;
  if (scene.seat !== null && legal_moves.length > 0) {
    return { headline, detail: prose(phase === "turn" && call, prompt(scene)) };
  }
  const who = `${listed(active_players, scene)} ${doing}`;
  if (active_players.length === 1) return { headline: who, detail: prose(call) };
  return { headline: phase === "snap" ? "Any snaps?" : "Peeking", detail: `${who}.` };
}

/**
 * What the player must not miss, though others move straight after it.
 * @param {GameEvent} event
 * @param {Scene<EzraView>} scene
 */
export function remark(event, { seat, rules }) {
  if (event.type !== "snapped" || event.right || event.actor !== seat) return false;
  const penalty = rules.penalty_cards && `The penalty is ${counted(rules.penalty_cards, "card")}.`;
  return prose(`Wrong snap: that was the ${cardName(event.card)}.`, penalty || false);
}

/**
 * @param {string} move
 * @param {string[]} names
 */
export function moveInWords(move, names) {
  const [kind = "", first, second] = move.split(" ");
  if (second) return `${titled(kind)} ${names[Number(first)]}'s slot ${second}`;
  return first ? `${titled(kind)} slot ${first}` : (BUTTONS[move]?.[0] ?? titled(move));
}

/** @param {Scene<EzraView>} scene */
export function ending(scene) {
  const { caller, result } = scene.view;
  if (caller === null) return "The turn limit is reached.";
  const verdict = result?.winners.includes(caller) ? "and won" : "and lost";
  return `${subject([caller], scene, "called")} ${verdict}.`;
}

/**
 * The referee gives the hand's value and the score, and the rules name what lies between them.
 * @param {Scene<EzraView>} scene
 * @param {number} seat
 */
export function explainScore({ view: { hand_values, result, caller } }, seat) {
  const [hand, score] = [hand_values?.[seat], result?.scores[seat]];
  if (typeof hand !== "number" || score === undefined) return "as noted";
  const worth = `hand worth ${numeral(hand)}`;
  if (seat !== caller || score === hand) return worth;
  const outcome = result?.winners.includes(seat) ? "winning" : "losing";
  return `${worth}, and ${signed(score - hand)} for a ${outcome} call`;
}
