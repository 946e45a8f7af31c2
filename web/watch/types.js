// What the server sends of a match. See docs/results.md for the routes.

/** @import { Color, Ending, Ply, Position } from "../base/types.js" */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {number | null} clock in milliseconds
 * @property {string | null} score as White sees it
 * @property {number | null} depth
 */

/**
 * @typedef {object} Live a game under way, or the last of its slot
 * @property {number} number
 * @property {Pick<Position, "men" | "check">} position
 * @property {Ply | null} last
 * @property {Color | null} due
 * @property {Side} white
 * @property {Side} black
 * @property {Ending | null} ending
 */

/** @typedef {{games: number, wins: number, draws: number, losses: number, points: number}} Counts */

/**
 * @typedef {Counts & {name: string, rating: number | null, margin: number | null,
 *   opponents: (Counts & {name: string})[]}} Player
 */

/**
 * @typedef {Counts & {pairs: number[] | null, elo: number | null, elo_margin: number | null,
 *   los: number | null}} Results
 */

/**
 * @typedef {object} Test
 * @property {number} elo0
 * @property {number} elo1
 * @property {number} llr
 * @property {number} lower
 * @property {number} upper
 * @property {"H0" | "H1" | null} accepted
 */

/** @typedef {Ending & {index: number, number: number, white: string, black: string}} Finished */

/**
 * @typedef {object} State
 * @property {string} event
 * @property {string} title of the game
 * @property {string[]} names
 * @property {number} planned
 * @property {number} played
 * @property {boolean} isOver
 * @property {number} slots
 * @property {(Live | null)[]} boards
 * @property {Results | null} results the first engine's, if there are two
 * @property {{players: Player[]}} ratings
 * @property {Test | null} test
 * @property {[number, number][]} path numbers of games, each with the LLR after it
 * @property {Finished[]} games the newest first
 */

export {};
