// Crazy Eights.

/** @import {Tiles} from "../game.js" */

export { draw, flights } from "./board.js";
export { goal, guide } from "./guide.js";
export { buttons, ending, explainScore, inHand, moveInWords, status } from "./prompts.js";

/** @type {Tiles} */
export const TILES = {
  crazy_eights: {
    cards: ["5H", "5S", "8D"],
    blurb: "Follow the rank or the suit, change it with an eight, and be first to empty your hand.",
  },
};
