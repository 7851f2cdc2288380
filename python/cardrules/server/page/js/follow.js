// Keeping a table's stream open for as long as someone is looking at it.

/** @import {Update} from "cardrules" */
/** @import {Connection} from "./api.js" */

import { Refused } from "./api.js";

const RETRY_MS = 1500;

/**
 * A hidden tab lets go of its stream: a browser allows only six connections to one server, and a
 * card that is sent once should not be sent while nobody is looking.
 * @param {Connection} connection
 * @param {(update: Update) => void} onUpdate
 * @param {(error: Refused | null) => void} onLoss told of a refusal for good, or of a retry
 * @param {AbortSignal} leaving
 */
export function follow(connection, onUpdate, onLoss, leaving) {
  let attempt = new AbortController();

  async function restart() {
    attempt.abort();
    attempt = new AbortController();
    const stop = AbortSignal.any([leaving, attempt.signal]);
    while (!stop.aborted && !document.hidden) {
      try {
        await connection.listen(onUpdate, stop);
      } catch (error) {
        if (error instanceof Refused && error.status < 429) return onLoss(error);
        if (error instanceof TypeError) reportError(error);
      }
      if (stop.aborted) return;
      onLoss(null);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  document.addEventListener("visibilitychange", restart, { signal: leaving });
  restart();
}
