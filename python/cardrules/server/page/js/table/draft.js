// Moves that a player puts together on the page, and that are then sent one by one.

/** @import {Told, View} from "cardrules" */

export class Draft {
  /** @type {number[] | null} what has been chosen so far; only the game knows what it means */
  chosen = null;
  /** @type {string[]} */
  #unsent = [];

  /** Whether moves are on their way that a new press would get mixed up with. */
  get isUnderWay() {
    return this.#unsent.length > 0;
  }

  /**
   * @param {string[]} moves
   * @returns the one to send now
   */
  start([first, ...rest]) {
    this.#unsent = rest;
    return first;
  }

  /**
   * Follows the table, and gives up the rest as soon as anything unplanned happens.
   * @param {View} view
   * @param {Told[]} news
   * @returns the move to send now, if any
   */
  follow(view, news) {
    if (news.length === 0) return undefined;
    const isAsPlanned = news.every(
      ({ event, timed_out }) => !timed_out && event.ply === view.ply && event.actor === view.player,
    );
    this.chosen = null;
    const mayGoOn = isAsPlanned && view.legal_moves.includes(this.#unsent[0] ?? "");
    return this.start(mayGoOn ? this.#unsent : []);
  }
}
