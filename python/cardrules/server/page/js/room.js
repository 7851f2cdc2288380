// The frame that a live table and a replay share: the status line, the felt, scores and the log.

/** @import {Event, Scoreboard, Told} from "cardrules" */
/** @import {Child} from "./dom.js" */
/** @import {Scene, Status} from "./scene.js" */

import * as alfred from "./alfred.js";
import { cardName, cardSymbol, isRed } from "./cards.js";
import { html, patch } from "./dom.js";
import * as ezra from "./ezra.js";
import { animate } from "./motion.js";
import { ENDINGS } from "./scene.js";
import { drawScores } from "./scores.js";
import { victory } from "./words.js";

const LOG_LINES = 60;

/**
 * @param {string} title
 * @param {Child[]} tools
 */
export function drawBar(title, ...tools) {
  const home = html("a", { class: "home", href: "#/", "aria-label": "Lobby" }, "←");
  return html("header", { class: "bar" }, home, html("h1", {}, title), html("nav", {}, tools));
}

export class Room {
  status = html("div", { class: "status", role: "status" });
  countdown = html("div", { class: "countdown" });
  notice = html("p", { class: "notice", role: "alert" });
  board = html("div", { class: "cloth" });
  actions = html("div", { class: "actions" });
  scores = html("section", { class: "scores", "aria-label": "Scores", tabindex: 0 });
  log = html("section", { class: "log", "aria-label": "Moves, the latest first", tabindex: 0 });
  felt = html(
    "main",
    { class: "felt", tabindex: -1 },
    html("div", { class: "head" }, this.status, this.countdown, this.notice),
    this.board,
    this.actions,
  );
  element = html("div", { class: "room" }, this.felt, html("aside", {}, this.scores, this.log));

  /**
   * @param {Scene} scene
   * @param {Event[]} happened what to animate
   * @param {Status | null} [status] in place of the game's own
   */
  show(scene, happened, status) {
    const { view } = scene;
    const drawn =
      view.game === "alfred"
        ? { board: alfred.draw({ ...scene, view }), status: alfred.status({ ...scene, view }) }
        : { board: ezra.draw({ ...scene, view }), status: ezra.status({ ...scene, view }) };
    const flights = happened.flatMap(view.game === "alfred" ? alfred.flights : ezra.flights);
    const ending = view.result && {
      headline: victory(view.result.winners, scene, "this game"),
      detail: ENDINGS[view.result.reason],
    };
    const { headline, detail } = status ?? ending ?? drawn.status;
    patch(this.status, [html("h2", {}, headline), html("p", {}, detail)]);
    this.felt.toggleAttribute("data-my-move", scene.seat !== null && view.legal_moves.length > 0);
    this.felt.dataset.phase = view.phase;
    this.felt.dataset.ply = String(view.ply);
    animate(this.board, flights, () => patch(this.board, [drawn.board]));
  }

  /**
   * @param {Scoreboard} scoreboard
   * @param {string[]} names
   */
  showScores(scoreboard, names) {
    patch(this.scores, [html("h2", {}, "Scores"), drawScores(scoreboard, names)]);
  }

  /** @param {Told[]} told */
  showLog(told) {
    const lines = told.filter(isWorthTelling).slice(-LOG_LINES).reverse().map(drawLine);
    patch(this.log, [html("h2", {}, "Moves"), html("ol", { reversed: true }, lines)]);
  }
}

/** @param {Told} told */
export const isWorthTelling = ({ event }) => event.type !== "declined";

/**
 * A sentence around the card that it names, if it names one.
 * @param {Told} told
 */
function aroundCard({ event, text }) {
  const card = "card" in event && event.card;
  const found = card && new RegExp(`^(.* )${card}([. ].*)$`).exec(text);
  return card && found ? { before: found[1], card, after: found[2] } : null;
}

/** @param {Told} told */
export function spokenLine(told) {
  const parts = aroundCard(told);
  return parts ? `${parts.before}the ${cardName(parts.card)}${parts.after}` : told.text;
}

/** @param {Told} told */
function drawLine(told) {
  const parts = aroundCard(told);
  if (!parts) return html("li", {}, told.text);
  const card = html("b", { class: isRed(parts.card) && "red" }, cardSymbol(parts.card));
  return html("li", {}, parts.before, card, parts.after);
}
