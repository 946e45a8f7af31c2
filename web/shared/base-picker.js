// The choice of the game that the inventors' rules are added to: chess, or a game from a file.

/** @import { Offer } from "../base/types.js" */

import { button, counted, html, setText } from "../base/dom.js";
import * as api from "./api.js";
import { Dialog } from "./dialog.js";
import { Memory } from "./memory.js";

const EXAMPLE = "[centaurking:chess]\nking = k:KN";
/** The browser keeps the latest of the games that it has been given. */
const MAX_KEPT = 100;

/** Whether `text` has a heading of a file of games, as no PGN or FEN has. @param {string} text */
export const definesGames = (text) => /^\s*\[[\w.-]+\s*(:[^\]"]*)?\]\s*$/m.test(text);

/** A name from a file is followed by its definition. @param {string} game */
export const shortName = (game) => game.replace(/\(.*\)/, "");

const memory = new Memory("variants", 1, { games: /** @type {Offer[]} */ ([]) });
const kept = () => memory.recall().games.filter((offer) => typeof offer?.game === "string");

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

  /** @param {Offer[]} builtIn */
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
  get offer() {
    return [...this.builtIn, ...this.#own].find(({ game }) => game === this.#select.value);
  }

  /** @param {string} game "" for chess. One that is not listed, as from a link, is added. */
  choose(game) {
    this.#select.value = game;
    if (game && !this.offer) {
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
      const names = games.map(({ game }) => shortName(game));
      this.#own = [...games, ...kept().filter(({ game }) => !names.includes(shortName(game)))];
      memory.remember({ games: this.#own.slice(0, MAX_KEPT) });
      this.#list();
      this.choose(games[0].game);
      this.element.dispatchEvent(new Event("change", { bubbles: true }));
      if (refusals.length === 0) return this.dialog.close();
      throw new Error(`Added ${counted(games.length, "game")}, but not the ${refusals.length} below.`);
    });
  }

  #describe() {
    setText(this.#sentence, this.offer?.sentence ?? "");
  }

  #list() {
    /** @type {(label: string, offers: Offer[]) => HTMLElement[]} */
    const group = (label, offers) => {
      const options = offers.map(({ game, title }) => html("option", { value: game }, title));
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
