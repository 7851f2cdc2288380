// Which cards an event moves, and which it shows for a moment.

/** @import {GameEvent} from "cardrules" */
/** @import {Flight, Glimpse} from "../game.js" */

/**
 * @param {number | null} owner
 * @param {number} slot
 */
export const slotName = (owner, slot) => `slot-${owner}-${slot}`;

/**
 * @param {GameEvent} event
 * @returns {Glimpse[]}
 */
export function glimpses(event) {
  const staysPut = event.type === "looked" || (event.type === "snapped" && !event.right);
  if (!staysPut || !event.card) return [];
  const spot = slotName(event.owner, event.slot);
  return [{ spot, card: event.card, isPrivate: event.type === "looked" }];
}

/**
 * @param {GameEvent} event
 * @returns {Flight[]}
 */
export function flights(event) {
  switch (event.type) {
    case "drew":
      return [["stock", "held"]];
    case "took":
      return [["discards", "held"]];
    case "discarded":
      return [["held", "discards"]];
    case "swapped":
      return [
        ["held", slotName(event.actor, event.slot)],
        [slotName(event.actor, event.slot), "discards"],
      ];
    case "snapped":
      return event.right ? [[slotName(event.owner, event.slot), "discards"]] : [];
    case "penalized":
      return [["stock", slotName(event.actor, event.slot)]];
    case "gave":
      return [[slotName(event.actor, event.slot), slotName(event.owner, event.to_slot)]];
    case "switched": {
      const first = slotName(event.first.owner, event.first.slot);
      const second = slotName(event.second.owner, event.second.slot);
      return [
        [first, second],
        [second, first],
      ];
    }
    default:
      return [];
  }
}
