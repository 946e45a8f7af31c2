// Trying one side's mistakes again, one after another.

/** @import { View } from "../board/board.js" */
/** @import { Mistake, Option } from "../base/types.js" */
/** @import { Session } from "./session.js" */

import { capitalised, sleep } from "../base/dom.js";
import * as api from "../shared/api.js";
import { markOf } from "../shared/marks.js";
import { numbered } from "../shared/moves.js";
import { playMove, playSound } from "../shared/sounds.js";
import { Task } from "../shared/task.js";

/** How long a wrong move stays on the board. */
const WRONG_MS = 600;

export class Retry {
  index = 0;
  /** @type {"asked" | "judging" | "wrong" | "solved" | "shown"} */
  state = "asked";
  /** @type {Option | null} the move on the board, which is no part of the game */
  #tried = null;

  /**
   * @param {Session} session
   * @param {Mistake[]} faults
   * @param {AbortSignal} signal
   */
  constructor(session, faults, signal) {
    this.session = session;
    this.faults = faults;
    this.steps = session.root.line();
    this.judge = new Task((error) => {
      this.#set("asked", null);
      session.complain(error);
    }, signal);
  }

  get fault() {
    return this.faults[this.index];
  }

  /** The position before the mistake. */
  get step() {
    return this.steps[this.fault.ply];
  }

  get #mistake() {
    return this.steps[this.fault.ply + 1].facts.ply ?? this.fault.better[0];
  }

  get isOpen() {
    return this.state === "asked" || this.state === "wrong";
  }

  get hasNext() {
    return this.index + 1 < this.faults.length;
  }

  /** @param {number} index */
  ask(index) {
    this.judge.stop();
    [this.index, this.state, this.#tried] = [index, "asked", null];
    this.session.view.flipped = this.#mistake.color === "black";
    this.session.go(this.step);
  }

  /** Any move that the review would not have marked is right. */
  attempt(/** @type {Option} */ option) {
    playMove(option.ply);
    this.#set("judging", option);
    this.judge.follow({}, async (_, signal) => {
      const pause = sleep(WRONG_MS);
      const isRight = await this.#isRight(option.ply.uci, signal);
      if (!isRight) await pause;
      signal.throwIfAborted();
      playSound(isRight ? "right" : "wrong");
      this.#set(isRight ? "solved" : "wrong", isRight ? option : null);
    });
  }

  reveal() {
    this.judge.stop();
    const best = this.step.position?.moves.find(({ ply }) => ply.uci === this.fault.better[0].uci);
    this.#set("shown", best ?? null);
  }

  /** @returns {Partial<View>} */
  get view() {
    const plain = { labels: [], sketches: null };
    const [tried, men] = [this.#tried, this.step.position?.men];
    if (!tried) return { ...plain, arrows: [{ ...this.#mistake, kind: "red" }] };
    const position = { men: { ...men, ...tried.changes } };
    return { ...plain, position, last: tried.ply, player: null, arrows: [] };
  }

  /** @returns {[text: string, kind: string]} */
  get status() {
    const { fault, state } = this;
    const [best, side] = [fault.better[0], capitalised(this.#mistake.color)];
    const played = numbered(this.#mistake, true) + markOf(fault.mark).sign;
    const point = fault.point ? ` ${fault.point}` : "";
    if (state === "judging") return ["Checking your move", "thinking"];
    if (state === "wrong") return [`${side} can do better. Try another move.`, "notice"];
    if (state === "shown") return [`${best.san} was best.${point}`, ""];
    if (state === "asked") {
      const count = `${this.index + 1} of ${this.faults.length}`;
      return [`${played} was played. Find a better move for ${side} (${count}).`, ""];
    }
    const isBest = this.#tried?.ply.uci === best.uci;
    const praise = isBest ? `Yes, ${best.san} is best.` : `Good. The engine likes ${best.san}.`;
    return [praise + point, "ending"];
  }

  /**
   * @param {string} uci
   * @param {AbortSignal} signal
   */
  async #isRight(uci, signal) {
    if (uci === this.fault.better[0].uci || uci === this.#mistake.uci)
      return uci !== this.#mistake.uci;
    const line = this.session.lineTo(this.step);
    const ask = () => api.review({ ...line, moves: [...line.moves, uci] }, this.fault.ply, signal);
    return (await api.patiently(ask, signal)).faults.length === 0;
  }

  /**
   * @param {Retry["state"]} state
   * @param {Option | null} tried
   */
  #set(state, tried) {
    [this.state, this.#tried, this.session.notice] = [state, tried, ""];
    this.session.changed();
  }
}
