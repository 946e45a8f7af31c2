// The list of moves: the set-up, the main line in two columns, and variations as running text.

/** @import { Ply } from "./types.js" */
/** @import { Session } from "./session.js" */
/** @import { Step } from "./tree.js" */

import { button, html, part } from "./dom.js";

/**
 * A move as it stands in running text.
 * @param {Ply} ply
 * @param {boolean} isFirst
 */
export function numbered({ from, color, number, san }, isFirst) {
  if (from && color === "white") return `${number}. ${san}`;
  return from && isFirst ? `${number}… ${san}` : san;
}

export class MoveList {
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  /** @type {unknown[]} all that the list was built from */
  #sources = [];
  /** @type {HTMLElement | undefined} */
  #marked;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  show() {
    const { root, sheet, cursor } = this.session;
    const sources = [sheet.ending, root.last(), ...root.all()];
    const isStale = sources.some((source, index) => source !== this.#sources[index]);
    if (isStale || sources.length !== this.#sources.length) this.#build();
    this.#sources = sources;
    const [list, current] = [part("moves"), this.#buttons.get(cursor)];
    if (current === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#marked = current;
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  #build() {
    const { root, sheet } = this.session;
    const [blocks, steps] = [this.#asides(root), root.line()];
    let row;
    this.#buttons.clear();
    for (const step of steps) {
      const { ply } = step.facts;
      if (!ply) continue;
      if (!row || (ply.from && (ply.color === "white" || row.className === "setup"))) {
        row = startRow(ply);
        blocks.push(row);
      }
      row.append(this.#button(step, ply, ply.san));
      const asides = this.#asides(step);
      blocks.push(...asides);
      if (asides.length > 0) row = undefined;
    }
    blocks.push(...root.last().branches.map((branch) => this.#variation(branch)));
    if (sheet.ending) {
      const result = html("b", {}, sheet.ending.result.replaceAll("1/2", "½"));
      blocks.push(html("p", { class: "result" }, result, sheet.ending.reason));
    }
    part("moves").replaceChildren(...blocks);
  }

  /**
   * The comment on `step`, and the moves that were tried in its place.
   * @param {Step} step
   * @returns {HTMLElement[]}
   */
  #asides({ facts, parent }) {
    const comments = facts.comment ? [html("p", { class: "comment" }, facts.comment)] : [];
    return [...comments, ...(parent?.branches ?? []).map((branch) => this.#variation(branch))];
  }

  /**
   * @param {Step} first
   * @returns {HTMLElement}
   */
  #variation(first) {
    const block = html("div", { class: "variation" });
    let isFirst = true;
    for (const step of first.line()) {
      const { ply } = step.facts;
      if (ply) block.append(this.#button(step, ply, numbered(ply, isFirst)));
      const others = step === first ? [] : (step.parent?.branches ?? []);
      const inner = [...others, ...(step.next ? [] : step.branches)];
      block.append(...inner.map((branch) => this.#variation(branch)));
      isFirst = inner.length > 0;
    }
    return block;
  }

  /**
   * @param {Step} step
   * @param {Ply} ply
   * @param {string} text
   */
  #button(step, ply, text) {
    const attributes = { class: ply.shape && "special", "aria-label": ply.spoken, tabindex: -1 };
    const element = button(attributes, () => this.session.go(step), text);
    this.#buttons.set(step, element);
    return element;
  }
}

/** @param {Ply} ply the first in the row */
function startRow({ from, number, color }) {
  if (!from) return html("div", { class: "setup" }, html("span", {}, "Set-up"));
  const gap = color === "black" && html("i", {}, "…");
  return html("div", { class: "row" }, html("span", {}, String(number)), gap);
}
