// Finding a game: one shelf of cards at a time, or all those that a search fits.

import { button, html } from "../base/dom.js";
import { StoredItem } from "./storage.js";

/** @typedef {{game: string, title: string}} Recent */

const MAX_RECENT = 9;
const storage = new StoredItem("recent", 1, { games: /** @type {Recent[]} */ ([]) });

/** The games that were last started, the latest first. */
export const recentGames = () =>
  storage.load().games.filter((it) => typeof it?.game === "string" && typeof it.title === "string");

/** @param {Recent} latest */
export function addRecent(latest) {
  const others = recentGames().filter(({ game }) => game !== latest.game);
  storage.save({ games: [latest, ...others].slice(0, MAX_RECENT) });
}

/** Forgets `base`, with whatever rules were added to it. @param {string} base */
export function dropRecent(base) {
  storage.save({ games: recentGames().filter(({ game }) => game.split("+")[0] !== base) });
}

/** Without case, accents, spaces or hyphens, so that "threecheck" finds "Three-check". */
const plain = (/** @type {string} */ text) =>
  text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * @typedef {object} Item
 * @property {HTMLElement} card
 * @property {string} [names] by which a search finds it first. With none, no search finds it.
 */

export class Shelves {
  search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search the games" });
  tabs = html("div", { class: "shelves", role: "group", "aria-label": "Families" });
  list = html("div", { class: "cards" });
  /** @type {Map<string, Item[]>} by title */
  #shelves = new Map();
  #open = "";

  constructor() {
    this.search.addEventListener("input", () => this.#show());
    // Enter picks the best fit, and does not yet start the game.
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !this.search.value.trim()) return;
      event.preventDefault();
      const first = this.list.querySelector("input");
      if (!first?.checked) first?.click();
    });
  }

  /** @param {[string, Item[]][]} shelves an empty one is left out */
  fill(shelves) {
    this.#shelves = new Map(shelves.filter(([, items]) => items.length > 0));
    this.tabs.replaceChildren(
      ...[...this.#shelves.keys()].map((title) => button({}, () => this.open(title), title)),
    );
    this.#show();
  }

  /** @param {string} title */
  open(title) {
    [this.#open, this.search.value] = [title, ""];
    this.#show();
  }

  #show() {
    const words = this.search.value.split(/\s+/).map(plain).filter(Boolean);
    const shown = words.length > 0 ? this.#find(words) : (this.#shelves.get(this.#open) ?? []);
    const none = shown.length > 0 ? [] : [html("p", { class: "quiet" }, "No game fits that.")];
    this.list.replaceChildren(...shown.map(({ card }) => card), ...none);
    for (const tab of this.tabs.children) {
      tab.ariaPressed = String(words.length === 0 && tab.textContent === this.#open);
    }
  }

  /** Names count before descriptions, and a whole name before a part. @param {string[]} words */
  #find(words) {
    const fits = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
    const all = [...this.#shelves].flatMap(([shelf, items]) =>
      items.flatMap(({ card, names }) => {
        if (!names) return [];
        const isExact = names.split("\n").some((name) => plain(name) === words.join(""));
        const rank = [isExact, fits(names), fits(shelf + card.textContent)].indexOf(true);
        return rank < 0 ? [] : [{ card, rank }];
      }),
    );
    return all.sort((one, other) => one.rank - other.rank);
  }
}
