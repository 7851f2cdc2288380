// What the lobby offers.

/** @type {[level: string, label: string][]} */
export const LEVELS = [
  ["random", "Random"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** `schema` names the referee's description of the game's options, its seat counts among them. */
export const GAMES = [
  {
    game: "alfred",
    schema: "AlfredRules",
    cards: ["3C", "6H", "9S"],
    blurb: "A race of sums. Set a challenge, match theirs, and be first to empty your stack.",
  },
  {
    game: "ezra",
    schema: "EzraRules",
    cards: [null, "QH", null],
    blurb: "Four cards face down and one look. Swap, snap, and call when yours are the lowest.",
  },
  {
    game: "cambio",
    schema: "EzraRules",
    cards: ["KD", null, "X1"],
    blurb: "Ezra's wilder cousin: spy on your rivals, switch their cards, and snap anyone's.",
  },
];
