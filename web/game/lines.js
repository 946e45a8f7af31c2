// The engine's best lines, each written out whole. A click on a move plays the line up to it.

/** @import { Ply, Report } from "../base/types.js" */

import { html, keepingFocus, part, setText } from "../base/dom.js";
import { numbered } from "../shared/moves.js";

export class Lines {
  element = part("lines");
  /** @type {Report[]} */
  #reports = [];
  #isPressed = false;

  /**
   * @param {(plies: Ply[]) => void} onPick
   * @param {AbortSignal} signal
   */
  constructor(onPick, signal) {
    this.element.style.minHeight = "";
    /** @param {MouseEvent} event */
    const pick = ({ target }) => {
      const row = target instanceof Element && target.closest("button");
      if (!row) return;
      const { plies } = this.#reports[[...this.element.children].indexOf(row)];
      onPick(plies.slice(0, Math.max(0, [...row.children[1].children].indexOf(target)) + 1));
    };
    this.element.addEventListener("click", pick, { signal });
    // What is under a finger does not change before it is lifted.
    this.element.addEventListener("pointerdown", () => (this.#isPressed = true), { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, () => (this.#isPressed = false), { signal });
    }
    window.addEventListener("resize", () => (this.element.style.minHeight = ""), { signal });
  }

  /** The rows stay while their text changes, so that they keep the focus. */
  show(/** @type {Report[]} */ reports) {
    if (this.#isPressed || reports === this.#reports) return;
    const list = this.element;
    // The list only grows, so that what stands below it does not jump about.
    list.style.minHeight = `${list.offsetHeight}px`;
    this.#reports = reports;
    keepingFocus(() => {
      while (list.children.length > reports.length) list.lastChild?.remove();
    });
    reports.forEach(({ score, plies }, rank) => {
      const row =
        list.children[rank] ?? list.appendChild(html("button", {}, html("b"), html("span")));
      const moves = plies.flatMap((ply, at) => [html("span", {}, numbered(ply, at === 0)), " "]);
      setText(row.children[0], score.text);
      row.children[0].className = score.text.includes("-") ? "black" : "white";
      row.children[1].replaceChildren(...moves.slice(0, -1));
    });
  }
}
