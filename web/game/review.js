// The review of the main line: its marks and better lines go into the game, its figures on a card.

/** @import { Color, Mistake, Review } from "../base/types.js" */
/** @import { Session } from "./session.js" */

import { COLORS } from "../base/color.js";
import { button, html, keepingFocus, part } from "../base/dom.js";
import * as api from "../shared/api.js";
import { markOf, wordsOf } from "../shared/marks.js";
import { Task } from "../shared/task.js";
import { playerName } from "./store.js";

const VERDICTS = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

/** The stored review, if it is of the main line as that now stands. */
export function reviewOf(/** @type {Session} */ { info: { review }, root }) {
  return review && review.moves === root.last().moves().join(" ") ? review : null;
}

export class Reviewer {
  /** @type {number | null} the share that is done, while it runs */
  progress = null;
  /** @type {unknown} */
  #shown;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {(faults: Mistake[]) => void} onRetry
   */
  constructor(session, signal, onRetry) {
    this.session = session;
    this.onRetry = onRetry;
    this.task = new Task((error) => {
      this.stop();
      session.complain(error);
    }, signal);
  }

  get mayStart() {
    const { live, root } = this.session;
    const hasMoves = Boolean(root.last().facts.ply?.from);
    return !live && hasMoves && this.progress === null && !reviewOf(this.session);
  }

  start() {
    if (!this.mayStart) return;
    const { session } = this;
    [this.progress, session.notice] = [0, ""];
    session.changed();
    this.task.follow(session.root.last(), async (tip, signal) => {
      const line = session.lineTo(tip);
      const ask = () =>
        api.review(line, 0, signal, ({ done, total }) => {
          this.progress = done / total;
          session.changed();
        });
      const review = await api.patiently(ask, signal);
      if (session.root.last() === tip && !session.live) this.#keep(review, line.moves);
      this.stop();
      keepingFocus(() => this.show());
      // In a narrow window the figures stand below the board.
      part("summary").scrollIntoView({ block: "nearest" });
    });
  }

  stop() {
    this.task.stop();
    this.progress = null;
    this.session.changed();
  }

  /**
   * What a person wrote or marked stays as it is.
   * @param {Review} review
   * @param {string[]} moves
   */
  #keep(review, moves) {
    const { session } = this;
    const steps = session.root.line();
    for (const { ply, mark, better, comment } of review.faults) {
      const { facts } = steps[ply + 1];
      const isMarked = facts.nags?.some((nag) => markOf(nag).kind);
      if (!isMarked) facts.nags = [mark, ...(facts.nags ?? [])];
      if (!facts.comment?.includes(wordsOf(comment))) {
        facts.comment = `${facts.comment ?? ""} ${comment}`.trim();
      }
      session.extend(steps[ply], better);
    }
    session.info.review = { ...review, moves: moves.join(" ") };
    session.save();
  }

  show() {
    const review = reviewOf(this.session);
    part("reviewing").hidden = this.progress === null;
    part("progress").setAttribute("value", String(this.progress ?? 0));
    if (review === this.#shown) return;
    this.#shown = review;
    const cards = review ? COLORS.map((color) => this.#summary(review, color)) : [];
    keepingFocus(() => part("summary").replaceChildren(...cards));
  }

  /**
   * @param {Review} review
   * @param {Color} color
   */
  #summary({ faults, accuracy }, color) {
    const { root, info } = this.session;
    const own = faults.filter(({ ply }) => root.line()[ply + 1].facts.ply?.color === color);
    const counts = VERDICTS.map(([kind, plural]) => {
      const some = own.filter(({ verdict }) => verdict === kind);
      const attributes = { class: `count ${kind}`, "aria-disabled": some.length === 0 };
      const words = [html("b", {}, String(some.length)), ` ${some.length === 1 ? kind : plural}`];
      return button(attributes, () => this.#goToNext(some), ...words);
    });
    const [name, percent] = [playerName(info, color), accuracy[color]];
    const retry = () => this.onRetry(own);
    return html(
      "div",
      { class: `side ${color}`, role: "group", "aria-label": `Review of ${color}` },
      html("p", { class: `seat ${color}` }, html("span", { class: "name" }, name)),
      html(
        "p",
        { class: "accuracy" },
        html("b", {}, `${percent?.toFixed(0) ?? "–"}%`),
        " accuracy",
      ),
      ...counts,
      own.length > 0 && button({ class: "again" }, retry, "Try again"),
    );
  }

  /** @param {Mistake[]} faults */
  #goToNext(faults) {
    const { root, cursor } = this.session;
    const next = faults.find(({ ply }) => ply >= cursor.moves().length) ?? faults[0];
    this.session.go(root.line()[next.ply + 1]);
  }
}
