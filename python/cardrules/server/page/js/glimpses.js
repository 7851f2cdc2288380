// Face-down cards that show for a moment and then turn back over.

/** @import {Event} from "cardrules" */

import { cardName } from "./cards.js";
import { speak } from "./dom.js";
import { flights, slotName } from "./ezra.js";

const GLIMPSE_MS = 3500;

export class Glimpses {
  /** @type {Map<string, string>} by spot */
  cards = new Map();

  /** @param {() => void} onTurnBack */
  constructor(onTurnBack) {
    this.onTurnBack = onTurnBack;
  }

  /** @param {Event} event */
  follow(event) {
    // A card that moves while it shows takes its face along, and leaves none behind.
    const moved = flights(event).map(([from, to]) => ({ from, to, card: this.cards.get(from) }));
    for (const { from } of moved) this.cards.delete(from);
    for (const { to, card } of moved) {
      if (card && to !== "discards") this.cards.set(to, card);
    }
    const staysPut = event.type === "looked" || (event.type === "snapped" && !event.right);
    if (!staysPut || !event.card) return;
    const { card, owner, slot } = event;
    this.cards.set(slotName(owner, slot), card);
    if (event.type === "looked") speak(`You see the ${cardName(card)}.`, GLIMPSE_MS);
    setTimeout(() => {
      for (const [spot, shown] of this.cards) if (shown === card) this.cards.delete(spot);
      this.onTurnBack();
    }, GLIMPSE_MS);
  }
}
