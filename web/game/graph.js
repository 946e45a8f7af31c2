// The evaluation over the main line, from a review or else from short searches.

/** @import { Session } from "./session.js" */

import { find, part, svg } from "../base/dom.js";
import * as api from "../shared/api.js";
import { markOf } from "../shared/marks.js";
import { Task } from "../shared/task.js";
import { reviewOf } from "./review.js";

const TIME_MS = 80;

export class Graph {
  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.session = session;
    this.rater = new Task((error) => session.complain(error), signal);
    part("graph").onpointerdown = part("graph").onpointermove = (event) => this.#point(event);
  }

  /** @param {boolean} isWanted */
  update(isWanted) {
    const { session } = this;
    const unrated = session.root.line().find((step) => !step.score && step !== session.cursor);
    const step = isWanted && !reviewOf(session) ? unrated : null;
    this.rater.follow(step ?? null, async (step, signal) => {
      const ask = () => api.search(session.lineTo(step), { time: TIME_MS }, signal);
      const { score } = await api.patiently(ask, signal);
      step.score ??= score;
      this.draw(true);
      this.update(true);
    });
  }

  /** @param {boolean} isAnalysing */
  draw(isAnalysing) {
    const { root, cursor } = this.session;
    const [steps, review] = [root.line(), reviewOf(this.session)];
    part("graph").hidden = steps.length < 2 || !(isAnalysing || review);
    if (part("graph").hidden) return;
    const across = /** @param {number} index */ (index) => index / (steps.length - 1);
    const scores = review?.scores ?? steps.map(({ score }) => score);
    const points = scores.map((score, index) => score && [across(index), 1 - score.share]);
    const known = points.flatMap((point) => (point ? [point] : []));
    const dots = steps.flatMap(({ facts }, index) => {
      const kind = facts.nags?.map(markOf).find((mark) => mark.kind)?.kind;
      return kind && points[index]
        ? svg("path", { class: `dot ${kind}`, d: `M${points[index]}h0` })
        : [];
    });
    const here = across(cursor.path().findLastIndex((step, index) => step === steps[index]));
    const area = [[known[0]?.[0] ?? 0, 0.5], ...known, [known.at(-1)?.[0] ?? 0, 0.5]].join(" ");
    find("curve", SVGElement).replaceChildren(
      svg("polygon", { class: "white", points: area, "clip-path": "url(#upper)" }),
      svg("polygon", { class: "black", points: area, "clip-path": "url(#lower)" }),
      svg("path", { class: "level", d: "M0 .5H1" }),
      svg("polyline", { points: known.join(" ") }),
      svg("path", { class: "here", d: `M${here} 0V1` }),
      ...dots,
    );
  }

  /** @param {PointerEvent} event */
  #point({ buttons, clientX }) {
    const steps = this.session.root.line();
    const { left, width } = find("plot", SVGElement).getBoundingClientRect();
    const index = Math.round(((clientX - left) / width) * (steps.length - 1));
    if (buttons === 1) this.session.go(steps[index]);
  }
}
