// Cards that slide and turn over, so that a player can follow what a move did.

/** @import {Flight} from "../games/game.js" */

const PREFERS_STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} board */
function survey(board) {
  const spots = [...board.querySelectorAll(".spot")].map((spot) => {
    const card = spot.querySelector(".card");
    const state = {
      box: spot.getBoundingClientRect(),
      card,
      face: card?.getAttribute("data-card"),
    };
    return /** @type {const} */ ([spot.getAttribute("data-name"), state]);
  });
  return new Map(spots);
}

/**
 * @param {Element} board
 * @param {Flight[]} flights
 * @param {() => void} redraw
 */
export function animate(board, flights, redraw) {
  if (PREFERS_STILLNESS.matches) return redraw();
  const before = survey(board);
  redraw();
  for (const [name, { box, card, face }] of survey(board)) {
    const flight = flights.findLast(([from, to]) => to === name && before.has(from));
    const origin = flight && before.get(flight[0])?.box;
    if (origin) {
      const shift = `${origin.left - box.left}px ${origin.top - box.top}px`;
      const start = { translate: shift, scale: origin.width / box.width };
      const aloft = { zIndex: 5, transformOrigin: "0 0" };
      const path = [start, { translate: "0 0", scale: 1 }].map((step) => ({ ...step, ...aloft }));
      card?.animate(path, { duration: 450, easing: "cubic-bezier(.3, .7, .2, 1)" });
    } else if (before.get(name)?.face !== face) {
      card?.animate({ rotate: ["y 90deg", "y 0deg"] }, { duration: 240, easing: "ease-out" });
    }
  }
}
