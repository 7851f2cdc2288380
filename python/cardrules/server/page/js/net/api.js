// The referee's public routes. Paths are relative, so the page works under any prefix.

/** @import {Advice, CheckedRecord, NewTable, OpenedTable, Presets, Replay, Update} from "cardrules" */
/** @import {Chair} from "../kit/links.js" */

// A stream has a heartbeat every 3 seconds, so a silence this long is a dead connection.
const SILENCE_MS = 7000;
// A record may be large, and advice takes thought.
const RECORD_MS = 60_000;

/** @type {Record<string, string>} in place of the referee's words, which are for programmers */
const PLAIN_WORDS = {
  no_such_table: "There is no table at this link. It may be cut short, or the table may be gone.",
  bad_token: "This link does not open a seat. It may be cut short: ask for it again.",
};

/** The referee's answer, which asking again will not change. */
export class Refused extends Error {
  /** @param {{code: string, message: string}} verdict */
  constructor({ code, message }) {
    super(PLAIN_WORDS[code] ?? message);
    this.code = code;
  }
}

/** No answer, or one that says to try later. */
export class Unreachable extends Error {}

/**
 * Runs an exchange with the referee, which is given up after a silence.
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @param {(response: Response, onSignOfLife: () => void) => Promise<T>} read
 * @param {number} patience
 */
async function exchange(path, options, read, patience = SILENCE_MS) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  let watchdog = setTimeout(giveUp, patience);
  const onSignOfLife = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, patience);
  };
  // Not `AbortSignal.any`, which Safari lacks before 17.4.
  options.signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`v1/${path}`, { ...options, signal: attempt.signal });
    if (response.ok) return await read(response, onSignOfLife);
    const verdict = await response.json();
    throw response.status < 429 ? new Refused(verdict) : new Unreachable(verdict.message);
  } catch (error) {
    if (error instanceof Refused || error instanceof Unreachable) throw error;
    throw new Unreachable("The server cannot be reached.", { cause: error });
  } finally {
    clearTimeout(watchdog);
    options.signal?.removeEventListener("abort", giveUp);
  }
}

/** @param {Response} response */
const asJson = (response) => response.json();

/** @type {() => Promise<Presets>} */
export const fetchPresets = () => exchange("presets", {}, asJson);

export const fetchSchemas = async () =>
  (await exchange("openapi.json", {}, asJson, RECORD_MS)).components.schemas;

/** @type {(table: NewTable) => Promise<OpenedTable>} */
export const openTable = (table) =>
  exchange("tables", { method: "POST", body: JSON.stringify(table) }, asJson);

/**
 * @param {string} route
 * @param {Blob} body
 * @param {Record<string, string | number>} query
 */
function askOfRecord(route, body, query = {}) {
  const search = new URLSearchParams(Object.entries(query).map(([k, v]) => [k, String(v)]));
  return exchange(`records/${route}?${search}`, { method: "POST", body }, asJson, RECORD_MS);
}

/** @type {(record: Blob) => Promise<CheckedRecord>} */
export const checkRecord = (record) => askOfRecord("check", record);

/** @type {(record: Blob, query: {game: number, viewer: string, start: number}) => Promise<Replay>} */
export const replayRecord = (record, query) => askOfRecord("replay", record, query);

/** @type {(record: Blob, query: {game: number, ply: number}) => Promise<Advice>} */
export const fetchAdvice = (record, query) => askOfRecord("advice", record, query);

/** @param {string} id */
export const recordPath = (id) => `tables/${id}/record?format=text`;

/** @param {string} id */
export const fetchRecord = (id) => exchange(recordPath(id), {}, (got) => got.blob(), RECORD_MS);

/**
 * `Authorization` is left to a proxy's own password.
 * @param {Chair} chair
 * @returns {Record<string, string>}
 */
const seatHeaders = ({ token }) => (token ? { "X-Seat-Token": token } : {});

/** @type {(chair: Chair) => Promise<Blob>} every game, the present one too, as this viewer saw it */
export function fetchSeenRecord(chair) {
  const path = `${recordPath(chair.id)}&cards=seen`;
  return exchange(path, { headers: seatHeaders(chair) }, (got) => got.blob(), RECORD_MS);
}

/** @typedef {"moves" | "check" | "deal" | "withdraw" | "acknowledge" | "level"} Route */

/**
 * @param {Chair} chair
 * @param {Route} route
 * @param {object} body
 */
export async function sendToTable(chair, route, body) {
  const options = {
    method: route === "level" ? "PUT" : "POST",
    headers: { ...seatHeaders(chair), "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  await exchange(`tables/${chair.id}/${route}`, options, (response) => response.text());
}

/** @type {(chair: Chair, signal: AbortSignal) => Promise<Update>} */
export const fetchUpdate = (chair, signal) =>
  exchange(`tables/${chair.id}/update`, { headers: seatHeaders(chair), signal }, asJson);

/**
 * Reads the stream until it ends. `EventSource` would need the token in the URL.
 * @param {Chair} chair
 * @param {AbortSignal} signal
 * @param {(update: Update) => void} onUpdate
 */
export function readStream(chair, signal, onUpdate) {
  const path = `tables/${chair.id}/stream?looks=acknowledged`;
  return exchange(path, { headers: seatHeaders(chair), signal }, async ({ body }, onSignOfLife) => {
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      onSignOfLife();
      const lines = (unfinished + chunk.value).split(/\r?\n/);
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data: ")) onUpdate(JSON.parse(line.slice("data: ".length)));
      }
    }
  });
}
