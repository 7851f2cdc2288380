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
  #updates = 0;
  #isSending = false;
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
   * Sends a request that carries a stamp, again and again until it is answered: the stamp keeps it
   * from counting twice. Rejects with `Refused`. While one is on its way, no other is taken.
   * @param {Route} route
   * @param {{stamp: string, move?: string}} body
   */
  async act(route, body) {
    if (this.#isSending) return;
    this.#isSending = true;
    const updates = this.#updates;
    const slow = setTimeout(() => this.#state === "live" && this.#enter("slow"), SLOW_MS);
    try {
      await this.deliver(route, body);
    } finally {
      clearTimeout(slow);
      this.#isSending = false;
      if (this.#state === "slow") this.#enter("live");
    }
    if (route === "check") return;
    // An answer with no update behind it shows a dead stream sooner than its silence does.
    if (this.#mayStream) await pause(SLOW_MS);
    if (this.#updates === updates) this.#follow(this.#mayStream);
  }

  /**
   * Sends a request that is safe to repeat until it is answered. Rejects with `Refused`.
   * @param {Route} route
   * @param {object} body
   */
  async deliver(route, body) {
    for (let isRepeat = false; !this.#leaving.aborted; isRepeat = true) {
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
    this.#updates += 1;
    if (this.#state !== "slow" || !this.#isSending) this.#enter("live");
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
