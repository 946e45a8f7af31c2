// The choice of a game, or of several whose rules combine.

/** @import { Entry } from "./types.js" */

import { explain, outermost } from "./cards.js";
import { html, setText } from "./dom.js";

/** The cards of the games. Picking one drops those that it does not combine with. */
export class GamePicker {
  /** @type {string[]} */
  #names = [];

  /**
   * @param {Entry[]} games the first has no rules of its own
   * @param {HTMLElement} cards which gets them
   * @param {HTMLElement} chosen which says what is picked
   */
  constructor(games, cards, chosen) {
    this.games = games;
    this.chosen = chosen;
    cards.classList.add("cards");
    this.boxes = games.map((entry) => {
      const box = html("input", { type: "checkbox", value: entry.name });
      box.addEventListener("change", () => this.#toggle(entry, box.checked));
      cards.append(html("label", { class: "card" }, box, ...explain(entry)));
      return box;
    });
    this.#toggle(games[0], true);
  }

  get name() {
    return this.#names.join("+") || this.games[0].name;
  }

  /** @param {string} game names, joined by `+` */
  choose(game) {
    this.#toggle(this.games[0], true);
    for (const entry of outermost(this.games, game.split("+"))) this.#toggle(entry, true);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isOn
   */
  #toggle(entry, isOn) {
    const basics = this.games.filter(({ isBasic }) => isBasic);
    const own = entry.isBasic && !isOn ? [entry.name] : entry.includes;
    /** @type {(other: Entry) => boolean} */
    const stays = ({ name, includes }) => {
      const wasOn = this.#names.includes(name) && entry !== this.games[0];
      if (isOn) return own.includes(name) || (wasOn && !entry.clashes.includes(name));
      return wasOn && !basics.some((it) => own.includes(it.name) && includes.includes(it.name));
    };
    this.#names = basics.filter(stays).map(({ name }) => name);
    this.games.forEach(({ includes }, index) => {
      const parts = basics.filter(({ name }) => includes.includes(name));
      const hasAll = parts.every(({ name }) => this.#names.includes(name));
      this.boxes[index].checked = parts.length > 0 ? hasAll : this.#names.length === 0;
    });
    setText(
      this.chosen,
      outermost(this.games, this.name.split("+"))
        .map(({ title }) => title)
        .join(" + "),
    );
  }
}
