// The puzzles of one game, and how each went.

import { Interrupted, patiently } from "../shared/api.js";
import { warn } from "../shared/masthead.js";
import { StoredItem, noRoomFor } from "../shared/storage.js";

/** The games that have a file of puzzles. */
export const SETS = ["dynamic", "filesharing", "nimble"];
const PUZZLE_VERSION = 1;

/**
 * @typedef {object} Puzzle
 * @property {number} version
 * @property {string} id
 * @property {string} game
 * @property {string} fen with the solver to move
 * @property {string | null} last the move that led there
 * @property {string[]} moves the solution, with the replies
 * @property {"win" | "mate"} goal
 * @property {number} grade from 1 to 5
 * @property {string} point how the rule makes the solution
 */

/** @typedef {Record<string, "solved" | "missed">} Results by `game/id` */

/** @type {Map<string, Puzzle[]>} */
const loaded = new Map();

/**
 * A game's puzzles, the easiest first.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function puzzlesOf(game, signal) {
  const load = async () => {
    try {
      const response = await fetch(new URL(`${game}.jsonl`, import.meta.url), { signal });
      const lines = (await response.text()).trim().split("\n");
      if (response.ok) return lines.map((line) => /** @type {Puzzle} */ (JSON.parse(line)));
    } catch {
      signal.throwIfAborted();
    }
    warn("The puzzles have not come. Trying again…");
    throw new Interrupted();
  };
  const puzzles = loaded.get(game) ?? (await patiently(load, signal));
  warn("");
  const other = puzzles.find(({ version }) => version !== PUZZLE_VERSION);
  if (other) throw new Error(`This page cannot read puzzles of version ${other.version}. Reload it.`);
  loaded.set(game, puzzles);
  return puzzles;
}

const storage = new StoredItem("puzzles", 1, { game: SETS[0], results: /** @type {Results} */ ({}) });

export const progress = () => storage.load();

/** @param {Puzzle} puzzle */
export const keyOf = ({ game, id }) => `${game}/${id}`;

/**
 * A puzzle that was once solved stays so.
 * @param {Puzzle} puzzle
 * @param {Results[string]} result
 */
export function record(puzzle, result) {
  const { results } = progress();
  if (results[keyOf(puzzle)] !== "solved") results[keyOf(puzzle)] = result;
  const isKept = storage.save({ game: puzzle.game, results });
  warn(isKept ? "" : noRoomFor("your progress"));
}
