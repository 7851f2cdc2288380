// The running totals of a series.

/** @import {Scoreboard} from "cardrules" */

import { html } from "./dom.js";
import { signed } from "./words.js";

const GAMES_SHOWN = 3;

/**
 * @param {Scoreboard} scoreboard
 * @param {string[]} names
 */
export function drawScores({ scores, totals, eliminated, winners }, names) {
  const recent = [...scores.entries()].slice(-GAMES_SHOWN);
  const headings = ["Player", ...recent.map(([game]) => `#${game + 1}`), "Total"];
  const rows = totals.map((total, seat) => {
    const standing = winners.includes(seat) ? "winner" : eliminated.includes(seat) && "out";
    return html(
      "tr",
      { class: standing },
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, names[seat]),
        standing && html("b", { class: "chip" }, standing),
      ),
      recent.map(([, row]) => html("td", {}, signed(row[seat] ?? 0))),
      html("td", { class: "total" }, String(total).replace("-", "−")),
    );
  });
  const head = html(
    "tr",
    {},
    headings.map((text) => html("th", { scope: "col" }, text)),
  );
  return html("table", {}, html("thead", {}, head), html("tbody", {}, rows));
}
