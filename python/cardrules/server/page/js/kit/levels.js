// How well the bots can play.

/** @type {[level: string, label: string][]} */
export const LEVELS = [
  ["random", "Random"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
