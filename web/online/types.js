// What the online site sends and takes. See docs/serve.md for the routes. Times are in milliseconds.

/** @import { Color, Ending, Ply, Position } from "../base/types.js" */

/** @typedef {{seconds: number, increment: number} | {days: number}} Pace */

/**
 * @typedef {object} Terms
 * @property {Pace} pace
 * @property {Color | null} side the challenger's, or null to draw lots
 * @property {number | null} level the engine's, if it is the opponent
 * @property {boolean} isRated
 * @property {boolean} isListed whether the lobby shows it
 */

/** @typedef {{points: number, isProvisional: boolean}} Rating */

/**
 * @typedef {object} Player
 * @property {string | null} name null for a guest, or an account that is closed
 * @property {Rating | null} rating from before a rated game
 * @property {number | null} gain what a finished game did to it
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {number} date in seconds since 1970
 * @property {Terms} terms
 * @property {boolean} isOpen whether it is still a challenge
 * @property {Record<Color, Player | null>} players null for the engine, or an open side
 * @property {Ending | null} ending
 */

/** @typedef {"draw" | "take-back" | "rematch"} Kind what can be offered */

/**
 * @typedef {object} Status
 * @property {number} turn which each action must name
 * @property {Record<Color, number>} clocks
 * @property {Color | null} running
 * @property {number | null} freeTime what is left for a ply that is off the clock
 * @property {Record<Color, boolean>} isHere
 * @property {Record<Color, number | null>} claimIn until the game can be claimed from that side
 * @property {boolean} mayAbort
 * @property {{by: Color, kind: Kind} | null} offer
 * @property {string | null} rematch the id of the game that followed
 */

/**
 * @typedef {object} Change sent only when the position has changed
 * @property {string} fen the start
 * @property {number} kept how many of the plies known so far still stand
 * @property {Ply[]} plies those after them
 * @property {Ply[]} coin its faces, if it has just been tossed
 * @property {Position} position
 */

/** @typedef {Summary & Status & Partial<Change>} State */

/**
 * @typedef {(State & {type: "game"}) | {type: "you", side: Color | null}
 *   | {type: "refusal", error: string} | {type: "pulse"}} Incoming
 */

/**
 * @typedef {{type: "move", text: string} | {type: "offer" | "accept" | "decline", kind: Kind}
 *   | {type: "resign" | "abort" | "claim"}} Action sent with the `turn` that it is meant for
 */

/**
 * @typedef {object} Lobby
 * @property {string | null} name the visitor's, if they are signed in
 * @property {(Summary & {side: Color, dueIn: number | null})[]} own unfinished; due, if it is their move
 * @property {Summary[]} challenges
 * @property {Summary[]} playing
 */

/** @typedef {{name: string, game: string, title: string, rating: Rating, games: number}} Standing */
/** @typedef {{ratings: Standing[], games: (Summary & {side: Color})[], next: number | null}} History */

export {};
