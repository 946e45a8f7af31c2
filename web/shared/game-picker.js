// The choice of a game, and of the inventors' rules that are added to it.

/** @import { Catalogue, GameCard, NamedGame } from "../base/types.js" */
/** @import { Item } from "./shelves.js" */

import { button, html, keepingFocus, setText } from "../base/dom.js";
import * as api from "./api.js";
import { explain, outermost } from "./cards.js";
import { iconButton } from "./icons.js";
import { OwnGames, shortName } from "./own-games.js";
import { Shelves, addRecent, dropRecent, recentGames } from "./shelves.js";

const [RECENT, INVENTORS, OWN] = ["Recent", "Inventors’ games", "Your files"];

/**
 * The inventors' games combine with one another. Any other game has their rules as switches. It
 * fires `change` when the user picks.
 */
export class GamePicker extends EventTarget {
  /** The game that the rules are added to, or "" for chess. */
  base = "";
  /** @type {string[]} the rules that are added */
  #names = [];
  /** @type {Map<string, Record<string, string>>} by game, why it does not take a rule */
  #refusals = new Map();
  /** @type {(() => void)[]} each brings a card up to date */
  #updates = [];
  #shelves = new Shelves();
  #additions = html("div", { class: "additions", role: "group", "aria-label": "Add a rule" });
  own = new OwnGames((game) => {
    this.#fill();
    this.choose(game);
    this.#changed();
  });

  /**
   * @param {Catalogue} catalogue whose first game has no rules of its own
   * @param {HTMLElement} element which gets the cards
   * @param {HTMLElement} chosen which says what is picked
   */
  constructor(catalogue, element, chosen) {
    super();
    this.catalogue = catalogue;
    this.games = catalogue.games;
    this.chosen = chosen;
    this.switches = this.#basics.map((entry) => {
      const box = html("input", { type: "checkbox", role: "switch", name: "rule", value: entry.name });
      box.addEventListener("change", () => {
        this.#toggle(entry, box.checked);
        this.#changed();
      });
      return { box, label: html("label", { title: entry.sentence }, box, entry.title) };
    });
    this.#additions.append(html("b", {}, "Add"), ...this.switches.map(({ label }) => label));
    const { search, tabs, list } = this.#shelves;
    const more = button({}, () => this.own.dialog.show(), "From a file…");
    element.append(html("div", { class: "finder" }, search, more), tabs, list, this.#additions);
    this.#fill();
    this.#shelves.open(INVENTORS);
    this.#show();
  }

  get name() {
    return [this.base, ...this.#names].filter(Boolean).join("+") || this.games[0].name;
  }

  get #basics() {
    return this.games.filter(({ isBasic }) => isBasic);
  }

  get #card() {
    return [...this.catalogue.others, ...this.own.games].find(({ game }) => game === this.base);
  }

  /** Picks `game`, and turns to its shelf. @param {string} game names, joined by `+` */
  choose(game) {
    if (game === this.name && this.base !== "" && this.#shelves.list.querySelector(":checked")) return;
    this.#set(game);
    const family = this.catalogue.families.find(({ games }) => games.includes(this.base));
    this.#shelves.open(this.base ? (family?.title ?? OWN) : INVENTORS);
  }

  /** Puts the game that is picked first among the recent ones. */
  remember() {
    addRecent({ game: this.name, title: this.chosen.textContent });
    this.#fill();
    this.#show();
  }

  /** @param {string} game */
  #set(game) {
    const names = game.split("+");
    this.base = this.games.some(({ name }) => name === names[0]) ? "" : names[0];
    this.#names = [];
    if (this.base && !this.#card) {
      // Its rules come from a link or a stored game.
      this.own.games.unshift({ game: this.base, title: shortName(this.base), sentence: "" });
      this.#fill();
    }
    for (const entry of outermost(this.games, names)) this.#toggle(entry, true);
    this.#show();
  }

  #changed() {
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * A rule that comes drops those that it does not combine with.
   * @param {NamedGame} entry
   * @param {boolean} isOn
   */
  #toggle(entry, isOn) {
    const basics = this.#basics;
    const own = entry.isBasic && !isOn ? [entry.name] : entry.includes;
    /** @type {(other: NamedGame) => boolean} */
    const stays = ({ name, includes }) => {
      const wasOn = this.#names.includes(name) && entry !== this.games[0];
      if (isOn) return own.includes(name) || (wasOn && !entry.clashes.includes(name));
      return wasOn && !basics.some((it) => own.includes(it.name) && includes.includes(it.name));
    };
    this.#names = basics.filter(stays).map(({ name }) => name);
  }

  #fill() {
    const { others, families } = this.catalogue;
    this.#updates = [];
    const recent = recentGames().map(({ game, title }) => {
      const { card } = this.#tile({ game, title, sentence: "" }, () => this.name === game);
      return { card };
    });
    /** @type {(games: string[]) => Item[]} */
    const tilesOf = (games) =>
      others
        .filter(({ game }) => games.includes(game))
        .sort((one, other) => one.title.localeCompare(other.title))
        .map((card) => this.#tile(card));
    keepingFocus(() =>
      this.#shelves.fill([
        [RECENT, recent],
        [INVENTORS, this.games.map((entry) => this.#inventorsCard(entry))],
        ...families.map(({ title, games }) => /** @type {[string, Item[]]} */ ([title, tilesOf(games)])),
        [OWN, this.own.games.map((card) => this.#ownTile(card))],
      ]),
    );
  }

  /** @param {NamedGame} entry */
  #inventorsCard(entry) {
    const box = html("input", { type: "checkbox", value: entry.name });
    const parts = this.#basics.filter(({ name }) => entry.includes.includes(name));
    box.addEventListener("change", () => {
      if (this.base) [this.base, this.#names] = ["", []];
      this.#toggle(entry, box.checked);
      this.#changed();
    });
    this.#updates.push(() => {
      const hasAll = parts.every(({ name }) => this.#names.includes(name));
      box.checked = !this.base && (parts.length > 0 ? hasAll : this.#names.length === 0);
    });
    const card = html("label", { class: "card" }, box, ...explain(entry));
    return { card, names: `${entry.name}\n${entry.title}` };
  }

  /** @param {GameCard} card */
  #tile({ game, title, sentence }, isPicked = () => this.base === game) {
    const box = html("input", { type: "radio", value: game });
    box.addEventListener("change", () => {
      this.#set(game);
      this.#changed();
    });
    this.#updates.push(() => (box.checked = isPicked()));
    const words = html("span", {}, html("b", {}, title), html("small", {}, sentence));
    const card = html("label", { class: "card tile" }, box, words);
    return { card, names: `${shortName(game)}\n${title}` };
  }

  /** @param {GameCard} own */
  #ownTile(own) {
    const { card, names } = this.#tile(own);
    const remove = async () => {
      if (!(await this.own.remove(own))) return;
      dropRecent(own.game);
      if (this.base === own.game) this.#set(this.games[0].name);
      this.#fill();
      if (this.own.games.length === 0) this.#shelves.open(INVENTORS);
      this.#changed();
    };
    const tools = [
      iconButton("Edit", own.title, "edit", () => this.own.edit(own)),
      iconButton("Delete", own.title, "delete", remove),
    ];
    return { card: html("div", { class: "own" }, card, html("span", {}, ...tools)), names };
  }

  #show() {
    const [card, refusals] = [this.#card, this.#refusals.get(this.base)];
    for (const update of this.#updates) update();
    for (const { box, label } of this.switches) {
      box.checked = this.#names.includes(box.value);
      label.hidden = !box.checked && (!refusals || box.value in refusals);
    }
    this.#additions.hidden = !card || this.switches.every(({ label }) => label.hidden);
    const picked = [...(card ? [card] : []), ...outermost(this.games, this.name.split("+"))];
    setText(this.chosen, picked.map(({ title }) => title).join(" + "));
    if (card && !refusals) void this.#askRefusals(card.game);
  }

  /** If no answer comes there are no switches, and starting the game says why. */
  async #askRefusals(/** @type {string} */ game) {
    const book = await api.rulebook(game).catch(() => null);
    if (!book) return;
    this.#refusals.set(game, book.refusals);
    this.#show();
  }
}
