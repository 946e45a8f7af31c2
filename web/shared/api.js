// Every question that the page asks. One that cannot be answered now throws `Interrupted`, and
// `patiently` asks it again.

/** @import { Catalogue, CheckedDraft, Decision, DraftRequest, Line } from "../base/types.js" */
/** @import { Listing, Position, Read, RefereeRequest, Report, Review } from "../base/types.js" */
/** @import { Rulebook, Ruling, Searched, SearchRequest, Start } from "../base/types.js" */
/** @import { TypedMove, VariantList } from "../base/types.js" */

import { sleep } from "../base/dom.js";
import { ask } from "./backend.js";
import { Interrupted } from "./connection.js";

export { Interrupted, connection } from "./connection.js";

export const WAITING = "Waiting for the server";

const RETRY_MS = 400;
/** How long an answer may stand still, beyond the time that its search was given. */
const STALL_MS = 20_000;
const LONGEST_SEARCH_MS = 60_000;

/**
 * Waits out a server that is busy, gone or cut off.
 * @template T
 * @param {() => Promise<T>} question
 * @param {AbortSignal} [signal]
 * @param {() => void} [onWait]
 */
export async function patiently(question, signal, onWait) {
  for (; ; await sleep(RETRY_MS)) {
    signal?.throwIfAborted();
    try {
      return await question();
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      onWait?.();
    }
  }
}

/**
 * @typedef {object} Stream how to read an answer of several values
 * @property {string} last a field that only the last value has
 * @property {((value: any) => void) | undefined} onValue hears the others
 * @property {number} time how long the answer may rightly be silent
 */

/** @type {(question: string, body?: object, signal?: AbortSignal, stream?: Stream) => Promise<any>} */
async function call(question, body, signal, stream) {
  const stall = new AbortController();
  const cause = new Interrupted("The server’s answer was cut off.");
  const wait = () => setTimeout(() => stall.abort(cause), STALL_MS + (stream?.time ?? 0));
  const either = signal ? AbortSignal.any([signal, stall.signal]) : stall.signal;
  let [timer, answer] = [wait(), undefined];
  try {
    for await (const value of ask(question, body, either)) {
      signal?.throwIfAborted();
      clearTimeout(timer);
      timer = wait();
      if (!stream || stream.last in value) answer = value;
      else stream.onValue?.(value);
    }
  } finally {
    clearTimeout(timer);
  }
  signal?.throwIfAborted();
  if (answer === undefined) throw cause;
  return answer;
}

/** @type {() => Promise<Catalogue>} */
export const games = () => call("games");

/** @type {(file: Blob, signal?: AbortSignal) => Promise<VariantList>} */
export const variants = (file, signal) => call("variants", file, signal);

/** @type {(game: string) => Promise<Rulebook>} */
export const rulebook = (game) => call("rulebook", { game });

/** @type {(game: string, signal?: AbortSignal) => Promise<Start>} */
export const start = (game, signal) => call("start", { game }, signal);

/** @type {(line: Line, signal?: AbortSignal) => Promise<Position>} */
export const position = (line, signal) => call("position", line, signal);

/** @type {(line: Line, text: string) => Promise<TypedMove>} */
export const move = (line, text) => call("move", { ...line, text, anyPromotion: true });

/** @typedef {Omit<RefereeRequest, keyof Line>} Turn */
/** @type {(line: Line, turn: Turn, signal?: AbortSignal) => Promise<Ruling>} */
export const referee = (line, turn, signal) => call("referee", { ...line, ...turn }, signal);

/** @type {(draft: DraftRequest, signal?: AbortSignal) => Promise<CheckedDraft>} */
export const draft = (draft, signal) => call("draft", draft, signal);

/** @type {(file: Blob, signal?: AbortSignal) => Promise<Listing>} */
export const list = (file, signal) => call("list", file, signal);

/** @type {(file: Blob, index: number, game: string, signal?: AbortSignal) => Promise<Read>} */
export const read = (file, index, game, signal) =>
  call(`read?steps=true&index=${index}&variant=${encodeURIComponent(game)}`, file, signal);

/** @type {(line: Line, details: object, signal?: AbortSignal) => Promise<string>} */
export const pgn = async (line, details, signal) =>
  (await call("pgn", { ...line, ...details }, signal)).pgn;

/**
 * Searches until the engine decides, or `signal` stops it.
 * @param {Line} line
 * @param {Omit<SearchRequest, keyof Line>} limits
 * @param {AbortSignal} [signal]
 * @param {(report: Report) => void} [onValue]
 * @returns {Promise<Decision>}
 */
export function search(line, limits, signal, onValue) {
  const time = limits.time ?? (limits.clock ? LONGEST_SEARCH_MS : 0);
  return call("search", { ...line, ...limits }, signal, { last: "best", onValue, time });
}

/**
 * Judges the moves of `line`, from the one with the index `from`.
 * @param {Line} line
 * @param {number} from
 * @param {AbortSignal} signal
 * @param {(progress: Searched) => void} [onValue]
 * @returns {Promise<Review>}
 */
export const review = (line, from, signal, onValue) =>
  call("review", { ...line, from }, signal, { last: "faults", onValue, time: LONGEST_SEARCH_MS });
