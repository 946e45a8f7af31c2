// The server's routes. A call waits out a busy or restarting server, and throws any other refusal.

/** @import { Catalogue, Decision, Line, Listing, Ply, Position } from "./types.js" */
/** @import { Read, Report, Start, Wish } from "./types.js" */

const RETRY_MS = 400;

/** Fires `change` when the server goes or comes back. */
export const connection = Object.assign(new EventTarget(), { isUp: true });

/** @param {boolean} isUp */
function setConnection(isUp) {
  if (connection.isUp === isUp) return;
  connection.isUp = isUp;
  connection.dispatchEvent(new Event("change"));
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * @param {string} route
 * @param {object} [body] sent as JSON, unless it is a Blob
 * @param {AbortSignal} [signal]
 */
async function request(route, body, signal) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  for (; ; await sleep(RETRY_MS)) {
    const options = { method: body ? "POST" : "GET", body: payload, signal };
    const response = await fetch(`api/${route}`, options).catch(() => null);
    signal?.throwIfAborted();
    setConnection(response !== null);
    if (response?.ok) return response;
    if (response && response.status !== 503) throw new Error((await response.json()).error);
  }
}

/** @type {(route: string, body?: object) => Promise<any>} */
const call = async (route, body) => (await request(route, body)).json();

/** @type {() => Promise<Catalogue>} */
export const games = () => call("games");

/** @type {(game: string) => Promise<Start>} */
export const start = (game) => call("start", { game });

/** @type {(line: Line) => Promise<Position>} */
export const position = (line) => call("position", line);

/** @type {(line: Line, text: string) => Promise<Ply>} */
export const move = (line, text) => call("move", { ...line, text });

/** @type {(file: Blob) => Promise<Listing>} */
export const list = (file) => call("list", file);

/** @type {(file: Blob, index: number, game: string) => Promise<Read>} */
export const read = (file, index, game) =>
  call(`read?index=${index}&game=${encodeURIComponent(game)}`, file);

/** @type {(line: Line, details: object) => Promise<string>} */
export const pgn = async (line, details) => (await call("pgn", { ...line, ...details })).pgn;

/**
 * Searches until the engine decides, or `signal` stops it.
 * @param {Line} line
 * @param {Wish} wish
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} [onReport]
 * @returns {Promise<Decision>}
 */
export async function search(line, wish, signal, onReport) {
  for (; ; await sleep(RETRY_MS)) {
    for await (const item of items(await request("search", { ...line, ...wish }, signal))) {
      signal.throwIfAborted();
      if ("best" in item) return item;
      onReport?.(item);
    }
  }
}

/**
 * The JSON lines of an answer, until it ends or breaks off.
 * @param {Response} response
 * @returns {AsyncGenerator<Report | Decision>}
 */
async function* items(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader?.read().catch(() => null))?.value);) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
