// The choice of the game that the inventors' rules are added to: chess, or a game from a file.

/** @import { GameCard } from "../base/types.js" */

import { button, counted, html, setText } from "../base/dom.js";
import * as api from "./api.js";
import { Dialog, ask } from "./dialog.js";
import { StoredItem, noRoomFor } from "./storage.js";

const EXAMPLE = "[centaurking:chess]\nking = k:KN";

/** Whether `text` has a heading of a file of games, as no PGN or FEN has. @param {string} text */
export const definesGames = (text) => /^\s*\[[\w.-]+\s*(:[^\]"]*)?\]\s*$/m.test(text);

/** A name from a file is followed by its definition. @param {string} game */
export const shortName = (game) => game.replace(/\(.*\)/, "");

const storage = new StoredItem("variants", 1, { games: /** @type {GameCard[]} */ ([]) });
const kept = () => storage.load().games.filter((card) => typeof card?.game === "string");

/**
 * The stored games that stay when `added` come, or null if the user thinks better of it.
 * @param {GameCard[]} added
 * @param {AbortSignal} signal
 */
async function othersToKeep(added, signal) {
  const others = () => kept().filter((old) => !added.some(({ game }) => game === old.game));
  const changed = added.filter((it) => !kept().some(({ game }) => game === it.game));
  const isRival = (/** @type {GameCard} */ old) =>
    changed.some(({ game }) => shortName(game) === shortName(old.game));
  const names = new Set(others().filter(isRival).map(({ game }) => shortName(game)));
  if (names.size === 0) return others();
  const question = `Replace ${names.size > 1 ? `${names.size} stored games` : "a stored game"}?`;
  const detail = `This browser has other rules for ${[...names].join(", ")}.`;
  const answer = await ask(question, ["Keep both", "Replace"], { detail, signal });
  if (answer === "Replace") return others().filter((old) => !isRival(old));
  const marked = (/** @type {GameCard} */ old) => ({ ...old, title: `${old.title}, older` });
  return answer ? others().map((old) => (isRival(old) ? marked(old) : old)) : null;
}

export class BasePicker {
  #select = html("select", { name: "base", "aria-label": "Base game" });
  #sentence = html("small");
  #text = html("textarea", {
    id: "variants-text",
    class: "code",
    rows: 9,
    "aria-label": "Games, as in Fairy-Stockfish’s variants.ini",
    placeholder: EXAMPLE,
    spellcheck: "false",
    autofocus: true,
  });
  #refusals = html("ul", { id: "refusals", class: "quiet" });
  #own = kept();

  /** @param {GameCard[]} builtIn */
  constructor(builtIn) {
    this.builtIn = builtIn;
    const more = button({}, () => this.dialog.show(), "From a file…");
    const label = html("label", {}, "Base game ", this.#select);
    /** It fires `change`. */
    this.element = html("div", { class: "base line" }, label, more, this.#sentence);
    this.#select.addEventListener("change", () => this.#describe());
    this.dialog = this.#makeDialog();
    this.#list();
  }

  /** The game that is picked, unless that is chess. */
  get card() {
    return [...this.builtIn, ...this.#own].find(({ game }) => game === this.#select.value);
  }

  /** @param {string} game "" for chess. One that is not listed, as from a link, is added. */
  choose(game) {
    this.#select.value = game;
    if (game && !this.card) {
      this.#own.unshift({ game, title: shortName(game), sentence: "" });
      this.#list();
      this.#select.value = game;
    }
    this.#describe();
  }

  /** Adds the games of `file`, and picks the first. @param {Blob} file */
  async read(file) {
    this.dialog.show();
    this.#refusals.replaceChildren();
    await this.dialog.attempt(async (signal) => {
      const { games, refusals } = await api.variants(file, signal);
      this.#refusals.append(...refusals.map((cause) => html("li", {}, cause)));
      if (games.length === 0) throw new Error("No game of this file can be played.");
      const others = await othersToKeep(games, signal);
      if (!others) return;
      this.#own = [...games, ...others];
      const isStored = storage.save({ games: this.#own });
      this.#list();
      this.choose(games[0].game);
      this.element.dispatchEvent(new Event("change", { bubbles: true }));
      if (!isStored) throw new Error(`Added for this visit only. ${noRoomFor("these rules")}`);
      if (refusals.length === 0) return this.dialog.close();
      throw new Error(`Added ${counted(games.length, "game")}, but not the ${refusals.length} below.`);
    });
  }

  #describe() {
    setText(this.#sentence, this.card?.sentence ?? "");
  }

  #list() {
    /** @type {(label: string, cards: GameCard[]) => HTMLElement[]} */
    const group = (label, cards) => {
      const options = cards.map(({ game, title }) => html("option", { value: game }, title));
      return options.length > 0 ? [html("optgroup", { label }, ...options)] : [];
    };
    const groups = [...group("From your files", this.#own), ...group("Built in", this.builtIn)];
    this.#select.replaceChildren(new Option("Chess", ""), ...groups);
  }

  #makeDialog() {
    const picker = html("input", { id: "variants-file", type: "file", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.read(picker.files[0]);
      picker.value = "";
    });
    const body = html(
      "div",
      { class: "body" },
      html("p", { class: "quiet" }, "Paste games in the format of Fairy-Stockfish’s variants.ini."),
      this.#text,
      html(
        "div",
        { class: "line" },
        picker,
        button({}, () => picker.click(), "Open a file…"),
        button({ class: "primary" }, () => this.read(new Blob([this.#text.value])), "Add"),
      ),
      this.#refusals,
    );
    return new Dialog("variants", "Games from a file", body);
  }
}
