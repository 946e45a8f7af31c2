// The evaluation over the main line, filled in by short searches.

/** @import { Session } from "./session.js" */

import * as api from "../shared/api.js";
import { find, part, svg } from "../shared/dom.js";
import { Task } from "../shared/task.js";

const TIME_MS = 80;

export class Graph {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.rater = new Task((error) => session.complain(error));
    part("graph").onpointerdown = part("graph").onpointermove = (event) => this.#point(event);
  }

  /** @param {boolean} isWanted */
  update(isWanted) {
    const { session } = this;
    const unrated = session.root.line().find((step) => !step.score && step !== session.cursor);
    this.rater.follow((isWanted && unrated) || null, async (step, signal) => {
      const { score } = await api.search(session.lineTo(step), { time: TIME_MS }, signal);
      step.score ??= score;
      this.draw();
      this.update(true);
    });
  }

  stop() {
    this.rater.stop();
  }

  draw() {
    const { root, cursor, view } = this.session;
    const steps = root.line();
    part("graph").hidden = !view.analysing;
    if (!view.analysing) return;
    const across = /** @param {number} index */ (index) => index / Math.max(1, steps.length - 1);
    const points = steps.flatMap(({ score }, index) =>
      score ? [[across(index), 1 - score.share]] : [],
    );
    const here = across(
      steps.indexOf(cursor.path().findLast((step) => steps.includes(step)) ?? root),
    );
    const area = [[0, 0.5], ...points, [points.at(-1)?.[0] ?? 0, 0.5]].join(" ");
    find("curve", SVGElement).replaceChildren(
      svg("polygon", { class: "white", points: area, "clip-path": "url(#upper)" }),
      svg("polygon", { class: "black", points: area, "clip-path": "url(#lower)" }),
      svg("path", { class: "level", d: "M0 .5H1" }),
      svg("polyline", { points: points.join(" ") }),
      svg("path", { class: "here", d: `M${here} 0V1` }),
    );
  }

  /** @param {PointerEvent} event */
  #point({ buttons, clientX }) {
    const [steps, { left, width }] = [
      this.session.root.line(),
      part("graph").getBoundingClientRect(),
    ];
    if (buttons === 1)
      this.session.go(steps[Math.round(((clientX - left) / width) * (steps.length - 1))]);
  }
}
