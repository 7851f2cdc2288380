// The first screen: choose a game, or go back to a table.

/** @import {Option} from "./new-table.js" */

import { fetchSchemas } from "./api.js";
import { cardPicture } from "./cards.js";
import { button, field, html, select } from "./dom.js";
import { GAMES, LEVELS } from "./games.js";
import { playBots, showTableForm } from "./new-table.js";
import { savedTables, tableLink } from "./saved.js";
import { reason, titled } from "./words.js";

const NAMELESS = "Player";

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} leaving
 */
export async function showLobby(screen, leaving) {
  const schemas = await fetchSchemas();
  if (leaving.aborted) return;
  const tables = savedTables();
  const lastName = tables[0]?.names[0];
  const name = html("input", {
    maxlength: 40,
    placeholder: NAMELESS,
    value: lastName !== NAMELESS && lastName,
    autocomplete: "nickname",
  });
  const level = select(LEVELS, "medium", { name: "level" });
  const fault = html("p", { class: "notice", role: "alert" });
  const host = () => ({ name: name.value.trim() || NAMELESS, level: level.value });

  const tiles = GAMES.map(({ game, schema, cards, blurb }) => {
    /** @type {Record<string, Option>} */
    const options = schemas[schema].properties;
    const start = async () => {
      play.disabled = true;
      await playBots(game, options, host()).catch((error) => {
        fault.textContent = reason(error);
        play.disabled = false;
      });
    };
    const play = button(`Play ${titled(game)}`, start, { class: "button primary" });
    const custom = button("Friends and rules", () => showTableForm(game, options, host()), {
      "aria-label": `Friends and rules for ${titled(game)}`,
    });
    return html(
      "section",
      { class: "tile" },
      html("div", { class: "fan", "aria-hidden": "true" }, cards.map(cardPicture)),
      html("h2", {}, titled(game)),
      html("p", {}, blurb),
      html("div", { class: "choices" }, play, custom),
    );
  });
  const returns = tables.map(({ id, title, names, tokens }) =>
    html(
      "a",
      { href: tableLink(id, tokens[0]) },
      html("b", {}, title),
      html("bdi", {}, names.join(", ")),
    ),
  );
  screen.append(
    html(
      "main",
      { class: "lobby" },
      html("h1", {}, "Pull up a chair"),
      html("div", { class: "host" }, field("Your name", name), field("Level", level)),
      fault,
      html("div", { class: "tiles" }, tiles),
      html("a", { class: "button", href: "#/replay" }, "Replay a record"),
      returns.length > 0 &&
        html("section", { class: "returns" }, html("h2", {}, "Your tables"), returns),
    ),
  );
}
