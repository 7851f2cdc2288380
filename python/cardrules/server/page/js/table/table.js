// The screen of a live table.

/** @import {GameEvent, Told, Update} from "cardrules" */
/** @import {Game} from "../games/game.js" */
/** @import {Scene} from "../kit/board.js" */
/** @import {Chair} from "../kit/links.js" */
/** @import {State} from "../net/connection.js" */

import { findGame, noBoardFor } from "../games/game.js";
import { Bar } from "../kit/bar.js";
import { button, html, patch, speak } from "../kit/dom.js";
import { saveTable } from "../kit/saved.js";
import { gameTitle, listed, prose, reason } from "../kit/words.js";
import { Refused } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { showHelp } from "../room/help.js";
import { spokenLine, worthTelling } from "../room/log.js";
import { statusOf } from "../room/outcome.js";
import { Room } from "../room/room.js";
import { drawActions } from "./actions.js";
import { countdownIn } from "./countdown.js";
import { Draft } from "./draft.js";
import { Glimpses } from "./glimpses.js";
import { Input } from "./input.js";
import { showInvitations } from "./invite.js";
import { toolsIn } from "./tools.js";

const NOTICE_MS = 5000;
const STATES = { connecting: "Connecting…", live: "", slow: "Sending…", lost: "Reconnecting…" };

export class TableScreen {
  #signal = html("p", { class: "signal", role: "alert" });
  #glimpses = new Glimpses(() => this.#draw([]));
  #draft = new Draft();
  /** @type {{game: Game, update: Update} | null} */
  #shown = null;
  /** @type {Told[]} */
  #told = [];
  #noticeTimer = 0;
  #chair;
  #onDeadEnd;
  #room;
  #bar;
  #input;
  #showCountdown;
  #showTools;
  #connection;

  /**
   * @param {HTMLElement} screen
   * @param {Chair} chair
   * @param {(error: Error) => void} onDeadEnd
   * @param {AbortSignal} leaving
   */
  constructor(screen, chair, onDeadEnd, leaving) {
    this.#chair = chair;
    this.#onDeadEnd = onDeadEnd;
    this.#room = new Room(leaving);
    this.#bar = new Bar("Table", [
      this.#room.scoresButton,
      button("Invite", () => showInvitations(chair)),
      button("Help", () => this.#shown && showHelp(this.#shown.update.table)),
    ]);
    this.#input = new Input(this.#room.felt, (control) => this.#press(control), leaving);
    this.#showCountdown = countdownIn(this.#room.countdown, leaving);
    this.#showTools = toolsIn(this.#room.tools, chair, (text) => this.#notify(text));
    this.#room.felt.append(this.#signal);
    screen.append(this.#bar.element, this.#room.element);
    this.#connection = new Connection(
      chair,
      { onUpdate: (update) => this.#receive(update), onState: (state) => this.#showState(state) },
      leaving,
    );
  }

  /** @param {State} state */
  #showState(state) {
    if (state instanceof Refused) return this.#onDeadEnd(state);
    this.#signal.textContent = STATES[state];
    this.#room.felt.dataset.connection = state;
  }

  /** @param {Update} update */
  #receive(update) {
    const { table, view } = update;
    const game = findGame(view.game);
    if (!game) return this.#onDeadEnd(new Error(noBoardFor(view.game)));
    const isAwaited =
      view.legal_moves.length > 0 || table.waiting_for.some((s) => s === view.player);
    document.title = `${isAwaited ? "Your move · " : ""}${gameTitle(table.preset)}`;
    const before = this.#shown?.update;
    // A look must not show and turn back while nobody can see it. It comes again with the tab.
    if (document.hidden) return;
    if (JSON.stringify(before?.table.scoreboard) !== JSON.stringify(table.scoreboard)) {
      this.#remember(update);
    }
    const known = before?.game === update.game ? before.view.ply : null;
    const news = update.events.filter(({ event }) => event.ply > (known ?? -1));
    this.#shown = { game, update };
    this.#takeIn(game, update, news, known === null);
    const planned = this.#draft.follow(view, news);
    this.#draw(known === null ? [] : news.map(({ event }) => event));
    this.#room.showLog(this.#told);
    this.#showCountdown(table);
    this.#showTools(table);
    const role = typeof view.player === "number" ? "" : " · Watching";
    this.#bar.show(gameTitle(table.preset), `Game ${update.game + 1}${role}`);
    if (planned) this.#play(planned);
  }

  /**
   * @param {Game} game
   * @param {Update} update
   * @param {Told[]} news
   * @param {boolean} isArrival at this game, whose events are then history
   */
  #takeIn(game, update, news, isArrival) {
    if (isArrival) this.#glimpses.clear();
    const lines = worthTelling(game, news);
    this.#told = isArrival ? lines : this.#told.concat(lines);
    for (const { event } of news) this.#glimpses.follow(game, event, isArrival);
    this.#connection.acknowledge(update);
    if (isArrival) return this.#notify("");
    const scene = this.#scene(update);
    for (const line of lines) {
      speak(spokenLine(line));
      const wasLate = line.timed_out && line.event.actor === scene.seat;
      const sameMove = lines.flatMap(({ event }) => (event.ply === line.event.ply ? [event] : []));
      const remark = wasLate
        ? "Your time ran out, so a bot moved for you."
        : game.remark?.(line.event, scene, sameMove);
      if (remark) this.#notify(remark);
    }
  }

  /** @param {Update} update */
  #remember({ table: { id, preset, names, scoreboard }, view }) {
    const { token } = this.#chair;
    if (!token) return;
    const tokens = names.map((_, seat) => (seat === view.player ? token : null));
    const { games, is_over } = scoreboard;
    saveTable({ id, title: gameTitle(preset), names, tokens, games, isOver: is_over });
  }

  /**
   * @param {Update} update
   * @returns {Scene}
   */
  #scene({ table, view }) {
    const events = this.#told.map(({ event }) => event);
    return {
      view,
      rules: table.rules,
      values: table.card_values,
      names: table.names,
      occupants: table.seats,
      seat: typeof view.player === "number" ? view.player : null,
      latest: events.filter(({ ply }) => ply === events.at(-1)?.ply),
      glimpses: this.#glimpses.bySpot,
      draft: this.#draft.chosen,
    };
  }

  /** @param {GameEvent[]} happened */
  #draw(happened) {
    if (!this.#shown) return;
    const { game, update } = this.#shown;
    const scene = this.#scene(update);
    const { felt, actions } = this.#room;
    const hadFocus = felt.contains(document.activeElement);
    const { headline, detail } = statusOf(game, scene, update.table.scoreboard);
    this.#room.showStatus({ headline, detail: prose(detail, whyIdle(update, scene)) });
    patch(actions, drawActions(game, scene, update.table, this.#chair));
    this.#room.showBoard(game, scene, happened);
    this.#room.showScores(game, scene, update.table);
    this.#input.survey(update.view.stamp);
    if (hadFocus && !felt.contains(document.activeElement)) felt.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} control */
  #press({ dataset: { move, moves, draft, route } }) {
    if (!this.#shown || this.#draft.isUnderWay) return;
    const { stamp } = this.#shown.update.view;
    if (move || moves) this.#play(this.#draft.start(moves ? JSON.parse(moves) : [move]));
    else if (draft) {
      this.#draft.chosen = JSON.parse(draft);
      this.#draw([]);
    } else if (route === "deal") this.#act(route, { stamp });
    else if (route === "withdraw" && confirm("Leave this series for good?")) {
      this.#act(route, { stamp });
    }
  }

  /** @param {string | undefined} move which, if it is not legal, is only checked for the reason */
  #play(move) {
    if (!this.#shown || !move) return;
    const { stamp, legal_moves } = this.#shown.update.view;
    this.#act(legal_moves.includes(move) ? "moves" : "check", { move, stamp });
  }

  /** @type {Connection["act"]} */
  #act = (route, body) => {
    this.#notify("");
    return this.#connection.act(route, body).catch((error) => {
      this.#draft.start([]);
      this.#notify(reason(error));
    });
  };

  /** @param {string} text */
  #notify(text) {
    clearTimeout(this.#noticeTimer);
    this.#room.notice.textContent = text;
    if (text) this.#noticeTimer = setTimeout(() => this.#notify(""), NOTICE_MS);
  }
}

/**
 * @param {Update} update
 * @param {Scene} scene
 */
function whyIdle({ table: { waiting_for, turn_seconds_left }, view }, scene) {
  const { seat } = scene;
  if (view.result) {
    const isWaiting = waiting_for.length > 0 && !waiting_for.some((each) => each === seat);
    if (isWaiting) return `Waiting for ${listed(waiting_for, scene)}.`;
    return turn_seconds_left !== null && "The next deal comes when the time is up.";
  }
  if (seat === null) return "You are only watching.";
  return !view.seats.includes(seat) && "You are out of the series, and only watching.";
}
