// Drawing and naming cards.

/** @import {Attributes, Child} from "./dom.js" */

import { html, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, [name: string, symbol: string]>} */
const SUITS = { C: ["clubs", "♣"], D: ["diamonds", "♦"], H: ["hearts", "♥"], S: ["spades", "♠"] };

/**
 * Where the pips go: the heights of the two side columns, and of the middle one.
 * @type {Record<string, [sides: number[], middle: number[]]>}
 */
const PIPS = {
  2: [[], [54, 114]],
  3: [[], [54, 84, 114]],
  4: [[54, 114], []],
  5: [[54, 114], [84]],
  6: [[54, 84, 114], []],
  7: [[54, 84, 114], [69]],
  8: [
    [54, 84, 114],
    [69, 99],
  ],
  9: [[52, 74, 96, 118], [85]],
  T: [
    [52, 74, 96, 118],
    [63, 107],
  ],
};

/** @param {string} card */
function parts(card) {
  const [rank = "", suit = ""] = card;
  if (rank === "X") return { rank, suit: "X", index: "Joker" };
  return { rank, suit, index: rank === "T" ? "10" : rank };
}

/**
 * As in "queen of hearts".
 * @param {string} card
 */
export function cardName(card) {
  const { rank, suit } = parts(card);
  return rank === "X" ? "joker" : `${RANKS[rank] ?? rank} of ${SUITS[suit]?.[0]}`;
}

/**
 * As in "10♥".
 * @param {string} card
 */
export function cardSymbol(card) {
  const { index, suit } = parts(card);
  return index + (SUITS[suit]?.[1] ?? "");
}

/** @param {string} card */
export const isRed = (card) => /[DH]$/.test(card);

/** @param {string} card */
function face(card) {
  const { rank, suit, index } = parts(card);
  /** @type {(x: number, y: number, size: number) => Element} */
  const pip = (x, y, size) =>
    svg("use", {
      href: `#suit-${suit}`,
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
    });
  const [sides, middle] = PIPS[rank] ?? [[], []];
  const picture = [
    ...sides.flatMap((y) => [pip(27, y, 20), pip(73, y, 20)]),
    ...middle.map((y) => pip(50, y, 20)),
  ];
  if ("JQK".includes(rank)) {
    picture.push(
      svg("rect", { class: "court", x: 13, y: 42, width: 74, height: 86, rx: 6 }),
      svg("use", { class: "crown", href: "#crown", x: 28, y: 51, width: 44, height: 22 }),
      pip(50, 99, 40),
    );
  } else if (picture.length === 0) picture.push(pip(50, 84, 58));
  const isJoker = rank === "X";
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: isRed(card) ? "red" : "black", "aria-hidden": "true" },
    svg(
      "g",
      { class: "full" },
      svg("text", { x: 9, y: 33, "font-size": isJoker ? 26 : 33 }, index),
      !isJoker && pip(79, 21, 22),
      picture,
    ),
    svg(
      "g",
      { class: "compact" },
      svg("text", { x: 50, y: 62, "font-size": isJoker ? 28 : 64, "text-anchor": "middle" }, index),
      pip(50, 102, 50),
    ),
  );
}

/**
 * A card's face, or its back for `null`.
 * @param {string | null} card
 */
export function cardPicture(card) {
  const attributes = { class: card ? "card" : "card back", "data-card": card };
  return html("span", attributes, card && face(card));
}

/**
 * @typedef {object} Spot
 * @property {string} name how animations and tests find it
 * @property {string} label
 * @property {string | null} [card] `null` is face down; with none, the spot is empty
 * @property {string | null} [move] what a click asks for
 * @property {string | null} [key]
 * @property {Child} [tag]
 * @property {Attributes} [marks]
 */

/**
 * A place on the table where a card can lie.
 * @param {Spot} spot
 */
export function drawSpot({ name, label, card, move, key, tag, marks }) {
  const content = card ? cardName(card) : card === null ? "face down" : "empty";
  const attributes = { class: "spot", "data-name": name, "aria-label": `${label}: ${content}` };
  const role = move
    ? { type: "button", "data-move": move, "aria-keyshortcuts": key }
    : { role: "img" };
  return html(
    move ? "button" : "div",
    { ...attributes, ...role, ...marks },
    card !== undefined && cardPicture(card),
    tag !== undefined && html("span", { class: "tag" }, tag),
  );
}
