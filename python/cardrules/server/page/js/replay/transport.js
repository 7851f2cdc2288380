// The controls that move through a replay's steps.

import { button, html, isPlainKey } from "../kit/dom.js";

const STEP_MS = 900;

export class Transport {
  #scrubber = html("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Move" });
  #counter = html("span", { class: "counter" });
  #playButton = button("Play", () => this.#setPlaying(!this.isPlaying), {
    class: "button primary",
  });
  elements = [
    button("‹", () => this.#step(-1), { "aria-label": "Previous move" }),
    this.#playButton,
    button("›", () => this.#step(1), { "aria-label": "Next move" }),
    this.#scrubber,
    this.#counter,
  ];
  #player = 0;
  #onMove;

  /**
   * @param {(step: number, isNext: boolean) => void} onMove
   * @param {AbortSignal} leaving
   */
  constructor(onMove, leaving) {
    this.#onMove = onMove;
    this.#scrubber.addEventListener("input", () => this.#goTo(this.#at));
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: leaving });
    leaving.addEventListener("abort", () => clearInterval(this.#player));
  }

  get isPlaying() {
    return this.#player !== 0;
  }

  /**
   * @param {number} steps how many there now are
   * @param {number} step
   */
  reset(steps, step) {
    this.#scrubber.max = String(Math.max(0, steps - 1));
    this.#scrubber.valueAsNumber = step;
    this.#setPlaying(false);
  }

  get #at() {
    return this.#scrubber.valueAsNumber;
  }

  get #last() {
    return Number(this.#scrubber.max);
  }

  /** @param {number} step */
  #goTo(step, isNext = false) {
    this.#scrubber.valueAsNumber = step;
    this.#counter.textContent = `${this.#at} / ${this.#last}`;
    this.#onMove(this.#at, isNext);
  }

  /** @param {number} steps */
  #step(steps) {
    if (this.isPlaying && this.#at === this.#last) this.#setPlaying(false);
    else this.#goTo(this.#at + steps, steps === 1 && this.#at < this.#last);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#player);
    this.#player = isPlaying ? setInterval(() => this.#step(1), STEP_MS) : 0;
    this.#playButton.textContent = isPlaying ? "Pause" : "Play";
    this.#goTo(isPlaying && this.#at === this.#last ? 0 : this.#at);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -this.#at, End: this.#last }[event.key];
    if (steps === undefined || !isPlainKey(event)) return;
    event.preventDefault();
    this.#goTo(this.#at + steps, steps === 1 && this.#at < this.#last);
  }
}
