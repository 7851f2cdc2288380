// The tables that were opened in this browser, to go back to and to invite friends to.

/**
 * @typedef {object} SavedTable
 * @property {string} id
 * @property {string} title
 * @property {string[]} names
 * @property {(string | null)[]} tokens
 */

const KEY = "cardrules.tables";
const MOST = 12;

/** @type {SavedTable[]} */
let unstored = [];

/** @returns {SavedTable[]} */
export function savedTables() {
  try {
    return [...unstored, ...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {
    return unstored;
  }
}

/** @param {SavedTable} table */
export function saveTable(table) {
  const tables = [table, ...savedTables()].slice(0, MOST);
  try {
    localStorage.setItem(KEY, JSON.stringify(tables));
    unstored = [];
  } catch {
    // With storage switched off, the friends' links must still outlive the lobby.
    unstored = [table, ...unstored];
  }
}

/**
 * The token goes in the fragment, which a browser sends to no server.
 * @param {string} id
 * @param {string | null} [token]
 */
export function tableLink(id, token) {
  return token ? `#/table/${id}/${token}` : `#/table/${id}`;
}
