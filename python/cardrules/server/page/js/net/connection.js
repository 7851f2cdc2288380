// One viewer's way to one table. Nothing else knows how the connection is doing.

/** @import {Update} from "cardrules" */
/** @import {Chair} from "../kit/links.js" */
/** @import {Route} from "./api.js" */

import { fetchUpdate, Refused, readStream, sendToTable } from "./api.js";

const RETRY_MS = 1000;
const POLL_MS = 700;
const HIDDEN_POLL_MS = 2500;
const SLOW_MS = 1200;

/** @typedef {"connecting" | "live" | "slow" | "lost" | Refused} State a refusal is for good */

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * A browser has six connections to a server for all its windows, so only the window that was used
 * last holds a stream. The others, and hidden tabs, poll.
 */
export class Connection {
  /** @type {State} */
  #state = "connecting";
  #attempt = new AbortController();
  #windows = new BroadcastChannel("cardrules.stream");
  #mayStream = false;
  // What this seat has to decide, and the decision whose answer is on its way.
  #decision = "";
  /** @type {string | null} */
  #answering = null;
  #chair;
  #listener;
  #leaving;

  /**
   * @param {Chair} chair
   * @param {{onUpdate(update: Update): void, onState(state: State): void}} listener
   * @param {AbortSignal} leaving
   */
  constructor(chair, listener, leaving) {
    this.#chair = chair;
    this.#listener = listener;
    this.#leaving = leaving;
    const untilLeaving = { signal: leaving };
    const claimIfPolling = () => this.#mayStream || this.#claimStream();
    this.#windows.addEventListener("message", () => this.#mayStream && this.#follow(false));
    document.addEventListener("visibilitychange", () => this.#claimStream(), untilLeaving);
    addEventListener("online", () => this.#follow(this.#mayStream), untilLeaving);
    addEventListener("focus", claimIfPolling, untilLeaving);
    leaving.addEventListener("abort", () => {
      this.#attempt.abort();
      this.#windows.close();
    });
    listener.onState(this.#state);
    this.#claimStream();
  }

  /**
   * Answers the present decision, unless an answer is on its way already. Its stamp keeps it from
   * counting twice. Rejects with `Refused`.
   * @param {Route} route
   * @param {{stamp: string, move?: string}} body
   */
  async act(route, body) {
    const decision = this.#decision;
    const isOpen = () => this.#decision === decision;
    if (this.#answering === decision) return;
    this.#answering = decision;
    const slow = setTimeout(
      () => isOpen() && this.#state === "live" && this.#enter("slow"),
      SLOW_MS,
    );
    try {
      await this.#deliver(route, body, isOpen);
    } finally {
      clearTimeout(slow);
      if (this.#answering === decision) this.#answering = null;
      if (this.#state === "slow" && !this.#answering) this.#enter("live");
    }
    if (route === "check") return;
    // An answer with no update behind it shows a dead stream sooner than its silence does.
    if (this.#mayStream) await pause(SLOW_MS);
    if (isOpen()) this.#follow(this.#mayStream);
  }

  /**
   * Says that an update's looks have been shown, after which the referee never sends them again.
   * @param {Update} update
   */
  acknowledge({ has_looks, cursor }) {
    if (has_looks) this.#deliver("acknowledge", { cursor }, () => true).catch(() => {});
  }

  /**
   * Sends a request again and again, until it is answered or no longer wanted.
   * @param {Route} route
   * @param {object} body
   * @param {() => boolean} isWanted
   */
  async #deliver(route, body, isWanted) {
    for (let isRepeat = false; isWanted() && !this.#leaving.aborted; isRepeat = true) {
      try {
        return await sendToTable(this.#chair, route, body);
      } catch (error) {
        // A repeat is refused when the first got through, and the next update shows whether it did.
        if (error instanceof Refused && isRepeat) return;
        if (error instanceof Refused) throw error;
        await pause(RETRY_MS);
      }
    }
  }

  #claimStream() {
    if (!document.hidden) this.#windows.postMessage("mine");
    this.#follow(!document.hidden);
  }

  /** @param {boolean} mayStream */
  async #follow(mayStream) {
    if (this.#leaving.aborted || this.#state instanceof Refused) return;
    this.#mayStream = mayStream;
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    /** @param {Update} update */
    const receive = (update) => signal.aborted || this.#receive(update);
    while (!signal.aborted) {
      // If the stream ends or is refused, a poll finds out whether the table is still there.
      if (mayStream) await readStream(this.#chair, signal, receive).catch(() => {});
      if (signal.aborted) return;
      const doubt = setTimeout(() => signal.aborted || this.#enter("lost"), SLOW_MS);
      const outcome = await fetchUpdate(this.#chair, signal).catch((error) => error);
      clearTimeout(doubt);
      if (signal.aborted) return;
      if (outcome instanceof Refused) return this.#enter(outcome);
      if (outcome instanceof Error) this.#enter("lost");
      else receive(outcome);
      await pause(document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    }
  }

  /** @param {Update} update */
  #receive(update) {
    const { table, view } = update;
    this.#decision = JSON.stringify([view.stamp, view.legal_moves, table.waiting_for]);
    this.#enter(this.#state === "slow" && this.#answering === this.#decision ? "slow" : "live");
    try {
      this.#listener.onUpdate(update);
    } catch (error) {
      // A fault in drawing must not pass for a fault in the connection.
      reportError(error);
    }
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#listener.onState(state);
  }
}
