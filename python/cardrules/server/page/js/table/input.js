// The one way in for a player's presses, by mouse, finger or key. It lets through only those that
// were meant for what is on the table now.

import { isPlainKey } from "../kit/dom.js";

// Longer than the gap in a double click, and than it takes to stop a finger that is on its way.
const SETTLE_MS = 500;

/** @type {Record<string, [x: number, y: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Input {
  /** @type {Map<string, number>} when each control took on its present meaning */
  #since = new Map();
  #stamp = "";
  #timer = 0;
  #felt;
  #onPress;

  /**
   * @param {HTMLElement} felt
   * @param {(control: HTMLElement) => void} onPress
   * @param {AbortSignal} signal
   */
  constructor(felt, onPress, signal) {
    this.#felt = felt;
    this.#onPress = onPress;
    felt.addEventListener("click", (event) => this.#onClick(event));
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /**
   * Takes note of the controls, after the felt is drawn.
   * @param {string} stamp of the decision that they answer
   */
  survey(stamp) {
    this.#stamp = stamp;
    const [before, now] = [this.#since, performance.now()];
    const meanings = this.#controls.map((control) => this.#meaning(control));
    this.#since = new Map(meanings.map((meaning) => [meaning, before.get(meaning) ?? now]));
    if (meanings.every((meaning) => before.has(meaning))) return;
    this.#felt.toggleAttribute("data-settling", true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#felt.removeAttribute("data-settling"), SETTLE_MS);
  }

  get #controls() {
    return [...this.#felt.querySelectorAll("button, a")].filter((e) => e instanceof HTMLElement);
  }

  /** @param {HTMLElement} control */
  #meaning({ dataset: { name, move, legal } }) {
    return JSON.stringify([this.#stamp, name, move, legal]);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const control = event.target instanceof Element && event.target.closest("button, a");
    if (!(control instanceof HTMLElement)) return;
    const age = performance.now() - (this.#since.get(this.#meaning(control)) ?? Infinity);
    if (age < SETTLE_MS) return event.preventDefault();
    // The second half of a double click may come before the first has changed the table.
    this.#since.set(this.#meaning(control), performance.now());
    this.#onPress(control);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!isPlainKey(event)) return;
    const arrow = ARROWS[event.key];
    const key = event.key.toUpperCase();
    const shortcut = this.#controls.find((each) => each.getAttribute("aria-keyshortcuts") === key);
    // A held Enter would click whatever has the focus again and again.
    if (arrow || shortcut || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (arrow) nearest(this.#controls, arrow)?.focus();
    else if (!event.repeat) shortcut?.click();
  }
}

/**
 * @param {HTMLElement[]} buttons
 * @param {[x: number, y: number]} direction
 */
function nearest(buttons, [dx, dy]) {
  const focused = buttons.find((each) => each === document.activeElement);
  if (!focused) return buttons.find((each) => each.hasAttribute("data-legal")) ?? buttons[0];
  const from = centre(focused);
  const ahead = buttons.flatMap((button) => {
    const to = centre(button);
    const along = (to.x - from.x) * dx + (to.y - from.y) * dy;
    const across = Math.abs((to.x - from.x) * dy + (to.y - from.y) * dx);
    return along > 10 ? [{ button, distance: along + 2 * across }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.button;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
