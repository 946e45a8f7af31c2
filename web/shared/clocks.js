// The clocks that a new game may have.

import { html } from "../base/dom.js";

/** @typedef {{seconds: number, increment: number}} Clock both in seconds */

/** Minutes, and seconds added for each move. */
const CLOCKS = ["1+0", "2+1", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20"];

/** @param {string} value of one of `clockOptions` @returns {Clock} */
function clockOf(value) {
  const [minutes, increment] = value.split("+").map(Number);
  return { seconds: 60 * minutes, increment };
}

/** The clock that an option stands for, if it is one of `clockOptions`. @param {string} value */
export const readClock = (value) => (CLOCKS.includes(value) ? clockOf(value) : null);

/** @param {Clock} clock */
export function clockName({ seconds, increment }) {
  const time = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
  return increment ? `${time} + ${increment} s` : time;
}

export const clockOptions = () =>
  CLOCKS.map((value) => html("option", { value }, clockName(clockOf(value))));
