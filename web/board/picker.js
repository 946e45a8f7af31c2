// The choice among moves between the same squares: whether to promote and to what, or what to gate.

/** @import { Option } from "../base/types.js" */
/** @import { Geometry } from "./geometry.js" */

import { capitalised, html } from "../base/dom.js";
import { drawMan } from "./draw.js";
import { pointOf } from "./geometry.js";

export class Picker {
  dialog = html("dialog", { class: "picker", "aria-label": "Choose the move" });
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
   * @param {Option[]} options the most likely last
   * @param {Geometry} geometry
   * @param {(option: Option | null) => void} answer given null if none is picked
   */
  ask(options, geometry, answer) {
    [this.#options, this.#answer, this.#isPressed] = [options.toReversed(), answer, false];
    const choices = this.#options.map(({ choice, ply }) => {
      const { man, words = ply.spoken, gate } = choice ?? {};
      const attributes = { type: "button", "aria-label": words, title: capitalised(words) };
      return html("button", attributes, man && drawMan(man), gate && html("small", {}, `+${gate}`));
    });
    const [x, y] = pointOf(options[0].ply.to, geometry);
    // Choices that one file cannot hold take several, and shrink if the whole board cannot.
    const { files, ranks } = geometry;
    const columns = Math.min(files, Math.ceil(choices.length / ranks));
    const list = html("div", { class: y >= ranks / 2 && "upwards" }, ...choices);
    const rows = Math.ceil(choices.length / columns);
    const place = { left: Math.min(x, files - columns), columns, rows };
    for (const [name, at] of Object.entries(place)) list.style.setProperty(`--${name}`, `${at}`);
    this.dialog.replaceChildren(list);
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
