// The choice of the piece that a pawn promotes to.

/** @import { Option } from "../base/types.js" */

import { html } from "../base/dom.js";
import { drawMan, pointOf } from "./draw.js";

export class Picker {
  dialog = html("dialog", { class: "picker", "aria-label": "Promote to" });
  /** @type {((option: Option | null) => void) | null} */
  #answer = null;
  /** @type {Option[]} */
  #options = [];
  /** The tap that opens the picker ends in a click, which must not pick from it. */
  #isPressed = false;

  constructor() {
    this.dialog.addEventListener("pointerdown", () => (this.#isPressed = true));
    this.dialog.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && !this.#isPressed) return;
      const index = this.#buttons.findIndex((it) => target instanceof Node && it.contains(target));
      this.#finish(this.#options[index] ?? null);
    });
    this.dialog.addEventListener("keydown", (event) => this.#key(event));
  }

  get #buttons() {
    return [...this.dialog.querySelectorAll("button")];
  }

  /**
   * @param {Option[]} options the weakest first
   * @param {boolean} flipped
   * @param {(option: Option | null) => void} answer given null if none is picked
   */
  ask(options, flipped, answer) {
    [this.#options, this.#answer, this.#isPressed] = [options.toReversed(), answer, false];
    const choices = this.#options.map(({ ply, changes }) => {
      const man = changes[ply.to];
      return html("button", { type: "button", "aria-label": man?.role }, man && drawMan(man));
    });
    const [x, y] = pointOf(options[0].ply.to, flipped);
    const column = html("div", { class: y > 0 && "upwards" }, ...choices);
    column.style.left = `${12.5 * x}%`;
    this.dialog.replaceChildren(column);
    this.dialog.show();
  }

  close() {
    this.#answer = null;
    this.dialog.close();
  }

  /** @param {Option | null} option */
  #finish(option) {
    const answer = this.#answer;
    this.close();
    answer?.(option);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const buttons = this.#buttons;
    const down = this.dialog.querySelector(".upwards") ? -1 : 1;
    const step = { ArrowDown: down, ArrowUp: -down, Tab: event.shiftKey ? -1 : 1 }[event.key];
    const at = buttons.findIndex((button) => button === document.activeElement);
    if (step) buttons.at((at + step) % buttons.length)?.focus();
    else if (event.key === "Escape") this.#finish(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
