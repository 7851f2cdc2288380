// The screen of a live table.

/** @import {Event, Told, Update} from "cardrules" */
/** @import {Refused} from "./api.js" */

import { drawActions } from "./actions.js";
import { Connection } from "./api.js";
import { countdownIn } from "./countdown.js";
import { button, field, html, patch, select, speak } from "./dom.js";
import { follow } from "./follow.js";
import { LEVELS } from "./games.js";
import { Glimpses } from "./glimpses.js";
import { showHelp } from "./help.js";
import { showInvitations } from "./invite.js";
import { playByKeyboard } from "./keyboard.js";
import { drawBar, isWorthTelling, Room, spokenLine } from "./room.js";
import { listed, reason, titled, victory } from "./words.js";

const NOTICE_MS = 6000;

export class TableScreen {
  #room = new Room();
  #level = select(LEVELS, "", { name: "level" });
  #levelMenu = field("Level", this.#level);
  #glimpses = new Glimpses(() => this.#draw([]));
  /** @type {Update | null} */
  #update = null;
  /** @type {Told[]} */
  #told = [];
  #noticeTimer = 0;
  #isCutOff = false;
  #connection;
  #showCountdown;
  #bar;

  /**
   * @param {HTMLElement} screen
   * @param {string} id
   * @param {string | undefined} token
   * @param {AbortSignal} leaving
   */
  constructor(screen, id, token, leaving) {
    this.#connection = new Connection(id, token);
    this.#showCountdown = countdownIn(this.#room.countdown, leaving);
    this.#levelMenu.hidden = true;
    this.#level.addEventListener("change", () => this.#send("level", { level: this.#level.value }));
    this.#bar = drawBar(
      "Table",
      this.#levelMenu,
      button("Invite", () => showInvitations(id, token)),
      button("Help", () => this.#update && showHelp(this.#update.table.rules)),
    );
    screen.append(this.#bar, this.#room.element);
    this.#room.felt.addEventListener("click", (event) => this.#onClick(event));
    playByKeyboard(this.#room.felt, leaving);
    follow(
      this.#connection,
      (update) => this.#receive(update),
      (refusal) => this.#onLoss(refusal),
      leaving,
    );
  }

  get #seat() {
    const player = this.#update?.view.player;
    return typeof player === "number" ? player : null;
  }

  /** @param {Update} update */
  #receive(update) {
    const known = this.#update?.game === update.game ? this.#update.view.ply : null;
    const news = update.events.filter(({ event }) => event.ply > (known ?? 0));
    if (known === null) this.#glimpses.cards.clear();
    this.#told = known === null ? news : this.#told.concat(news);
    for (const { event } of news) {
      // On arrival, wrong snaps are old news. A look still has its card only if it is unseen.
      if (known !== null || event.type !== "snapped") this.#glimpses.follow(event);
    }
    if (known !== null) for (const line of news.filter(isWorthTelling)) speak(spokenLine(line));
    if (this.#isCutOff) this.#notify("");
    this.#isCutOff = false;
    this.#update = update;
    this.#draw(known === null ? [] : news.map(({ event }) => event));
    this.#showCountdown(update.table);
    this.#room.showScores(update.table.scoreboard, update.table.names);
    this.#room.showLog(this.#told);
    this.#showBar(update);
  }

  /** @param {Event[]} happened */
  #draw(happened) {
    if (!this.#update) return;
    const { table, view } = this.#update;
    const lastPly = this.#told.findLast(isWorthTelling)?.event.ply;
    const scene = {
      view,
      names: table.names,
      occupants: table.seats,
      seat: this.#seat,
      latest: this.#told.filter(({ event }) => event.ply === lastPly).map(({ event }) => event),
      glimpses: this.#glimpses.cards,
    };
    const { felt, actions } = this.#room;
    const hadFocus = felt.contains(document.activeElement);
    this.#room.show(scene, happened, this.#seriesStatus(this.#update));
    patch(actions, drawActions(this.#update, this.#seat));
    if (hadFocus && !felt.contains(document.activeElement)) felt.focus({ preventScroll: true });
  }

  /** @param {Update} update */
  #seriesStatus({ table, view }) {
    if (!view.result) return null;
    const { scoreboard, names, waiting_for } = table;
    const company = { names, seat: this.#seat };
    const game = victory(view.result.winners, company, "this game");
    if (scoreboard.is_over && scoreboard.games > 1) {
      return { headline: victory(scoreboard.winners, company, "the series"), detail: `${game}.` };
    }
    const out = view.seats.filter((seat) => scoreboard.eliminated.includes(seat));
    const isWaiting = waiting_for.length > 0 && !waiting_for.includes(this.#seat ?? -1);
    const notes = [
      out.length > 0 ? `Out of the series: ${listed(out, company)}.` : "",
      isWaiting ? `Waiting for ${listed(waiting_for, company)}.` : "",
    ];
    const detail = notes.join(" ").trim();
    return detail ? { headline: game, detail } : null;
  }

  /** @param {Update} update */
  #showBar({ table, view, game }) {
    const name = titled(table.preset);
    const heading = this.#bar.querySelector("h1");
    if (heading) patch(heading, [new Text(name), html("small", {}, `Game ${game + 1}`)]);
    document.title = `${view.legal_moves.length > 0 ? "Your move · " : ""}${name}`;
    const level = table.seats.find((occupant) => occupant !== "human");
    this.#levelMenu.hidden = !level || this.#seat === null;
    if (level && this.#level.value !== level) this.#level.value = level;
  }

  /** @param {MouseEvent} event */
  #onClick({ target, detail }) {
    const control = target instanceof Element && target.closest("button");
    // A double click's second half would land in the next position, maybe as a wrong snap.
    if (!control || !this.#update || detail > 1) return;
    const { move, route } = control.dataset;
    const { stamp, legal_moves } = this.#update.view;
    if (move) this.#send(legal_moves.includes(move) ? "moves" : "check", { move, stamp });
    else if (route === "deal") this.#send(route, { stamp });
    else if (route === "withdraw" && confirm("Leave this series for good?")) {
      this.#send(route, { stamp });
    }
  }

  /** @type {Connection["send"]} */
  #send = async (route, body) => {
    this.#notify("");
    try {
      await this.#connection.send(route, body);
    } catch (error) {
      this.#notify(reason(error));
      this.#noticeTimer = setTimeout(() => this.#notify(""), NOTICE_MS);
    }
  };

  /** @param {Refused | null} refusal */
  #onLoss(refusal) {
    this.#isCutOff = true;
    this.#notify(refusal?.message ?? "Reconnecting…");
    if (!refusal) return;
    patch(this.#room.actions, [html("a", { class: "button primary", href: "#/" }, "New table")]);
  }

  /** @param {string} text */
  #notify(text) {
    clearTimeout(this.#noticeTimer);
    this.#room.notice.textContent = text;
  }
}
