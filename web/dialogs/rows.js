// The games or positions of a file, which goes to be listed in parts if it is large.

import * as api from "../shared/api.js";

/** The most that one question takes. */
const MAX_PART = 1 << 20;
const MAX_FILE = 64 << 20;
// Each matches the line end before a position, or before the first tag of a game.
const FEN_LINE = /[\r\n]([\w+~]{1,36}\/){1,9}\S{1,99}\s+[wb]\s/g;
const FIRST_TAG = /[\r\n](?=\[\w+\s+")(?<=[^\]\s]\s+)/g;

/**
 * @typedef {object} Row
 * @property {Blob} file the part that holds it
 * @property {number} index in that part
 * @property {string} title
 * @property {string} details
 * @property {"named" | "tagged" | "bare"} kind whether it names its game, or has any tags at all
 */

/**
 * @param {Blob} whole
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Row>}
 */
export async function* rowsOf(whole, signal) {
  if (whole.size > MAX_FILE)
    throw new Error(`The file is over ${MAX_FILE >> 20} MiB: split it first.`);
  const bytes = new Uint8Array(await whole.arrayBuffer());
  let start = 0;
  do {
    const end = start + partLength(bytes.subarray(start));
    const file = new Blob([bytes.subarray(start, end)]);
    const { games, fault } = await api.list(file, signal);
    yield* games.map((tags, index) => ({ file, index, ...describe(tags) }));
    // Lines are counted from the start of the part.
    if (fault) throw new Error(start > 0 ? fault.replace(/^line \d+: /, "") : fault);
    start = end;
  } while (start < bytes.length);
}

/**
 * How many of `bytes` to send at once: up to the last game or position that starts within the limit.
 * @param {Uint8Array} bytes
 */
function partLength(bytes) {
  if (bytes.length <= MAX_PART) return bytes.length;
  const text = new TextDecoder("latin1").decode(bytes.subarray(0, MAX_PART));
  const lastOf = (/** @type {RegExp} */ start) => [...text.matchAll(start)].at(-1)?.index;
  const length = lastOf(FIRST_TAG) ?? lastOf(FEN_LINE);
  if (length) return length + 1;
  throw new Error(
    "A file over 1 MiB must be plain PGN or EPD, not UTF-16, with no game over 1 MiB.",
  );
}

/**
 * @param {Record<string, string>} tags
 * @returns {Pick<Row, "title" | "details" | "kind">}
 */
function describe({ FEN, Result, ...tags }) {
  const { White = "?", Black = "?", Event, Round, Date, Variant, Placement } = tags;
  if (FEN) return { title: Event ?? FEN, details: Event ? FEN : "", kind: "bare" };
  const known = [Result, Variant, Placement, Event, Round && `round ${Round}`, Date];
  return {
    title: `${White} – ${Black}`,
    details: known.filter((text) => text && !text.endsWith("?")).join(" · "),
    kind: Variant || Placement ? "named" : Object.keys(tags).length > 0 ? "tagged" : "bare",
  };
}
