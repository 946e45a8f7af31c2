// A position in which given moves are to be found: a step of a lesson, or a puzzle.

/** @import { Way } from "../board/draw.js" */
/** @import { Line, Option, Position } from "../base/types.js" */

import { find, messageOf, part, sleep } from "../base/dom.js";
import { Board } from "../board/board.js";
import * as api from "./api.js";
import { PAUSE_MS, automaticPly } from "./automatic.js";
import { playMove, playSound } from "./sounds.js";
import { Task } from "./task.js";
import { attachTyping } from "./typing.js";

/**
 * @typedef {object} Setting
 * @property {Line} line up to the position
 * @property {string[]} script the solver's moves, each with its reply, in coordinates. `a|b` takes
 *   either, and `*` any.
 * @property {boolean} [isSolo] whether the solver moves for both sides
 * @property {Way} [last] the move that led here
 */

/** @typedef {"asked" | "right" | "wrong" | "done" | "refused"} Outcome */

export class Exercise {
  /** @type {Setting} with the moves so far in its line, and those still to come in its script */
  setting = { line: { game: "", moves: [] }, script: [] };
  /** @type {Position | undefined} */
  position;

  /** @param {(outcome: Outcome, reason: string) => void} report */
  constructor(report) {
    this.report = report;
    const onRefusal = (/** @type {unknown} */ cause) =>
      cause && report("refused", messageOf(cause));
    this.task = new Task(onRefusal);
    this.board = new Board(part("board"), { onMove: (option) => this.attempt(option), onRefusal });
    attachTyping(find("typed", HTMLInputElement), this.board, {
      line: () => this.setting.line,
      onRefusal,
    });
  }

  /** @param {Setting} setting */
  start(setting) {
    this.setting = setting;
    this.board.cancel();
    this.#run(async (signal) => {
      const { turn } = await this.#load(signal);
      const flipped = turn === "black" && !setting.isSolo;
      this.board.show({ last: setting.last ?? null, flipped });
      this.#ask("asked");
    });
  }

  /** The move that is due, while one is. */
  get expected() {
    return this.board.open?.moves?.find((option) => this.#fits(option));
  }

  /** A mate is never wrong. */
  attempt(/** @type {Option} */ option) {
    const [isMate, { last }] = [option.ply.san.endsWith("#"), this.board.view];
    this.#run(async (signal) => {
      if (!this.#fits(option) && !isMate) {
        this.#draw(option);
        await sleep(PAUSE_MS);
        signal.throwIfAborted();
        playSound("wrong");
        this.board.show({ last });
        return this.#ask("wrong");
      }
      await this.#play(option, signal);
      const script = (this.setting.script = isMate ? [] : this.setting.script.slice(1));
      if (script.length > 0 && !this.setting.isSolo) {
        await sleep(PAUSE_MS);
        signal.throwIfAborted();
        await this.#play(
          this.position?.moves.find((reply) => this.#fits(reply)),
          signal,
        );
        script.shift();
      }
      if (script.length > 0) return this.#ask("right");
      this.finish();
    });
  }

  finish() {
    this.board.show({ player: null, arrows: [] });
    playSound("right");
    this.report("done", "");
  }

  /** @param {Option} option */
  #fits({ ply }) {
    const due = this.setting.script[0]?.split("|") ?? [];
    return due.includes("*") || due.includes(ply.uci);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #run(work) {
    this.board.show({ player: null, arrows: [] });
    this.task.follow(work, (_, signal) => work(signal));
  }

  /** @param {Outcome} outcome */
  #ask(outcome) {
    this.board.show({ position: this.position, player: "both" });
    this.report(outcome, "");
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const ask = () => api.position(this.setting.line, signal);
    const position = await api.patiently(ask, signal, () => this.report("refused", api.WAITING));
    this.board.show({ position });
    return (this.position = position);
  }

  /** @param {Option} option */
  #draw({ ply, changes }) {
    this.board.show({ position: { men: { ...this.position?.men, ...changes } }, last: ply });
    this.board.announce(ply.spoken);
    playMove(ply);
  }

  /**
   * Plays a move, and any plies after it that nobody chooses.
   * @param {Option | undefined} option
   * @param {AbortSignal} signal
   */
  async #play(option, signal) {
    if (!option) throw new Error("The exercise has a move that is not legal.");
    const line = { ...this.setting.line, moves: [...this.setting.line.moves, option.ply.uci] };
    this.setting.line = line;
    this.#draw(option);
    const position = await this.#load(signal);
    if (position.automatic) await this.#play(await automaticPly(line, position, signal), signal);
  }
}
