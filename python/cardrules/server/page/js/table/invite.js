// The links that seat friends at a table.

/** @import {Chair} from "../kit/links.js" */

import { button, field, html, showDialog } from "../kit/dom.js";
import { tableLink } from "../kit/links.js";
import { savedTables } from "../kit/saved.js";

/**
 * @param {string} label
 * @param {string} fragment
 */
function drawLink(label, fragment) {
  const value = new URL(fragment, location.href).href;
  const input = html("input", { readonly: true, value });
  input.addEventListener("focus", () => input.select());
  const copy = button("Copy", async () => {
    input.select();
    // Over plain HTTP, as on a home network, there is no `navigator.clipboard`.
    if (isSecureContext) await navigator.clipboard.writeText(value);
    else if (!document.execCommand("copy")) return;
    copy.textContent = "Copied";
  });
  return html("div", { class: "link" }, field(label, input), copy);
}

/** @param {Chair} chair */
export function showInvitations({ id, token: own }) {
  const { tokens = [], names = [] } = savedTables().find((table) => table.id === id) ?? {};
  // The host's browser may be lent to a friend or put on a screen for spectators.
  const isHost = Boolean(own) && own === tokens[0];
  const seats = tokens.flatMap((token, seat) =>
    isHost && token && token !== own
      ? [drawLink(`Seat of ${names[seat]}`, tableLink({ id, token }))]
      : [],
  );
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  showDialog(
    "Invite",
    seats.length > 0 &&
      html("p", {}, "Send each friend their own link. Whoever has it plays that seat."),
    seats,
    drawLink("For spectators", tableLink({ id })),
    isLocal &&
      html(
        "p",
        { class: "hint" },
        "These links work on this machine only. For friends elsewhere, start the server with ",
        html("code", {}, "--host 0.0.0.0"),
        " and open this page by the machine's network address.",
      ),
  );
}
