// The browser keeps each game under a key of its own, so that tabs never write over each other.

/** @import { Color, Ending, Review, Start } from "../base/types.js" */
/** @import { StoredStep } from "../shared/tree.js" */

import { StoredItem } from "../shared/storage.js";

const VERSION = 2;
const PREFIX = "steeplechase.game.";

/**
 * @typedef {object} Terms how a game is played
 * @property {Color[]} engine the sides that the engine plays
 * @property {number} level
 * @property {{time: number, increment: number} | null} clock in milliseconds
 */

/**
 * @typedef {object} GameInfo all of a game but its moves
 * @property {Start} start
 * @property {Terms | null} terms null on an analysis board
 * @property {[string, string][]} tags
 * @property {Ending | null} ending which belongs to the step that `isEnd`
 * @property {Review & {moves: string}} [review] with the line that it is of
 */

/** @typedef {GameInfo & {version: number, saved: number, steps: StoredStep[]}} Stored */

/** @param {string} id */
function text(id) {
  try {
    return localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

/** The steps of the main line, after the start. */
function mainLine(/** @type {Stored} */ { steps }) {
  let tip = 0;
  return steps.filter(({ parent, isNext }, index) => {
    if (parent === tip && isNext) tip = index;
    return tip === index && index > 0;
  });
}

/** The steps after the start of the line that ended the game, or else of the main line. */
export function playedLine(/** @type {Stored} */ stored) {
  const [{ steps }, line] = [stored, /** @type {StoredStep[]} */ ([])];
  const end = steps.findIndex(({ isEnd }) => isEnd);
  for (let at = end; at > 0; at = steps[at].parent) line.push(steps[at]);
  return end < 0 ? mainLine(stored) : line.reverse();
}

/** @param {GameInfo["tags"]} tags */
export const withoutTermination = (tags) =>
  tags.filter(([name]) => name.toLowerCase() !== "termination");

/**
 * In version 1 an ending was that of whatever line was the main one.
 * @param {Stored} stored
 */
function upgrade(stored) {
  const tip = mainLine(stored).at(-1) ?? stored.steps[0];
  if (stored.ending) tip.isEnd = true;
  stored.version = 2;
}

/**
 * Whether it has the shape that the page relies on. It may throw if not.
 * @param {Stored} stored
 */
function isWhole({ start, terms, tags, ending, review, steps: [root, ...rest] }) {
  /** @type {(...values: unknown[]) => boolean} */
  const areTexts = (...values) => values.every((value) => typeof value === "string");
  /** @param {StoredStep} step */
  const hasSoundNotes = ({ comment, preface, nags }) =>
    areTexts(comment ?? "", preface ?? "") && (nags ?? []).every(Number.isInteger);
  /** @type {(step: StoredStep, index: number) => boolean} */
  const isMove = ({ parent, ply }, index) =>
    Number.isInteger(parent) && parent >= 0 && parent <= index && areTexts(ply?.uci, ply?.san);
  return (
    areTexts(start.game, start.title, start.fen) &&
    tags.every(([name, value]) => areTexts(name, value)) &&
    (!terms || Array.isArray(terms.engine)) &&
    (!ending || areTexts(ending.result, ending.reason)) &&
    (!review || (review.accuracy && [review.scores, review.faults].every(Array.isArray))) &&
    root.parent === -1 &&
    rest.every(isMove) &&
    [root, ...rest].every(hasSoundNotes)
  );
}

const naming = new StoredItem("names", 1, {
  names: /** @type {Record<string, string | undefined>} */ ({}),
});

/** The names that games were given, by id. Kept apart, a new name changes no tab's game. */
export const names = () => naming.load().names;

/** One tab's hold on a stored game. */
export class Slot {
  constructor(id = newId()) {
    this.id = id;
    this.known = text(id);
  }

  /** @returns {Stored | null} null too for one that cannot be read, which stays as it is */
  load() {
    try {
      const stored = JSON.parse(this.known ?? "");
      if (stored.version === 1) upgrade(stored);
      return stored.version === VERSION && isWhole(stored) ? stored : null;
    } catch {
      return null;
    }
  }

  /**
   * If another tab has changed the game, this one goes on with a copy. Throws if storage is full.
   * @param {GameInfo} info
   * @param {StoredStep[]} steps
   */
  save(info, steps) {
    if (text(this.id) !== this.known) [this.id, this.known] = [newId(), null];
    const written = JSON.stringify({ version: VERSION, saved: Date.now(), ...info, steps });
    localStorage.setItem(PREFIX + this.id, written);
    this.known = written;
  }

  /** Whether the game is stored as this tab knows it. */
  get isCurrent() {
    return this.known !== null && text(this.id) === this.known;
  }

  /** How long the turn after so many plies has lasted. Kept apart, it changes no tab's game. */
  get turn() {
    return new StoredItem(`turn.${this.id}`, 1, { plies: -1, spent: 0 });
  }

  remove() {
    localStorage.removeItem(PREFIX + this.id);
    this.turn.remove();
    if (this.id in names()) this.rename("");
  }

  /** Tells whether the browser took the name. With "", the game has none. */
  rename(/** @type {string} */ name) {
    return naming.save({ names: { ...names(), [this.id]: name || undefined } });
  }
}

/** Every stored game, the latest first. */
export function storedGames() {
  const games = keys().flatMap((key) => {
    const slot = new Slot(key.slice(PREFIX.length));
    const stored = slot.load();
    return stored ? [{ slot, stored }] : [];
  });
  return games.sort((one, other) => other.stored.saved - one.stored.saved);
}

/**
 * @param {GameInfo} info
 * @param {Color} color
 */
export function playerName({ tags }, color) {
  const name = tags.find(([tag]) => tag.toLowerCase() === color)?.[1];
  if (name && name !== "?") return name;
  return color === "white" ? "White" : "Black";
}
