// How to play Ezra under a table's rules.

/** @import {EzraRules} from "cardrules" */
/** @import {CardValues} from "../../kit/card-keys.js" */
/** @import {Guide} from "../game.js" */
/** @typedef {Required<EzraRules>} Options */

import { grouped, valuesInWords } from "../../kit/card-keys.js";
import { counted, prose } from "../../kit/words.js";

/** @param {EzraRules} rules */
export function goal({ elimination_score, stop_at_first_out }) {
  return stop_at_first_out
    ? `The lowest total wins, once one reaches ${elimination_score}.`
    : `The lowest total wins. A total of ${elimination_score} puts a player out.`;
}

/**
 * @param {Options} rules
 * @param {CardValues} values
 * @returns {Guide}
 */
export function guide(rules, values) {
  const inDeck = Object.entries(values).filter(([rank]) => rules.jokers > 0 || rank !== "X");
  const peeks = Math.min(rules.peeks, rules.hand_size);
  const aim = [
    `End with the lowest hand. You start with ${counted(rules.hand_size, "card")}, face down.`,
    peeks > 0 && `First look at ${peeks} of them, and remember what you see: it shows only once.`,
  ];
  return [
    ["The aim", aim],
    [
      "Card values",
      [
        ...valuesInWords(Object.fromEntries(inDeck)),
        rules.jokers > 0 && `The deck has ${counted(rules.jokers, "joker")}.`,
      ],
    ],
    ["Your turn", turn(rules)],
    ["Powers", powers(rules)],
    ["Snapping", snapping(rules)],
    ["Calling", calling(rules)],
    ["The score", scoring(rules)],
  ];
}

/** @param {Options} rules */
function turn({ take }) {
  return [
    take === "never" ? "Draw from the stock." : "Draw from the stock, or take the top discard.",
    "Swap that card for one of yours, which is discarded, or discard it.",
    take === "must_keep" && "A discard that you took has to be swapped in.",
  ];
}

/** @param {Options} rules */
function powers({ powers }) {
  const effects = {
    peek: "look at one of your cards",
    spy: "look at another player's card",
    switch: "switch two players' cards, unseen",
    look_switch: "look at two players' cards, and switch them if you like",
  };
  const lines = grouped(Object.entries(powers)).map(
    ([cards, each]) => `${cards}: ${effects[each]}.`,
  );
  if (lines.length === 0) return [];
  return ["Draw one of these from the stock and discard it to use its power, or skip.", ...lines];
}

/** @param {Options} rules */
function snapping({ snap, snap_limit, discarder_may_snap, penalty_cards }) {
  if (snap === "none") return [];
  const who = discarder_may_snap ? "everyone" : "everyone else";
  return [
    `After a discard, ${who} may snap a card of the same rank, to be rid of it.`,
    snap === "any" &&
      "You may grab another player's card in the same way. If you are right, you give them one of yours in its place.",
    snap_limit === "first" ? "Only the first right snap counts." : "Each player has one try.",
    penalty_cards > 0
      ? `A wrong card is shown and goes back, and you take ${counted(penalty_cards, "penalty card")}.`
      : "A wrong card is shown and goes back.",
  ];
}

/** @param {Options} rules */
function calling({ lock_caller, may_play_on, empty_hand_calls, max_turns }) {
  return [
    "When you think that your hand is the lowest, call instead of taking a turn. Everyone else has one more turn.",
    lock_caller &&
      "The caller's cards are then locked: nobody can touch them, not even the caller.",
    may_play_on
      ? "Then you show the hands, or take back your call and play on."
      : "Then the hands are shown.",
    empty_hand_calls && "A player with no cards left becomes the caller.",
    max_turns !== null && `With no call, the game is scored after ${counted(max_turns, "turn")}.`,
  ];
}

/** @param {Options} rules */
function scoring({ caller_wins_ties, caller_bonus, caller_penalty }) {
  return [
    "Everyone scores the value of their hand, and the lowest wins.",
    `A caller who ties for the lowest ${caller_wins_ties ? "wins alone" : "loses"}.`,
    prose(
      caller_bonus > 0 && `A caller who wins scores ${caller_bonus} less.`,
      caller_penalty > 0 && `A caller who loses scores ${caller_penalty} more.`,
    ),
  ];
}
