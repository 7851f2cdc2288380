// Alfred.

/** @import {Buttons, Tiles} from "../game.js" */

export { draw, flights } from "./board.js";
export { goal, guide } from "./guide.js";
export { ending, explainScore, moveInWords, status } from "./prompts.js";

/** @type {Tiles} */
export const TILES = {
  alfred: {
    cards: ["3C", "6H", "9S"],
    blurb: "A race of sums. Set a challenge, match theirs, and be first to empty your stack.",
  },
};

/** @type {Buttons} */
export const BUTTONS = { pass: ["Pass", "P"] };

export const DIGITS = "A digit chooses that pile.";
