// The dialog in which a game and its terms are chosen, for this browser or for online play.

/** @import { Catalogue } from "../base/types.js" */

import { html, segments, setText } from "../base/dom.js";
import { Dialog } from "./dialog.js";
import { GamePicker } from "./game-picker.js";
import { address } from "./links.js";

const SIDES = { white: "White", random: "Random", black: "Black" };
const FIRST_LEVEL = 5;

/**
 * @typedef {object} Mode one kind of opponent
 * @property {string} label
 * @property {string[]} fields the names of those that count for it
 * @property {string} [verb] on the button, if not "Start"
 */

/**
 * @typedef {object} Plan
 * @property {Record<string, Mode>} modes
 * @property {HTMLElement[]} clocks the options
 * @property {(signal: AbortSignal) => Promise<unknown>} start its error is shown
 * @property {HTMLElement} [above] the cards
 * @property {HTMLElement} [beside] their heading
 * @property {HTMLElement} [field] one more, whose id is its name and `-field`
 */

/** Its `form` has the fields `mode`, `side`, `level` and `clock`, and its `picker` the game. */
export class NewGameDialog extends Dialog {
  #modes;
  #fields;
  #level = html("b");
  #submit = html("button", { class: "primary", autofocus: true });

  /**
   * @param {string} id
   * @param {Catalogue} catalogue
   * @param {Plan} plan
   */
  constructor(id, catalogue, { modes, clocks, start, above, beside, field }) {
    const form = html("form");
    super(id, "New game", form);
    const cards = html("div", { id: "cards", role: "group", "aria-labelledby": "cards-title" });
    const chosen = html("b", { id: "chosen", "aria-live": "polite" });
    const title = html(
      "p",
      { id: "cards-title", class: "quiet" },
      "Pick a game, or several to combine their rules. ",
      html("a", { href: address("lessons/") }, "Learn them"),
    );
    const range = { type: "range", min: 0, max: catalogue.maxLevel, value: FIRST_LEVEL };
    const level = html("input", { id: "level", name: "level", ...range });
    const labels = Object.entries(modes).map(([mode, { label }]) => [mode, label]);
    this.form = form;
    this.picker = new GamePicker(catalogue, cards, chosen);
    this.#modes = modes;
    this.#fields = [
      segments("side", "Your side", SIDES),
      labelled(level, "Level ", this.#level),
      ...(field ? [field] : []),
      labelled(html("select", { name: "clock" }, ...clocks), "Clock"),
    ];
    const mode = segments("mode", "Opponent", Object.fromEntries(labels));
    const head = html("div", { id: "cards-head", class: "line" }, title, beside);
    form.append(
      html("div", { class: "body" }, above, head, cards),
      html("div", { class: "choices" }, mode, ...this.#fields),
      html("footer", {}, chosen, this.#submit),
    );
    this.element.classList.add("new-game");
    form.addEventListener("input", () => this.#refresh());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(start);
    });
  }

  show() {
    this.#refresh();
    super.show();
  }

  #refresh() {
    const { fields, verb = "Start" } = this.#modes[this.form.mode.value];
    for (const { id, classList } of this.#fields) {
      classList.toggle("idle", !fields.some((name) => id === `${name}-field`));
    }
    const { value, max } = this.form.level;
    setText(this.#level, value === max ? `${value}, full strength` : value);
    setText(this.#submit, verb);
  }
}

/** @type {(input: HTMLElement & {name: string}, ...words: (string | Node)[]) => HTMLElement} */
const labelled = (input, ...words) =>
  html("label", { id: `${input.name}-field`, class: "field" }, html("span", {}, ...words), input);
