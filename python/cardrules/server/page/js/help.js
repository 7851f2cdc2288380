// How to play, in words. The table's own options come from the referee.

/** @import {Rules} from "cardrules" */

import { html, showDialog } from "./dom.js";
import { titled } from "./words.js";

const GUIDES = {
  alfred: [
    "Be the first to get rid of your stack. An ace is 1, a jack 11, a queen 12 and a king 13.",
    "Challenge by putting your card on a pile: the sum of the two is the target.",
    "Match the target by finding a pile that makes it, plus or minus your card. Against 7, a 3 matches on a 4 or on a 10.",
    "After a match you go on: match again, or set a new challenge. If you see no match, pass.",
    "The winner scores the cards that the others have over.",
  ],
  ezra: [
    "End with the lowest hand. An ace is 0, pictures are 10 and a red queen is −1, unless the values below say otherwise.",
    "Peek at your cards at the start, and remember them: they are shown only once.",
    "On your turn, draw or take the discard. Swap it for one of your cards, or discard it.",
    "After a discard, snap a card of the same rank to be rid of it. A wrong snap costs a penalty.",
    "If this table has powers, drawing such a card and discarding it lets you look at cards or switch them.",
    "When you think your hand is the lowest, call. Everyone else gets one more turn.",
  ],
};
const KEYS =
  "A digit chooses that pile or slot of yours, and each button shows its letter. Tab and the arrows move between cards, and Enter chooses one.";

/** @param {unknown} value */
function described(value) {
  if (value === null) return "no limit";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value).replace("_", " ");
  return (
    Object.entries(value)
      .map(([key, each]) => `${key}: ${each}`.replace("_", " and "))
      .join(", ") || "none set"
  );
}

/** @param {Rules} rules */
export function showHelp({ game, ...options }) {
  const terms = Object.entries(options).flatMap(([name, value]) => [
    html("dt", {}, titled(name)),
    html("dd", {}, described(value)),
  ]);
  showDialog(
    "How to play",
    html(
      "ul",
      {},
      GUIDES[game].map((line) => html("li", {}, line)),
    ),
    html("h3", {}, "Keyboard"),
    html("p", {}, KEYS),
    html("h3", {}, "This table's rules"),
    html("dl", {}, terms),
  );
}
