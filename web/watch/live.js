// One game under way: its board between the two engines, with their clocks and scores.

/** @import { LiveGame } from "./types.js" */

import { COLORS } from "../base/color.js";
import { html, setText } from "../base/dom.js";
import { Board } from "../board/board.js";
import { Seat } from "../shared/seat.js";


export class LiveBoard {
  element = html("article", { class: "live" });
  #board = new Board(html("div"));
  #seats = { white: new Seat(html("div")), black: new Seat(html("div")) };
  #scores = { white: html("span", { class: "score" }), black: html("span", { class: "score" }) };
  #caption = html("p", { class: "caption quiet" });
  /** @type {LiveGame | null} */
  #live = null;
  #received = 0;

  constructor() {
    const { white, black } = this.#seats;
    for (const color of COLORS) this.#seats[color].element.lastChild?.before(this.#scores[color]);
    this.element.append(black.element, this.#board.element, white.element, this.#caption);
  }

  /** @param {LiveGame | null} live */
  show(live) {
    const before = this.#live;
    [this.#live, this.#received] = [live, performance.now()];
    this.element.hidden = !live;
    if (!live) return;
    const { number, position, last, ending } = live;
    if (JSON.stringify([position, last]) !== JSON.stringify([before?.position, before?.last])) {
      this.#board.show({ position, last });
    }
    for (const color of COLORS) {
      const { name, score, depth } = live[color];
      this.#seats[color].show(this.#board, { color, name, isDue: live.due === color });
      setText(this.#scores[color], score ? `${score}/${depth}` : "");
    }
    const move = last && `${last.number}${last.color === "white" ? "." : "…"} ${last.san}`;
    const news = ending ? `${ending.result}, ${ending.reason}` : move;
    setText(this.#caption, news ? `Game ${number}: ${news}` : `Game ${number}`);
    this.tick();
  }

  /** Runs the clock on between two answers. */
  tick() {
    for (const color of COLORS) {
      const [clock, isRunning] = [this.#live?.[color].clock, this.#live?.due === color];
      const spent = isRunning ? performance.now() - this.#received : 0;
      this.#seats[color].showClock(typeof clock === "number" ? clock - spent : null, isRunning);
    }
  }

  /** Stops the clocks where they were last known to stand. */
  freeze() {
    this.show(this.#live && { ...this.#live, due: null });
  }
}
