// The replay viewer: any position of a record, through any player's eyes or with all cards up.

/** @import {CheckedRecord, Frame} from "cardrules" */

import { checkRecord, replayRecord } from "./api.js";
import { button, field, html, select } from "./dom.js";
import { isPlainKey } from "./keyboard.js";
import { drawBar, Room } from "./room.js";
import { reason, titled } from "./words.js";

const STEP_MS = 900;

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} leaving
 */
export function showRecordPicker(screen, leaving) {
  const file = html("input", { type: "file" });
  const fault = html("p", { class: "notice", role: "alert" });
  file.addEventListener("change", async () => {
    const record = file.files?.[0];
    if (!record) return;
    await showReplay(screen, record, leaving).catch((error) => {
      fault.textContent = reason(error);
      file.value = "";
    });
  });
  const advice = html("p", {}, "Choose a saved game or series, as text or JSON.");
  const picker = html("main", { class: "lobby picker" }, advice, field("Record", file), fault);
  screen.append(drawBar("Replay"), picker);
}

/**
 * @param {HTMLElement} screen
 * @param {Blob} record
 * @param {AbortSignal} leaving
 * @param {string} [wayBack] a table's link, whose last game is then shown first
 */
export async function showReplay(screen, record, leaving, wayBack) {
  const summary = await checkRecord(record);
  if (summary.plies.length === 0) throw new Error("This record holds no game.");
  if (leaving.aborted) return;
  const viewer = new Viewer(record, summary, wayBack ? summary.plies.length - 1 : 0, leaving);
  const bar = drawBar(`${titled(summary.rules.game)} replay`, ...viewer.menus);
  if (wayBack)
    bar
      .querySelector("a")
      ?.replaceWith(
        html("a", { class: "home", href: wayBack, "aria-label": "Back to the table" }, "←"),
      );
  screen.replaceChildren(bar, viewer.room.element);
}

class Viewer {
  room = new Room();
  /** @type {Frame[]} */
  #frames = [];
  #loads = 0;
  #player = 0;
  #scrubber = html("input", { type: "range", min: 0, value: 0, "aria-label": "Move" });
  #counter = html("span", { class: "counter" });
  #playButton = button("Play", () => this.#setPlaying(!this.#player), { class: "button primary" });
  #record;
  #summary;
  #game;
  #eyes;

  /**
   * @param {Blob} record
   * @param {CheckedRecord} summary
   * @param {number} game
   * @param {AbortSignal} leaving
   */
  constructor(record, summary, game, leaving) {
    this.#record = record;
    this.#summary = summary;
    /** @type {(labels: string[]) => [string, string][]} */
    const numbered = (labels) => labels.map((label, index) => [String(index), label]);
    this.#game = select(
      numbered(summary.plies.map((_, index) => String(index + 1))),
      String(game),
      { name: "game" },
    );
    this.#eyes = select(
      [["referee", "All cards up"], ...numbered(summary.names), ["spectator", "A spectator"]],
      "referee",
      { name: "viewer" },
    );
    this.menus = [summary.plies.length > 1 && field("Game", this.#game), field("Eyes", this.#eyes)];
    this.#game.addEventListener("change", () => this.#load(0));
    this.#eyes.addEventListener("change", () => this.#load(this.#ply));
    this.#scrubber.addEventListener("input", () => this.#goTo(this.#ply));
    this.room.element.classList.add("replay");
    this.room.actions.append(
      button("‹", () => this.#step(-1), { "aria-label": "Previous move" }),
      this.#playButton,
      button("›", () => this.#step(1), { "aria-label": "Next move" }),
      this.#scrubber,
      this.#counter,
    );
    this.room.showScores(summary.scoreboard, summary.names);
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: leaving });
    leaving.addEventListener("abort", () => this.#setPlaying(false));
    this.#load(0);
  }

  get #ply() {
    return this.#scrubber.valueAsNumber;
  }

  get #lastPly() {
    return this.#summary.plies[Number(this.#game.value)] ?? 0;
  }

  /**
   * Fetches the chosen game a page at a time, and shows `ply` once that has come.
   * @param {number} ply
   */
  async #load(ply) {
    const load = ++this.#loads;
    this.#frames = [];
    this.#scrubber.max = String(this.#lastPly);
    this.#scrubber.valueAsNumber = ply;
    this.room.notice.textContent = "";
    try {
      while (this.#frames.length <= this.#lastPly) {
        const start = this.#frames.length;
        const page = await replayRecord(this.#record, this.#game.value, this.#eyes.value, start);
        if (load !== this.#loads) return;
        this.#frames.push(...page.frames);
        this.#goTo(this.#ply);
      }
    } catch (error) {
      this.room.notice.textContent = reason(error);
    }
  }

  /**
   * @param {number} ply
   * @param {boolean} isStep
   */
  #goTo(ply, isStep = false) {
    this.#scrubber.valueAsNumber = ply;
    this.#counter.textContent = `${this.#ply} / ${this.#lastPly}`;
    const frame = this.#frames[this.#ply];
    if (!frame) return;
    const latest = frame.events.map(({ event }) => event);
    const { names } = this.#summary;
    const scene = {
      view: frame.view,
      names,
      occupants: [],
      seat: null,
      latest,
      glimpses: new Map(),
    };
    this.room.show(scene, isStep ? latest : []);
    this.room.showLog(this.#frames.slice(0, this.#ply + 1).flatMap(({ events }) => events));
  }

  /** @param {number} moves */
  #step(moves) {
    this.#goTo(this.#ply + moves, moves === 1 && this.#ply < this.#lastPly);
    if (this.#ply === this.#lastPly) this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#player);
    if (isPlaying && this.#ply === this.#lastPly) this.#goTo(0);
    this.#player = isPlaying ? setInterval(() => this.#step(1), STEP_MS) : 0;
    this.#playButton.textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -this.#ply, End: this.#lastPly }[event.key];
    if (moves === undefined || !isPlainKey(event)) return;
    event.preventDefault();
    this.#step(moves);
  }
}
