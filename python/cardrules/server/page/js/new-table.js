// Opening a table: at once against bots, or from a form for friends and house rules.

/** @import {NewTable} from "cardrules" */

import { openTable } from "./api.js";
import { field, html, select, showDialog } from "./dom.js";
import { LEVELS } from "./games.js";
import { saveTable, tableLink } from "./saved.js";
import { reason, titled } from "./words.js";

/**
 * @typedef {object} Option the JSON Schema of one rule option
 * @property {string} [type]
 * @property {string} [description]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {unknown} [default]
 * @property {string[]} [enum]
 * @property {Option[]} [anyOf]
 */
/** @typedef {{name: string, level: string}} Host */

const BOT_NAMES = ["Ada", "Basil", "Cleo", "Dev", "Edie", "Felix", "Gus"];
const BOT_SECONDS = 1;

/**
 * @param {string} game
 * @param {{occupant: string, name: string}[]} seats
 * @param {Partial<NewTable>} settings
 * @param {Record<string, unknown>} options
 */
async function sitDown(game, seats, settings = {}, options = {}) {
  const names = seats.map(({ name }) => name);
  const occupants = /** @type {NewTable["seats"]} */ (seats.map(({ occupant }) => occupant));
  const { id, tokens } = await openTable({
    rules: { ...options, game },
    seats: occupants,
    names,
    bot_seconds: BOT_SECONDS,
    ...settings,
  });
  saveTable({ id, title: titled(game), names, tokens });
  const hasFriends = tokens.filter(Boolean).length > 1;
  location.hash = tableLink(id, tokens[0]) + (hasFriends ? "?invite" : "");
}

/**
 * @param {string} game
 * @param {Record<string, Option>} options
 * @param {Host} host
 */
export function playBots(game, options, { name, level }) {
  const bots = BOT_NAMES.slice(0, Number(options.players?.default) - 1);
  const seats = bots.map((bot) => ({ occupant: level, name: bot }));
  return sitDown(game, [{ occupant: "human", name }, ...seats]);
}

/**
 * A control that is left blank keeps the game's own setting, which only the referee knows.
 * @param {string} name
 * @param {Option} option
 */
function optionControl(name, option) {
  const { type, minimum, maximum, enum: choices } = option.anyOf?.[0] ?? option;
  if (type === "integer") {
    return html("input", {
      name,
      type: "number",
      min: minimum,
      max: maximum,
      placeholder: "Usual",
    });
  }
  /** @type {[string, string][] | undefined} */
  const values =
    type === "boolean"
      ? [
          ["true", "Yes"],
          ["false", "No"],
        ]
      : choices?.map((choice) => [JSON.stringify(choice), titled(choice)]);
  return values ? select([["", "Usual"], ...values], "", { name }) : null;
}

/** @param {Record<string, Option>} options */
function houseRules({ game: _game, players: _players, ...options }) {
  const controls = Object.entries(options).flatMap(([name, option]) => {
    const control = optionControl(name, option);
    return control ? [{ name, control, label: option.description ?? titled(name) }] : [];
  });
  const fields = controls.map(({ label, control }) => field(label, control));
  const read = () =>
    Object.fromEntries(
      controls
        .filter(({ control }) => control.value)
        .map(({ name, control }) => [
          name,
          control.type === "number" ? Number(control.value) : JSON.parse(control.value),
        ]),
    );
  return { element: html("details", {}, html("summary", {}, "House rules"), fields), read };
}

/**
 * @param {number} seat
 * @param {Host} host
 */
function seatRow(seat, host) {
  /** @type {[string, string][]} */
  const bots = LEVELS.map(([level, label]) => [level, `${label} bot`]);
  const occupant = select(
    seat === 0 ? [["human", "You"]] : [["human", "A friend"], ...bots],
    seat < 2 ? "human" : host.level,
    { "aria-label": `Seat ${seat}` },
  );
  const input = html("input", { maxlength: 40, "aria-label": `Name of seat ${seat}` });
  const suggestName = () => {
    const usual = occupant.value === "human" ? `Friend ${seat}` : BOT_NAMES[seat - 1];
    input.placeholder = (seat > 0 && usual) || host.name;
  };
  occupant.addEventListener("change", suggestName);
  suggestName();
  const read = () => ({ occupant: occupant.value, name: input.value.trim() || input.placeholder });
  return { element: html("div", { class: "pair" }, occupant, input), read };
}

/**
 * @param {string} game
 * @param {Record<string, Option>} options
 * @param {Host} host
 */
export function showTableForm(game, options, host) {
  const { minimum = 2, maximum = 2 } = options.players ?? {};
  const rows = Array.from({ length: maximum }, (_, seat) => seatRow(seat, host));
  const counts = rows.map((_, seat) => String(seat + 1)).slice(minimum - 1);
  const players = select(
    counts.map((count) => [count, count]),
    String(minimum),
    { name: "players" },
  );
  const showSeats = () => {
    for (const [seat, { element }] of rows.entries())
      element.hidden = seat >= Number(players.value);
  };
  players.addEventListener("change", showSeats);
  showSeats();
  /** @type {[string, string][]} */
  const times = ["3", "5", "10", "30"].map((seconds) => [seconds, `${seconds} seconds`]);
  const snapTime = select([...times, ["", "No limit"]], "5", { name: "snap_seconds" });
  const rules = houseRules(options);
  const fault = html("p", { class: "notice", role: "alert" });
  const submit = html("button", { class: "button primary" }, "Open the table");
  const form = html(
    "form",
    {},
    field("Players", players),
    rows.map(({ element }) => element),
    "snap" in options && field("Time to snap", snapTime),
    rules.element,
    fault,
    submit,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit.disabled = true;
    const seats = rows.slice(0, Number(players.value)).map(({ read }) => read());
    sitDown(game, seats, { snap_seconds: Number(snapTime.value) || null }, rules.read()).catch(
      (error) => {
        fault.textContent = reason(error);
        submit.disabled = false;
      },
    );
  });
  showDialog(`A table of ${titled(game)}`, form);
}
