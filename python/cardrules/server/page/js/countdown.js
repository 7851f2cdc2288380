// The snap window's countdown. It only shows the time: the referee's timer closes the window.

/** @import {Table} from "cardrules" */

import { html, patch } from "./dom.js";

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} leaving
 */
export function countdownIn(element, leaving) {
  const bar = html("progress", { "aria-label": "Time left to snap" });
  const seconds = html("span", { role: "timer" });
  let closesAt = 0;
  let frame = 0;

  function tick() {
    bar.value = Math.max(0, closesAt - performance.now()) / 1000;
    patch(seconds, [new Text(String(Math.ceil(bar.value)))]);
    if (bar.value > 0 && !leaving.aborted) frame = requestAnimationFrame(tick);
  }

  /** @param {Table} table */
  return ({ snap_seconds, snap_seconds_left }) => {
    cancelAnimationFrame(frame);
    if (snap_seconds === null || snap_seconds_left === null) return element.replaceChildren();
    bar.max = snap_seconds;
    closesAt = performance.now() + snap_seconds_left * 1000;
    element.replaceChildren(bar, seconds);
    tick();
  };
}
