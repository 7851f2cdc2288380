// Shows the screen that the URL's fragment names.

import { fetchRecord } from "./api.js";
import { html } from "./dom.js";
import { showInvitations } from "./invite.js";
import { showLobby } from "./lobby.js";
import { showRecordPicker, showReplay } from "./replay.js";
import { drawBar } from "./room.js";
import { tableLink } from "./saved.js";
import { TableScreen } from "./table.js";
import { reason } from "./words.js";

const ROUTE = /^#\/(table|replay)(?:\/([\w-]+))?(?:\/([\w-]+))?(\?invite)?/;

let visit = new AbortController();
/** @type {Map<string, string | undefined>} tokens by table, for the way back from a replay */
const seatsTaken = new Map();

/** @param {HTMLElement} screen */
async function route(screen) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, page, id, token, invite] = ROUTE.exec(location.hash) ?? [];
  document.title = "cardrules";
  screen.replaceChildren();
  try {
    if (page === "table" && id) {
      seatsTaken.set(id, token);
      history.replaceState(null, "", tableLink(id, token));
      new TableScreen(screen, id, token, signal);
      if (invite) showInvitations(id, token);
    } else if (page === "replay" && id) {
      await showReplay(screen, await fetchRecord(id), signal, tableLink(id, seatsTaken.get(id)));
    } else if (page === "replay") showRecordPicker(screen, signal);
    else await showLobby(screen, signal);
  } catch (error) {
    if (signal.aborted) return;
    const fault = html("p", { class: "notice", role: "alert" }, reason(error));
    screen.replaceChildren(drawBar("cardrules"), html("main", { class: "lobby" }, fault));
  }
}

const screen = document.getElementById("screen");
if (screen) {
  addEventListener("hashchange", () => route(screen));
  route(screen);
}
