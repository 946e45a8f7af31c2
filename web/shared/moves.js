// The list of moves: the set-up, the main line in two columns, and variations as running text.

/** @import { Ending, Ply } from "../base/types.js" */
/** @import { Step } from "./tree.js" */

import { button, html, keepingFocus } from "../base/dom.js";
import { markOf, wordsOf } from "./marks.js";

/** Variations that lie deeper are not indented further, and stand in brackets. */
const MAX_INDENT = 6;

/**
 * A move as it stands in running text.
 * @param {Ply} ply
 * @param {boolean} isFirst
 */
export function numbered({ from, color, number, san }, isFirst) {
  if (from && color === "white") return `${number}. ${san}`;
  return from && isFirst ? `${number}… ${san}` : san;
}

/** A result as it stands in running text. @param {Ending} ending */
export const endingText = ({ result, reason }) => `${reason}, ${result}`;

export class MoveList {
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  /** @type {unknown[]} all that the list was built from */
  #sources = [];
  /** @type {HTMLElement | undefined} */
  #marked;
  /** @type {Ending | null} the game's, where the main line does not end with it */
  #elsewhere = null;

  /**
   * @param {HTMLElement} element
   * @param {(step: Step) => void} onPick
   */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    element.classList.add("moves");
    new ResizeObserver(() => this.#scroll()).observe(element);
  }

  /**
   * @param {Step} root
   * @param {Step} cursor
   * @param {Ending | null} ending of the main line
   * @param {Ending | null} played of the game, at the step that `isEnd`
   */
  show(root, cursor, ending = null, played = null) {
    this.#elsewhere = root.last().facts.isEnd ? null : played;
    const sources = root.all().flatMap((step) => {
      const { comment, preface, nags } = step.facts;
      return [step, step.next, comment, preface, nags, ending?.reason, this.#elsewhere];
    });
    const isStale = sources.some((source, index) => source !== this.#sources[index]);
    if (isStale || sources.length !== this.#sources.length) {
      keepingFocus(() => this.#build(root, ending));
    }
    this.#sources = sources;
    const current = this.#buttons.get(cursor);
    if (current === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#marked = current;
    this.#scroll();
  }

  /** Puts the move shown in the middle, and leaves the page where it is. */
  #scroll() {
    const [list, move] = [this.element, this.#marked].map((it) => it?.getBoundingClientRect());
    if (list && move)
      this.element.scrollTop += (move.top + move.bottom - list.top - list.bottom) / 2;
    else this.element.scrollTop = 0;
  }

  /**
   * @param {Step} root
   * @param {Ending | null} ending
   */
  #build(root, ending) {
    this.#buttons.clear();
    const blocks = this.#asides(root);
    let row;
    for (const step of root.line()) {
      const { ply, preface } = step.facts;
      if (!ply) continue;
      const before = comment("p", preface);
      blocks.push(...before);
      const isNewRow = ply.from && (ply.color === "white" || row?.className === "setup");
      if (!row || isNewRow || before.length > 0) blocks.push((row = startRow(ply)));
      row.append(this.#button(step, ply, ply.san));
      const asides = this.#asides(step);
      blocks.push(...asides);
      if (asides.length > 0) row = undefined;
    }
    blocks.push(...root.last().branches.map((branch) => this.#variation(branch, 1)));
    if (ending) {
      const result = html("b", {}, ending.result.replaceAll("1/2", "½"));
      blocks.push(html("p", { class: "result" }, result, ending.reason));
    }
    this.element.replaceChildren(...blocks);
  }

  /**
   * The comment on `step`, and the moves that were tried in its place.
   * @param {Step} step
   * @returns {HTMLElement[]}
   */
  #asides({ facts, parent }) {
    const others = (parent?.branches ?? []).map((branch) => this.#variation(branch, 1));
    return [...this.#after("p", facts), ...others];
  }

  /** @type {(tag: "p" | "span", facts: Step["facts"]) => HTMLElement[]} */
  #after(tag, facts) {
    const ending = facts.isEnd && this.#elsewhere ? endingText(this.#elsewhere) : "";
    return [...comment(tag, facts.comment), ...comment(tag, ending)];
  }

  /**
   * @param {Step} first
   * @param {number} depth
   * @returns {HTMLElement}
   */
  #variation(first, depth) {
    const block = html("div", { class: depth > MAX_INDENT ? "variation deep" : "variation" });
    let isFirst = true;
    for (const step of first.line()) {
      const { ply, preface } = step.facts;
      block.append(...comment("span", preface));
      if (ply) block.append(this.#button(step, ply, numbered(ply, isFirst)));
      const others = step === first ? [] : (step.parent?.branches ?? []);
      const inner = [...others, ...(step.next ? [] : step.branches)];
      const asides = this.#after("span", step.facts);
      asides.push(...inner.map((branch) => this.#variation(branch, depth + 1)));
      block.append(...asides);
      isFirst = asides.length > 0;
    }
    return block;
  }

  /**
   * @param {Step} step
   * @param {Ply} ply
   * @param {string} text
   */
  #button(step, ply, text) {
    const marks = (step.facts.nags ?? []).map(markOf);
    const attributes = {
      class: marks.find(({ kind }) => kind)?.kind ?? (ply.shape && "special"),
      "aria-label": [ply.spoken, ...marks.map(({ name }) => name.toLowerCase())].join(", "),
      tabindex: -1,
    };
    const signs = marks.map(({ sign, kind }) => (kind ? sign : ` ${sign}`)).join("");
    const element = button(attributes, () => this.onPick(step), text + signs);
    this.#buttons.set(step, element);
    return element;
  }
}

/** @type {(tag: "p" | "span", text: string | undefined) => HTMLElement[]} */
function comment(tag, text) {
  const words = wordsOf(text);
  return words ? [html(tag, { class: "comment" }, words)] : [];
}

/** @param {Ply} ply the first in the row */
function startRow({ from, number, color }) {
  if (!from) return html("div", { class: "setup" }, html("span", {}, "Set-up"));
  const gap = color === "black" && html("i", {}, "…");
  return html("div", { class: "row" }, html("span", {}, String(number)), gap);
}
