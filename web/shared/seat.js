// A player's place beside the board: the name, the pieces taken, to place or in hand, and the clock.

/** @import { Color, Ending, Man } from "../base/types.js" */
/** @import { Board } from "../board/board.js" */

import { html, setText } from "../base/dom.js";
import { drawMan, nameOf } from "../board/draw.js";

export const LOW_TIME_MS = 10_000;

export class Seat {
  #name = html("span", { class: "name" });
  #taken = html("span", { class: "taken", role: "img" });
  #men = html("span", { class: "unplaced" });
  #clock = html("span", { class: "clock", role: "timer", hidden: true });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("seat");
    element.append(this.#name, this.#taken, this.#men, this.#clock);
  }

  /**
   * @param {Board} board
   * @param {{color: Color, name: string, isDue?: boolean, unplaced?: Man[], taken?: Man[]}} player
   */
  show(board, { color, name, isDue = false, unplaced = [], taken = [] }) {
    const hand = board.hands[color].element;
    if (hand.parentElement !== this.element) {
      this.element.querySelector(".hand")?.remove();
      this.#men.after(hand);
    }
    this.element.classList.toggle("black", color === "black");
    this.element.classList.toggle("due", isDue);
    setText(this.#name, name);
    const won = taken.filter((man) => man.color !== color);
    this.#taken.replaceChildren(...won.map((man) => drawMan(man)));
    this.#taken.hidden = won.length === 0;
    this.#taken.ariaLabel = `Ahead by: ${won.map(nameOf).join(", ")}`;
    this.#men.replaceChildren(
      ...unplaced.filter((man) => man.color === color).map((man) => drawMan(man)),
    );
  }

  /** @param {number | null | undefined} time in milliseconds, or none for no clock */
  showClock(time, isRunning = false) {
    this.#clock.hidden = typeof time !== "number";
    if (typeof time !== "number") return;
    setText(this.#clock, clockText(Math.max(0, time)));
    this.#clock.classList.toggle("running", isRunning);
    this.#clock.classList.toggle("low", time < LOW_TIME_MS);
  }
}

/**
 * The class of the status that tells `ending` to the player of `side`, or to a watcher.
 * @type {(ending: Ending, side: Color | null) => string}
 */
export function kindOfEnding({ result }, side) {
  const winner = { "1-0": "white", "0-1": "black" }[result];
  return side && winner ? `ending ${winner === side ? "won" : "lost"}` : "ending";
}

/** @param {number} time in milliseconds */
export function clockText(time) {
  const [days, hours, minutes] = [86_400_000, 3_600_000, 60_000].map((it) => Math.floor(time / it));
  const pad = /** @param {number} count */ (count) => String(count % 60).padStart(2, "0");
  const seconds = pad(Math.floor(time / 1000));
  if (days > 0) return `${days} d ${hours % 24} h`;
  if (hours > 0) return `${hours}:${pad(minutes)}:${seconds}`;
  return `${minutes}:${seconds}${time < LOW_TIME_MS ? `.${Math.floor(time / 100) % 10}` : ""}`;
}
