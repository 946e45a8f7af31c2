/** @import { Chess } from "./chess.js" */

import { Engine as Searcher, Request, supplyNetwork, variantNetworks } from "../core/core.js";
import { whole } from "./checks.js";
import { boardOf } from "./chess.js";
import { bytesAt } from "./files.js";
import { moveOf } from "./move.js";

/**
 * A search needs one of the first three, and stops at the first that it meets.
 * @typedef {object} Limits
 * @property {number} [nodes]
 * @property {number} [depth] in plies
 * @property {number} [time] in milliseconds
 * @property {number} [level] from 0, a beginner, to 20, which is full strength
 */

/**
 * @typedef {object} Line
 * @property {{cp?: number, mate?: number}} score for the side to move: centipawns, or moves to mate
 * @property {number} depth
 * @property {number} nodes of the whole search
 * @property {string[]} pv the moves, in coordinates
 */

const [MAX_LEVEL, MAX_LINES, MAX_HASH] = [20, 500, 2048];

let hasNetwork = false;

/** A search cannot wait for a file, so all of them come first. */
async function loadNetworks() {
  const names = variantNetworks();
  const [chess, ...files] = await Promise.all([
    bytesAt(new URL("../core/network.nnue", import.meta.url)),
    ...names.map((name) => bytesAt(new URL(`../core/networks/${name}.nnue`, import.meta.url))),
  ]);
  supplyNetwork(chess, (/** @type {string} */ name) => files[names.indexOf(name)]);
}

/** A search runs on the thread that calls it, so a page should keep its engine in a worker. */
export class Engine {
  #searcher;

  /**
   * Loads the networks, unless that is done, and makes an engine.
   * @param {{hash?: number}} [options] the size of its table, in MiB
   */
  static async load(options) {
    if (!hasNetwork) await loadNetworks();
    hasNetwork = true;
    return new Engine(options);
  }

  /** @private @param {{hash?: number}} [options] */
  constructor({ hash = 16 } = {}) {
    if (!hasNetwork) throw new Error("the network is not loaded: use `await Engine.load()`");
    this.#searcher = new Searcher(whole("hash", hash, 1, MAX_HASH));
  }

  /**
   * The move that it would play, or null if there is no legal one. `chess` stays as it is.
   * @param {Chess} chess
   * @param {Limits} limits
   */
  play(chess, limits) {
    const { best } = this.#search(chess, limits, 1);
    return best ? moveOf(best) : null;
  }

  /**
   * The best lines, best first.
   * @param {Chess} chess
   * @param {Limits & {lines?: number}} limits one line, if it gives no number
   * @returns {Line[]}
   */
  analyse(chess, limits) {
    return this.#search(chess, limits, limits?.lines ?? 1).lines;
  }

  /** Forgets all that earlier searches learnt. */
  clear() {
    this.#searcher.clear();
  }

  /** Gives its memory back now, and not when it is collected. */
  free() {
    this.#searcher.free();
  }

  /** @param {Chess} chess @param {Limits | undefined} limits @param {number} lines */
  #search(chess, { nodes, depth, time, level = MAX_LEVEL } = {}, lines) {
    if ((nodes ?? depth ?? time) === undefined) {
      throw new TypeError("a search needs a limit: nodes, depth or time");
    }
    /** @type {(name: string, value: number | undefined, most: number) => number} */
    const limit = (name, value, most) => (value === undefined ? 0 : whole(name, value, 1, most));
    const board = boardOf(chess);
    const request = new Request(
      limit("nodes", nodes, Number.MAX_SAFE_INTEGER),
      limit("depth", depth, 2 ** 31),
      limit("time", time, Number.MAX_SAFE_INTEGER),
      whole("lines", lines, 1, MAX_LINES),
      whole("level", level, 0, MAX_LEVEL),
    );
    return this.#searcher.search(board, request);
  }
}
