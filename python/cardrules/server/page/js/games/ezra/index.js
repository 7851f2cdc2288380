// Ezra, and the presets that are played by its rules.

/** @import {GameEvent, EzraRules} from "cardrules" */
/** @import {Tiles} from "../game.js" */

export { draw } from "./board.js";
export { goal, guide } from "./guide.js";
export { flights, glimpses } from "./motion.js";
export { BUTTONS, ending, explainScore, moveInWords, remark, status } from "./prompts.js";

/** @type {Tiles} */
export const TILES = {
  ezra: {
    cards: [null, "QH", null],
    blurb: "Four cards face down and one look. Swap, snap, and call when yours are the lowest.",
  },
  cambio: {
    cards: ["KD", null, "X1"],
    blurb: "Ezra's wilder cousin: spy on your rivals, switch their cards, and snap anyone's.",
  },
};

export const DIGITS = "A digit chooses that slot of yours.";

/** @param {GameEvent} event */
export const isSilence = (event) => event.type === "declined";

/** @param {EzraRules} rules */
export const hasWindows = (rules) => rules.snap !== "none";
