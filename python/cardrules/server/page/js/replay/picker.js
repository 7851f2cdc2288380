// Choosing a record file to replay.

import { Bar } from "../kit/bar.js";
import { field, html, noticeLine } from "../kit/dom.js";
import { reason } from "../kit/words.js";
import { showReplay } from "./viewer.js";

// The referee takes no more, so more is not read.
const RECORD_BYTES = 1024 * 1024;

/**
 * A copy, since a browser will not read a file again once it has been edited.
 * @param {File} file
 */
async function copyOf(file) {
  if (file.size > RECORD_BYTES) throw new Error("This file is larger than 1 MiB.");
  return new Blob([await file.arrayBuffer()]);
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} leaving
 */
export function showRecordPicker(screen, leaving) {
  const input = html("input", { type: "file" });
  const fault = noticeLine();
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    input.disabled = true;
    try {
      await showReplay(screen, await copyOf(file), null, leaving);
    } catch (error) {
      fault.textContent = `${file.name}: ${reason(error)}`;
      input.value = "";
      input.disabled = false;
    }
  });
  const advice = html("p", {}, "Choose a saved game or series, as text or JSON.");
  const picker = html("main", { class: "lobby picker" }, advice, field("Record", input), fault);
  screen.replaceChildren(new Bar("Replay").element, picker);
}
