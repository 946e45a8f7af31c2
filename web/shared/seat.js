// A player's place beside the board: the name, the pieces still to place or in hand, and the clock.

/** @import { Color, Man } from "../base/types.js" */
/** @import { Board } from "../board/board.js" */

import { html, setText } from "../base/dom.js";
import { drawMan } from "../board/draw.js";

export const LOW_TIME_MS = 10_000;

export class Seat {
  #name = html("span", { class: "name" });
  #men = html("span", { class: "unplaced" });
  #clock = html("span", { class: "clock", role: "timer", hidden: true });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("seat");
    element.append(this.#name, this.#men, this.#clock);
  }

  /**
   * @param {Board} board
   * @param {{color: Color, name: string, isDue?: boolean, unplaced?: Man[]}} player
   */
  show(board, { color, name, isDue = false, unplaced = [] }) {
    const hand = board.hands[color].element;
    if (hand.parentElement !== this.element) {
      this.element.querySelector(".hand")?.remove();
      this.#men.after(hand);
    }
    this.element.classList.toggle("black", color === "black");
    this.element.classList.toggle("due", isDue);
    setText(this.#name, name);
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

/** @param {number} time in milliseconds */
export function clockText(time) {
  const [days, hours, minutes] = [86_400_000, 3_600_000, 60_000].map((it) => Math.floor(time / it));
  const pad = /** @param {number} count */ (count) => String(count % 60).padStart(2, "0");
  const seconds = pad(Math.floor(time / 1000));
  if (days > 0) return `${days} d ${hours % 24} h`;
  if (hours > 0) return `${hours}:${pad(minutes)}:${seconds}`;
  return `${minutes}:${seconds}${time < LOW_TIME_MS ? `.${Math.floor(time / 100) % 10}` : ""}`;
}
