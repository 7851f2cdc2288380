// The buttons under the board.

/** @import {Update} from "cardrules" */

import { recordPath } from "./api.js";
import { html } from "./dom.js";
import { titled } from "./words.js";

/** @type {Record<string, [label: string, key: string]>} */
const BUTTONS = {
  draw: ["Draw", "D"],
  take: ["Take discard", "T"],
  discard: ["Discard it", "X"],
  decline: ["No snap", "N"],
  switch: ["Switch them", "W"],
  skip: ["Skip", "S"],
  end: ["Show hands", "E"],
  continue: ["Play on", "O"],
  call: ["Call", "C"],
  pass: ["Pass", "P"],
};

/**
 * @param {string} name
 * @param {string} label
 * @param {string | undefined} key
 * @param {Record<string, string>} attributes
 */
function action(name, label, key, attributes) {
  return html(
    "button",
    { type: "button", class: "button", "data-name": name, "aria-keyshortcuts": key, ...attributes },
    label,
    key && html("kbd", { "aria-hidden": "true" }, key),
  );
}

/**
 * @param {Update} update
 * @param {number | null} seat
 */
export function drawActions({ table, view }, seat) {
  if (!view.result) {
    const order = Object.keys(BUTTONS);
    // Moves with numbers are made by choosing a card.
    const moves = view.legal_moves.filter((move) => !move.includes(" "));
    return moves
      .sort((a, b) => order.indexOf(a) - order.indexOf(b))
      .map((move) =>
        action(move, BUTTONS[move]?.[0] ?? titled(move), BUTTONS[move]?.[1], { "data-move": move }),
      );
  }
  const { scoreboard, waiting_for, seats } = table;
  const isAwaited = seat !== null && waiting_for.includes(seat);
  const mayAsk = waiting_for.length === 0 && (seat !== null || !seats.includes("human"));
  const hasFriends = seats.filter((occupant) => occupant === "human").length > 1;
  const primary = "button primary";
  return [
    scoreboard.is_over
      ? html("a", { class: primary, href: "#/" }, "New table")
      : (isAwaited || mayAsk) &&
        action("deal", "Next deal", "G", { class: primary, "data-route": "deal" }),
    html("a", { class: "button", href: `#/replay/${table.id}` }, "Replay"),
    html(
      "a",
      { class: "button", href: `v1/${recordPath(table.id)}`, download: `${table.preset}.txt` },
      "Save",
    ),
    isAwaited && hasFriends && action("leave", "Leave", undefined, { "data-route": "withdraw" }),
  ].filter((each) => each !== false);
}
