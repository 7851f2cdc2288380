// Sizing the cards. Hands grow and names wrap, so no formula fits them all: the board is measured.

const SMALLEST = 26;
const LARGEST = 104;

/**
 * Sets `--unit`, the width of a card, to the most at which the whole board is in sight.
 * @param {HTMLElement} cloth
 */
export function fitBoard(cloth) {
  const board = cloth.firstElementChild;
  if (!(board instanceof HTMLElement)) return;
  let [fits, tooLarge] = [SMALLEST, LARGEST + 1];
  while (tooLarge - fits > 1) {
    const unit = Math.floor((fits + tooLarge) / 2);
    cloth.style.setProperty("--unit", `${unit}px`);
    if (board.offsetHeight <= cloth.offsetHeight && board.offsetWidth <= cloth.offsetWidth)
      fits = unit;
    else tooLarge = unit;
  }
  cloth.style.setProperty("--unit", `${fits}px`);
}
