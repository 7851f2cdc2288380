// Alfred.

/** @import {Tiles} from "../game.js" */

export { draw, flights } from "./board.js";
export { goal, guide } from "./guide.js";
export { buttons, ending, explainScore, inHand, moveInWords, status } from "./prompts.js";

/** @type {Tiles} */
export const TILES = {
  alfred: {
    cards: ["3C", "6H", "9S"],
    blurb: "A race of sums. Set a challenge, match theirs, and be first to empty your stack.",
  },
};

export const DIGITS = "A digit chooses that pile.";
