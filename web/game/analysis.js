// The engine's view of the position shown: the bar, the best lines and their arrows.

/** @import { Arrow, Label } from "../board/board.js" */
/** @import { Ply, Report } from "../base/types.js" */
/** @import { Step } from "../shared/tree.js" */
/** @import { Session } from "./session.js" */

import { find, part, setText } from "../base/dom.js";
import * as api from "../shared/api.js";
import { Task } from "../shared/task.js";
import { Graph } from "./graph.js";
import { Lines } from "./lines.js";

const LINES = 3;
/** Enough for every placement of a set-up. */
const SETUP_LINES = 16;
const TIME_MS = 60_000;
const REDRAW_MS = 100;

export class Analysis {
  /** @type {Report[]} of one depth, the best first */
  #reports = [];
  /** @type {Step | null} */
  #step = null;
  #isDrawDue = false;
  #isOn = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {() => void} onAdvice called when `advice` has changed
   */
  constructor(session, signal, onAdvice) {
    this.session = session;
    this.signal = signal;
    this.onAdvice = onAdvice;
    this.searcher = new Task((error) => session.complain(error), signal);
    this.graph = new Graph(session, signal);
    this.lines = new Lines((plies) => this.#play(plies), signal);
  }

  /**
   * @param {boolean} isOn
   * @param {boolean} mayRun whether the processor is free for it
   */
  update(isOn, mayRun) {
    const { cursor } = this.session;
    if (this.#step !== cursor || isOn !== this.#isOn) [this.#step, this.#reports] = [cursor, []];
    this.#isOn = isOn;
    this.searcher.follow(isOn && mayRun && cursor.position ? cursor : null, (step, signal) =>
      api.patiently(() => this.#search(step, signal), signal),
    );
    this.graph.update(isOn && mayRun);
    this.#draw();
  }

  /**
   * An arrow for the best move, and in a set-up the score of each placement.
   * @returns {{arrows: Arrow[], labels: Label[]}}
   */
  get advice() {
    const reports = this.#step === this.session.cursor ? this.#reports : [];
    const best = reports[0]?.plies[0];
    return {
      arrows: best?.from ? [{ ...best, kind: "best" }] : [],
      labels: reports.flatMap(({ score, plies: [{ from, to }] }, index) =>
        from ? [] : { square: to, text: score.text, kind: index === 0 ? "rating best" : "rating" },
      ),
    };
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #search(step, signal) {
    const { unplaced = [], moves = [], automatic } = step.position ?? {};
    const lines = Math.min(moves.length || 1, unplaced.length > 0 ? SETUP_LINES : LINES);
    /** @type {Report[]} */
    const batch = [];
    /** Scores of two depths do not compare, so a depth is shown only when it is complete. */
    const onReport = (/** @type {Report} */ report) => {
      batch[report.rank - 1] = report;
      // One toss of a coin says nothing of the other.
      if (report.rank < lines || automatic === "coin") return;
      this.#reports = batch.filter(Boolean).sort((one, other) => other.value - one.value);
      step.score = this.#reports[0].score;
      this.#drawSoon();
    };
    const limits = { lines, time: TIME_MS };
    const { score } = await api.search(this.session.lineTo(step), limits, signal, onReport);
    step.score ??= score;
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    setTimeout(() => {
      this.#isDrawDue = false;
      if (this.signal.aborted) return;
      this.#draw();
      this.onAdvice();
    }, REDRAW_MS);
  }

  #draw() {
    const { view, cursor } = this.session;
    const [best, score] = [this.#reports[0], this.#isOn ? cursor.score : undefined];
    document.body.classList.toggle("analysing", this.#isOn);
    find("analyse", HTMLInputElement).checked = this.#isOn;
    setText("score", score?.text ?? "");
    setText("depth", best ? `Depth ${best.depth}` : "");
    part("depth").title = best ? `${best.nodes.toLocaleString()} nodes in ${best.time} ms` : "";
    if (score) part("bar").style.setProperty("--share", `${100 * score.share}%`);
    part("bar").classList.toggle("flipped", view.flipped);
    this.lines.show(this.#reports);
    this.graph.draw(this.#isOn);
  }

  /** In a game, only the first of `plies` is the person's to play. */
  #play(/** @type {Ply[]} */ plies) {
    const { session } = this;
    if (!session.mayMove || this.#step !== session.cursor) return;
    if (session.live || plies.length === 1) return session.playPly(plies[0], "human");
    const last = session.extend(session.cursor, plies);
    session.save();
    session.go(last);
  }
}
