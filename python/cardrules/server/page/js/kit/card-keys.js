// Options that go by card key, such as what cards are worth.

import { cardName, parts } from "./cards.js";
import { joined, numeral, titled } from "./words.js";

/** @typedef {Record<string, Record<string, number>>} CardValues by rank, and then by suit */

export const RANK_KEYS = [..."A23456789TJQK"];
const RANK_ORDER = [...RANK_KEYS, "X"];

/**
 * What a card is worth, if enough of it is known to tell.
 * @param {CardValues} values
 * @param {string | null} card
 */
export function cardValue(values, card) {
  if (!card) return undefined;
  const { rank, suit, colour } = parts(card);
  const possible = Object.entries(values[rank] ?? {}).flatMap(([each, value]) => {
    const other = parts(rank + each);
    const fits = suit ? other.suit === suit : !colour || other.colour === colour;
    return fits ? [value] : [];
  });
  return new Set(possible).size === 1 ? possible[0] : undefined;
}

/**
 * Each rank under the widest keys that tell its cards' values apart.
 * @param {CardValues} values
 * @returns {[key: string, value: number][]}
 */
export function byWidestKey(values) {
  const cards = Object.entries(values).flatMap(([rank, bySuit]) =>
    Object.entries(bySuit).map(([suit, value]) => ({
      card: rank + suit,
      value,
      ...parts(rank + suit),
    })),
  );
  /** @type {(alike: typeof cards) => boolean} */
  const agree = (alike) => alike.every(({ value }) => value === alike[0]?.value);
  const keyed = RANK_ORDER.flatMap((wanted) => {
    const ofRank = cards.filter(({ rank }) => rank === wanted);
    return ofRank.map(({ card, value, colour }) => {
      if (agree(ofRank)) return { key: wanted === "X" ? "joker" : wanted, value };
      const ofColour = ofRank.filter((each) => each.colour === colour);
      return { key: colour && agree(ofColour) ? `${colour} ${wanted}` : card, value };
    });
  });
  return [...new Map(keyed.map(({ key, value }) => [key, value]))];
}

/**
 * The keys that share each value, in words, as in "Jack and black queen".
 * @template Value
 * @param {[key: string, value: Value][]} entries
 * @returns {[cards: string, value: Value][]}
 */
export function grouped(entries) {
  // An object lists the keys that are digits before all others.
  const place = (/** @type {string} */ key) => RANK_ORDER.indexOf(parts(key).rank);
  const sorted = [...entries].sort(([one], [other]) => place(one) - place(other));
  return [...new Set(sorted.map(([, value]) => value))].map((value) => {
    const names = sorted.filter(([, each]) => each === value).map(([key]) => cardName(key));
    return [titled(joined(names)), value];
  });
}

/**
 * Lines such as "Jack and queen: 10." and "Any other card: its number."
 * @param {CardValues} values
 */
export function valuesInWords(values) {
  const special = byWidestKey(values).filter(([key, value]) => cardName(key) !== String(value));
  const named = grouped(special).map(([cards, value]) => `${cards}: ${numeral(value)}.`);
  return [...named, "Any other card: its number."];
}
