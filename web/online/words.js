// Players, terms and refusals in words.

/** @import { Color } from "../base/types.js" */
/** @import { Pace, Rating, Summary } from "./types.js" */

import { capitalised, counted, messageOf } from "../base/dom.js";
import { clockName } from "../shared/clocks.js";

/** @param {Pace} pace */
export function paceText(pace) {
  return "days" in pace ? `${counted(pace.days, "day")} for each move` : clockName(pace);
}

/** @param {Summary} game */
export const termsText = ({ terms }) =>
  `${paceText(terms.pace)} · ${terms.isRated ? "rated" : "casual"}`;

/** @param {Rating} rating */
export const ratingText = ({ points, isProvisional }) => `${points}${isProvisional ? "?" : ""}`;

/**
 * @param {Summary} game
 * @param {Color} side
 */
export function playerText({ players, terms }, side) {
  const player = players[side];
  if (!player) return terms.level === null ? "Open seat" : `Steeplechase level ${terms.level}`;
  const { name, rating, gain } = player;
  const change = gain === null ? "" : ` ${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;
  return `${name ?? "Anonymous"}${rating ? ` (${ratingText(rating)}${change})` : ""}`;
}

/** @type {(game: Summary) => Color} */
export const challengerOf = ({ players }) => (players.white ? "white" : "black");

/** The side that whoever accepts will get. @param {Summary} game */
export const openSideText = ({ terms }) =>
  terms.side ? `you play ${terms.side === "white" ? "Black" : "White"}` : "colours by lot";

/** @param {unknown} error */
export const sentence = (error) => capitalised(messageOf(error)).replace(/\.?$/, ".");
