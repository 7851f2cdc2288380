// What a board is drawn from, and the parts that all boards share.

/** @import {Event, Result, View} from "cardrules" */

import { html } from "./dom.js";
import { signed } from "./words.js";

/**
 * @template {View} [V=View]
 * @typedef {object} Scene
 * @property {V} view
 * @property {string[]} names
 * @property {string[]} occupants `human` or a level, by seat, where known
 * @property {number | null} seat the seat that is played from this page
 * @property {Event[]} latest what the last move did
 * @property {Map<string, string>} glimpses cards that show for a moment, by spot
 */

/** @typedef {{headline: string, detail: string}} Status */
/** @typedef {[from: string, to: string]} Flight */

/**
 * The viewer's seat, or else the first, and the others clockwise from it.
 * @param {View} view
 */
function seating({ player, seats }) {
  const index = Math.max(0, typeof player === "number" ? seats.indexOf(player) : 0);
  const [near = 0, ...far] = [...seats.slice(index), ...seats.slice(0, index)];
  return { near, far };
}

/**
 * A player's place at the table.
 * @param {Scene} scene
 * @param {number} seat
 * @param {Element} cards
 * @param {string | false} note
 */
export function drawSeat({ view, names, occupants }, seat, cards, note) {
  const occupant = occupants[seat] ?? "human";
  const score = view.result?.scores[seat];
  const plate = html(
    "div",
    { class: "plate" },
    html("bdi", { class: "name" }, names[seat]),
    score !== undefined && html("b", { class: "chip score" }, signed(score)),
    score === undefined && note && html("b", { class: "chip" }, note),
    score === undefined && !note && occupant !== "human" && html("small", {}, occupant),
  );
  const attributes = {
    class: "seat",
    role: "group",
    "aria-label": names[seat],
    "data-active": view.active_players.includes(seat),
    "data-winner": view.result?.winners.includes(seat),
  };
  return html("div", attributes, cards, plate);
}

/**
 * @param {Scene} scene
 * @param {(seat: number) => Element} drawPlace
 * @param {Element} middle
 */
export function drawBoard({ view }, drawPlace, middle) {
  const { near, far } = seating(view);
  return html(
    "div",
    { class: `board ${view.game}`, "data-opponents": far.length },
    html("div", { class: "far" }, far.map(drawPlace)),
    middle,
    html("div", { class: "near" }, drawPlace(near)),
  );
}

/** @type {Record<Result["reason"], string>} */
export const ENDINGS = {
  out: "A stack is empty.",
  stalemate: "Nobody can challenge.",
  called: "The hands are shown.",
  turn_limit: "The turn limit is reached.",
};
