// The lobby's list of the tables that this browser has a seat at.

/** @import {SavedTable} from "../kit/saved.js" */

import { button, html } from "../kit/dom.js";
import { tableLink } from "../kit/links.js";
import { forgetTable, savedTables } from "../kit/saved.js";

const IN_SIGHT = 3;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function drawReturns() {
  const tables = savedTables().sort((a, b) => Number(a.isOver ?? 0) - Number(b.isOver ?? 0));
  if (tables.length === 0) return null;
  const rows = tables.map(drawRow);
  const more = rows.slice(IN_SIGHT);
  return html(
    "section",
    { class: "returns" },
    html("h2", {}, "Your tables"),
    rows.slice(0, IN_SIGHT),
    more.length > 0 && html("details", {}, html("summary", {}, "More tables"), more),
  );
}

/** @param {SavedTable} table */
function drawRow({ id, title, names, tokens, playedAt, games, isOver }) {
  const facts = [isOver ? "Finished" : games && `Game ${games}`, playedAt && WHEN.format(playedAt)];
  const link = html(
    "a",
    { href: tableLink({ id, token: tokens.find(Boolean) }) },
    html("b", {}, title),
    html("small", {}, facts.filter(Boolean).join(" · ")),
    html("bdi", {}, names.join(", ")),
  );
  const remove = () => {
    if (!isOver && !confirm("This table is unfinished. Forget it, and your way back to it?"))
      return;
    forgetTable(id);
    row.remove();
  };
  const label = `Remove ${title} with ${names.join(", ")}`;
  const row = html("div", { class: "return" }, link, button("×", remove, { "aria-label": label }));
  return row;
}
