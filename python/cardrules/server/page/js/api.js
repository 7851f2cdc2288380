// The referee's public routes. Paths are relative, so the page works under any prefix.

/** @import {CheckedRecord, NewTable, OpenedTable, Replay, Update, Verdict} from "cardrules" */

// The referee sends something every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

export class Refused extends Error {
  /**
   * @param {number} status
   * @param {Verdict} verdict
   */
  constructor(status, verdict) {
    super(verdict.message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options = {}) {
  const response = await fetch(`v1/${path}`, options).catch(() => null);
  if (response?.ok) return response;
  if (response?.headers.get("Content-Type")?.startsWith("application/json")) {
    throw new Refused(response.status, await response.json());
  }
  throw new Error("The server cannot be reached.");
}

/**
 * @param {string} path
 * @param {BodyInit} body
 */
async function post(path, body) {
  return (await request(path, { method: "POST", body })).json();
}

/** @type {(table: NewTable) => Promise<OpenedTable>} */
export const openTable = (table) => post("tables", JSON.stringify(table));

/** @type {(record: Blob) => Promise<CheckedRecord>} */
export const checkRecord = (record) => post("records/check", record);

/** @type {(record: Blob, game: string, viewer: string, start: number) => Promise<Replay>} */
export const replayRecord = (record, game, viewer, start) =>
  post(`records/replay?${new URLSearchParams({ game, viewer, start: String(start) })}`, record);

/** @param {string} id */
export const recordPath = (id) => `tables/${id}/record?format=text`;

/** @param {string} id */
export const fetchRecord = async (id) => (await request(recordPath(id))).blob();

export const fetchSchemas = async () =>
  (await (await request("openapi.json")).json()).components.schemas;

/** One viewer's way to one table. */
export class Connection {
  /**
   * @param {string} id
   * @param {string | undefined} token
   */
  constructor(id, token) {
    this.id = id;
    /** @type {Record<string, string>} */
    this.headers = token ? { Authorization: `Bearer ${token}` } : {};
  }

  /**
   * @param {"moves" | "check" | "deal" | "withdraw" | "level"} route
   * @param {object} body
   */
  async send(route, body) {
    await request(`tables/${this.id}/${route}`, {
      method: route === "level" ? "PUT" : "POST",
      headers: { ...this.headers, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
  }

  /**
   * Reads the stream until it ends. `EventSource` would need the token in the URL.
   * @param {(update: Update) => void} onUpdate
   * @param {AbortSignal} stop
   */
  async listen(onUpdate, stop) {
    const silence = new AbortController();
    const signal = AbortSignal.any([stop, silence.signal]);
    const { body } = await request(`tables/${this.id}/stream`, { headers: this.headers, signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    while (reader) {
      const watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
      const chunk = await reader.read().catch(() => null);
      clearTimeout(watchdog);
      if (!chunk || chunk.done) return;
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data: ")) onUpdate(JSON.parse(line.slice("data: ".length)));
      }
    }
  }
}
