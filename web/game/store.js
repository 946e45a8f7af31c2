// The browser keeps each game under a key of its own, so that tabs never write over each other.

/** @import { Color, Ending, Start } from "../shared/types.js" */
/** @import { StoredStep } from "../shared/tree.js" */

const VERSION = 1;
const PREFIX = "steeplechase.game.";

/**
 * @typedef {object} Terms how a game is played
 * @property {Color[]} engine the sides that the engine plays
 * @property {number} level
 * @property {{time: number, increment: number} | null} clock in milliseconds
 */

/**
 * @typedef {object} Sheet all of a game but its moves
 * @property {Start} start
 * @property {Terms | null} terms null on an analysis board
 * @property {[string, string][]} tags
 * @property {Ending | null} ending of the main line
 */

/** @typedef {Sheet & {version: number, saved: number, steps: StoredStep[]}} Stored */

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

const newId = () => crypto.randomUUID().slice(0, 8);

/** One tab's hold on a stored game. */
export class Slot {
  constructor(id = newId()) {
    this.id = id;
    this.known = text(id);
  }

  /** @returns {Stored | null} */
  load() {
    try {
      const stored = JSON.parse(this.known ?? "");
      const isWhole = stored.start.title && stored.tags.map && stored.steps[0];
      return stored.version === VERSION && isWhole ? stored : null;
    } catch {
      return null;
    }
  }

  /**
   * If another tab has changed the game, this one goes on with a copy. Throws if storage is full.
   * @param {Sheet} sheet
   * @param {StoredStep[]} steps
   */
  save(sheet, steps) {
    if (text(this.id) !== this.known) [this.id, this.known] = [newId(), null];
    const written = JSON.stringify({ version: VERSION, saved: Date.now(), ...sheet, steps });
    localStorage.setItem(PREFIX + this.id, written);
    this.known = written;
  }

  remove() {
    localStorage.removeItem(PREFIX + this.id);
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
 * @param {Sheet} sheet
 * @param {Color} color
 */
export function playerName({ tags }, color) {
  const name = tags.find(([tag]) => tag.toLowerCase() === color)?.[1];
  if (name && name !== "?") return name;
  return color === "white" ? "White" : "Black";
}
