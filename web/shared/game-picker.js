// The choice of a game, or of several whose rules combine.

/** @import { Catalogue, NamedGame } from "../base/types.js" */

import { html, setText } from "../base/dom.js";
import { BasePicker } from "./base-picker.js";
import { explain, outermost } from "./cards.js";

/** The cards of the games. Picking one drops those that it does not combine with. */
export class GamePicker {
  /** @type {string[]} */
  #names = [];

  /**
   * @param {Catalogue} catalogue whose first game has no rules of its own
   * @param {HTMLElement} cards which gets them
   * @param {HTMLElement} chosen which says what is picked
   */
  constructor({ games, others }, cards, chosen) {
    this.base = new BasePicker(others);
    this.base.element.addEventListener("change", () => this.#show());
    this.games = games;
    this.chosen = chosen;
    cards.classList.add("cards");
    this.boxes = games.map((entry) => {
      const box = html("input", { type: "checkbox", value: entry.name });
      box.addEventListener("change", () => this.#toggle(entry, box.checked));
      cards.append(html("label", { class: "card" }, box, ...explain(entry)));
      return box;
    });
    cards.append(this.base.element);
    this.#toggle(games[0], true);
  }

  get name() {
    const names = [this.base.card?.game, ...this.#names].filter(Boolean);
    return names.join("+") || this.games[0].name;
  }

  /** @param {string} game names, joined by `+` */
  choose(game) {
    const names = game.split("+");
    this.#toggle(this.games[0], true);
    this.base.choose(this.games.some(({ name }) => name === names[0]) ? "" : names[0]);
    for (const entry of outermost(this.games, names)) this.#toggle(entry, true);
    this.#show();
  }

  /**
   * @param {NamedGame} entry
   * @param {boolean} isOn
   */
  #toggle(entry, isOn) {
    const basics = this.games.filter(({ isBasic }) => isBasic);
    const own = entry.isBasic && !isOn ? [entry.name] : entry.includes;
    /** @type {(other: NamedGame) => boolean} */
    const stays = ({ name, includes }) => {
      const wasOn = this.#names.includes(name) && entry !== this.games[0];
      if (isOn) return own.includes(name) || (wasOn && !entry.clashes.includes(name));
      return wasOn && !basics.some((it) => own.includes(it.name) && includes.includes(it.name));
    };
    this.#names = basics.filter(stays).map(({ name }) => name);
    if (entry === this.games[0]) this.base.choose("");
    this.#show();
  }

  #show() {
    const { card } = this.base;
    this.games.forEach(({ includes }, index) => {
      const parts = this.games.filter(({ name, isBasic }) => isBasic && includes.includes(name));
      const hasAll = parts.every(({ name }) => this.#names.includes(name));
      this.boxes[index].checked = parts.length > 0 ? hasAll : this.#names.length === 0 && !card;
    });
    const picked = [...(card ? [card] : []), ...outermost(this.games, this.name.split("+"))];
    setText(this.chosen, picked.map(({ title }) => title).join(" + "));
  }
}
