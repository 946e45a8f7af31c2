// The dialog in which a game and its terms are chosen, for this browser or for online play.

/** @import { Catalogue } from "../base/types.js" */

import { html, segments, setText } from "../base/dom.js";
import { Dialog } from "./dialog.js";
import { GamePicker } from "./game-picker.js";
import { recentGames } from "./shelves.js";
import { StoredItem } from "./storage.js";

const SIDES = { white: "White", random: "Random", black: "Black" };
export const FIRST_LEVEL = 5;
const DEFAULTS = { mode: "", side: "", level: `${FIRST_LEVEL}`, clock: "" };
const CHOICES = Object.keys(DEFAULTS);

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
 * @property {HTMLElement} [beside] the cards, as one more choice
 * @property {HTMLElement} [field] one more, whose id is its name and `-field`
 * @property {Record<string, string>} [defaults] the fields' values, until a game has been started
 */

/** Its `form` has the fields `mode`, `side`, `level` and `clock`, and its `picker` the game. It remembers them. */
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
  constructor(id, catalogue, { modes, clocks, start, above, beside, field, defaults }) {
    const form = html("form");
    super(id, "New game", form);
    const cards = html("div", { id: "cards", role: "group", "aria-label": "Game" });
    const chosen = html("b", { id: "chosen", "aria-live": "polite" });
    const range = { type: "range", min: 0, max: catalogue.maxLevel };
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
    form.append(
      html("div", { class: "body" }, above, beside, cards),
      html("div", { class: "choices" }, mode, ...this.#fields),
      html("footer", {}, chosen, this.#submit),
    );
    this.element.classList.add("new-game");
    form.addEventListener("input", () => this.#refresh());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(async (signal) => {
        const choices = Object.fromEntries(CHOICES.map((name) => [name, form[name].value]));
        const isPicked = !new FormData(form).has("here");
        await start(signal);
        memory.save(choices);
        if (isPicked) this.picker.remember();
      });
    });
    const firsts = /** @type {Record<string, string>} */ ({ ...DEFAULTS, ...defaults });
    const memory = new StoredItem(`choices.${id}`, 1, firsts);
    this.picker.choose(recentGames()[0]?.game ?? this.picker.name);
    for (const [name, value] of Object.entries(memory.load())) {
      const inputs = [...form.querySelectorAll(`[name=${name}]`)];
      const offered = inputs.flatMap((it) => [it, ...it.querySelectorAll("option")]);
      const isOffered = offered.some((it) => it.getAttribute("value") === value);
      if (isOffered || name === "level") form[name].value = value;
    }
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
