// What a table offers at any time: the bots' level, and its records.

/** @import {Table} from "cardrules" */
/** @import {Chair} from "../kit/links.js" */

import { button, field, html, linkButton, select } from "../kit/dom.js";
import { LEVELS } from "../kit/levels.js";
import { replayLink } from "../kit/links.js";
import { prefer } from "../kit/saved.js";
import { reason } from "../kit/words.js";
import { fetchSeenRecord, recordPath, sendToTable } from "../net/api.js";

/**
 * @param {HTMLElement} element
 * @param {Chair} chair
 * @param {(text: string) => void} notify
 */
export function toolsIn(element, chair, notify) {
  const menu = select(LEVELS, "", { name: "level" });
  const levelField = field("Level", menu);
  const replay = linkButton("Replay games", replayLink(chair));
  const save = linkButton("Save", `v1/${recordPath(chair.id)}`);
  const seen = html("a");
  const saveSeen = button("Save what I saw", async () => {
    try {
      // A plain link could not send the seat's token.
      const record = await fetchSeenRecord(chair);
      URL.revokeObjectURL(seen.href);
      seen.href = URL.createObjectURL(record);
      seen.click();
    } catch (error) {
      notify(`Nothing is saved. ${reason(error)}`);
    }
  });
  let level = "";

  menu.addEventListener("change", async () => {
    const wanted = menu.value;
    try {
      await sendToTable(chair, "level", { level: wanted });
      prefer({ level: wanted });
    } catch (error) {
      menu.value = level;
      notify(`The level is not changed. ${reason(error)}`);
    }
  });

  /** @param {Table} table */
  return ({ seats, scoreboard, preset }) => {
    const present = seats.find((occupant) => occupant !== "human") ?? "";
    if (present !== level) menu.value = level = present;
    levelField.hidden = !level || !chair.token;
    replay.hidden = save.hidden = scoreboard.scores.length === 0;
    save.download = `${preset}.txt`;
    seen.download = `${preset}-as-seen.txt`;
    if (!element.hasChildNodes()) element.append(levelField, replay, save, saveSeen);
  };
}
