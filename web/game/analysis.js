// The engine's view of the position shown: the bar, the best lines and their arrows.

/** @import { Ply, Report } from "../shared/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Step } from "../shared/tree.js" */

import * as api from "../shared/api.js";
import { button, find, html, part, setText } from "../shared/dom.js";
import { Graph } from "./graph.js";
import { numbered } from "../shared/moves.js";
import { Task } from "../shared/task.js";

const LINES = 3;
/** Enough for every placement of a set-up. */
const SETUP_LINES = 16;
const TIME_MS = 60_000;
const REDRAW_MS = 80;

export class Analysis {
  /** @type {Report[]} by rank */
  #reports = [];
  /** @type {Step | null} */
  #step = null;
  #isDrawDue = false;
  #isStopped = false;

  /**
   * @param {Session} session
   * @param {import("../board/board.js").Board} board
   */
  constructor(session, board) {
    this.board = board;
    this.session = session;
    this.searcher = new Task((error) => session.complain(error));
    this.graph = new Graph(session);
  }

  update() {
    const { view, cursor } = this.session;
    if (this.#step !== cursor || !view.analysing) [this.#step, this.#reports] = [cursor, []];
    // A hidden tab leaves the processor, and the server's few searches, to the others.
    const isWanted = view.analysing && !document.hidden;
    this.searcher.follow(isWanted && cursor.position ? cursor : null, (step, signal) =>
      this.#search(step, signal),
    );
    this.graph.update(isWanted);
    this.#draw();
  }

  stop() {
    this.#isStopped = true;
    this.searcher.stop();
    this.graph.stop();
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #search(step, signal) {
    const wish = { lines: step.position?.unplaced.length ? SETUP_LINES : LINES, time: TIME_MS };
    const { score } = await api.search(this.session.lineTo(step), wish, signal, (report) => {
      // One toss of a coin says nothing of the other.
      if (step.position?.automatic === "coin") return;
      this.#reports[report.rank - 1] = report;
      if (report.rank === 1) step.score = report.score;
      this.#drawSoon();
    });
    step.score = score;
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    setTimeout(() => {
      this.#isDrawDue = false;
      if (!this.#isStopped) this.#draw();
    }, REDRAW_MS);
  }

  #draw() {
    const { view, cursor, hint } = this.session;
    const [best, score] = [this.#reports[0], view.analysing ? cursor.score : undefined];
    document.body.classList.toggle("analysing", view.analysing);
    find("analyse", HTMLInputElement).checked = view.analysing;
    setText("score", score?.text ?? "");
    setText("depth", best ? `Depth ${best.depth}` : "");
    part("depth").title = best ? `${best.nodes.toLocaleString()} nodes in ${best.time} ms` : "";
    if (score) part("bar").style.setProperty("--share", `${100 * score.share}%`);
    part("bar").classList.toggle("flipped", view.flipped);
    this.#drawLines();
    const arrows = best?.plies[0].from ? [{ ...best.plies[0], kind: "best" }] : [];
    const labels = this.#reports.flatMap(({ rank, score, plies: [{ from, to }] }) =>
      from ? [] : { square: to, text: score.text, kind: rank === 1 ? "rating best" : "rating" },
    );
    this.board.show({ arrows: hint ? [...arrows, { ...hint, kind: "hint" }] : arrows, labels });
    this.graph.draw();
  }

  /** The rows stay while their text changes, so that they keep the focus and take a click. */
  #drawLines() {
    const [list, reports] = [part("lines"), this.#reports];
    while (list.children.length > reports.length) list.lastChild?.remove();
    reports.forEach(({ score, plies }, rank) => {
      const play = () => this.#play(this.#reports[rank].plies[0]);
      const row =
        list.children[rank] ?? list.appendChild(button({}, play, html("b"), html("span")));
      row.children[0].textContent = score.text;
      row.children[0].className = score.share < 0.5 ? "black" : "white";
      row.children[1].textContent = plies.map((ply, at) => numbered(ply, at === 0)).join(" ");
    });
  }

  /** @param {Ply} ply */
  #play(ply) {
    if (this.session.mayMove) this.session.playPly(ply, "human");
  }
}
