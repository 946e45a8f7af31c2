// The games that came from the user's files: the dialog that adds them, and their storage.

/** @import { GameCard } from "../base/types.js" */

import { button, counted, filePicker, html } from "../base/dom.js";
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

/**
 * A game's definition, as a file has it. Each game that it inherits from has a section before it.
 * @param {string} game a name that holds its definition
 */
function sourceOf(game) {
  const [, name, root, body = ""] = /^(.*?)\(\w+;([^;]*);(.*)\)$/.exec(game) ?? [];
  const generations = body.split("|");
  const names = generations.map((_, index) =>
    index + 1 < generations.length ? `${name}-parent${index + 1}` : name,
  );
  const sections = generations.map((settings, index) => {
    const parent = names[index - 1] ?? (root === "-" ? "" : root);
    const lines = settings.split(";").map((it) => it.replace("=", " = ").replaceAll("_", " "));
    return [`[${names[index]}${parent && `:${parent}`}]`, ...lines.map(decodeURIComponent)].join("\n");
  });
  return `${sections.join("\n\n")}\n`;
}

/** Without the sections that `sourceOf` writes for a game's parents. @param {GameCard[]} cards */
function withoutParents(cards) {
  const names = cards.map(({ game }) => shortName(game));
  return cards.filter((_, index) => !names.includes(/^(.*)-parent\d+$/.exec(names[index])?.[1] ?? ""));
}

export class OwnGames {
  games = kept();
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

  /** @param {(game: string) => void} onAdded */
  constructor(onAdded) {
    this.onAdded = onAdded;
    this.dialog = this.#makeDialog();
  }

  /** Adds the games of `file`, and tells of the first. @param {Blob} file */
  async read(file) {
    this.dialog.show();
    this.#refusals.replaceChildren();
    await this.dialog.attempt(async (signal) => {
      const { games: all, refusals } = await api.variants(file, signal);
      const games = withoutParents(all);
      this.#refusals.append(...refusals.map((cause) => html("li", {}, cause)));
      if (games.length === 0) throw new Error("No game of this file can be played.");
      const others = await othersToKeep(games, signal);
      if (!others) return;
      this.games = [...games, ...others];
      const isStored = storage.save({ games: this.games });
      this.onAdded(games[0].game);
      if (!isStored) throw new Error(`Added for this visit only. ${noRoomFor("these rules")}`);
      if (refusals.length === 0) return this.dialog.close();
      throw new Error(`Added ${counted(games.length, "game")}, but not the ${refusals.length} below.`);
    });
  }

  /** Shows the rules of `card`, which may then be changed and added again. @param {GameCard} card */
  edit({ game }) {
    this.#text.value = sourceOf(game);
    this.#refusals.replaceChildren();
    this.dialog.show();
  }

  /** Asks first, and tells whether it is gone. @param {GameCard} card */
  async remove({ game, title }) {
    const detail = "The games that you have played keep their rules.";
    if (!(await ask(`Delete the rules of “${title}”?`, ["Delete"], { detail }))) return false;
    const isOther = (/** @type {GameCard} */ card) => card.game !== game;
    this.games = this.games.filter(isOther);
    storage.save({ games: kept().filter(isOther) });
    return true;
  }

  #makeDialog() {
    const body = html(
      "div",
      { class: "body" },
      html("p", { class: "quiet" }, "Paste games in the format of Fairy-Stockfish’s variants.ini."),
      this.#text,
      html(
        "div",
        { class: "line" },
        ...filePicker("variants-file", (file) => this.read(file)),
        button({ class: "primary" }, () => this.read(new Blob([this.#text.value])), "Add"),
      ),
      this.#refusals,
    );
    return new Dialog("variants", "Games from a file", body);
  }
}
