// Small pieces of English.

const LIST = new Intl.ListFormat("en-GB");

/** @param {string} name such as `look_switch` */
export function titled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function signed(number) {
  if (number === 0) return "0";
  return number < 0 ? `−${-number}` : `+${number}`;
}

/**
 * @param {number[]} seats
 * @param {{names: string[], seat: number | null}} company
 */
export function listed(seats, { names, seat }) {
  return LIST.format(seats.map((each) => (each === seat ? "you" : (names[each] ?? ""))));
}

/**
 * @param {number[]} winners
 * @param {{names: string[], seat: number | null}} company
 * @param {string} prize
 */
export function victory(winners, company, prize) {
  if (winners.length === 0) return `Nobody wins ${prize}`;
  const isSingular = winners.length === 1 && winners[0] !== company.seat;
  const who = listed(winners, company);
  const subject = winners[0] === company.seat ? `Y${who.slice(1)}` : who;
  return `${subject} ${isSingular ? "wins" : "win"} ${prize}`;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
