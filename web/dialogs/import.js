// The dialog that reads a FEN, an EPD or a PGN, pasted or from a file.

/** @import { Catalogue } from "../base/types.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Row } from "./rows.js" */

import { button, counted, filePicker, html, messageOf, setText } from "../base/dom.js";
import { sessionOf } from "../game/record.js";
import * as api from "../shared/api.js";
import { shortName } from "../shared/own-games.js";
import { gameField } from "../shared/cards.js";
import { Dialog, ask } from "../shared/dialog.js";
import { rowsOf } from "./rows.js";

const MAX_ROWS = 200;

export class Importer {
  /** @type {Row[]} */
  #rows = [];
  /** Whether the user has said which game a text that names none is of. */
  #isGameChosen = false;
  /** The name of the file that is listed, or "" for text. */
  #fileName = "";
  #text = html("textarea", {
    id: "import-text",
    class: "code",
    rows: 6,
    "aria-label": "FEN, EPD or PGN",
    placeholder: "Paste a FEN, an EPD or a PGN",
    spellcheck: "false",
    autofocus: true,
  });
  #filter = html("input", { id: "import-filter", type: "search", placeholder: "Filter" });
  #count = html("span", { id: "import-count" });
  #list = html("ul", { id: "import-list", class: "games" });
  #games = html(
    "div",
    { hidden: true },
    html("label", { class: "line" }, this.#count, this.#filter),
    this.#list,
  );

  /**
   * @param {Catalogue} catalogue
   * @param {(session: Session) => void} open
   */
  constructor({ games, others }, open) {
    this.games = [...games, ...others.map(({ game, title }) => ({ name: game, title }))];
    this.open = open;
    const [field, names] = gameField("import-game", this.games);
    this.game = field;
    const form = html(
      "form",
      {},
      this.#text,
      html(
        "label",
        { class: "line" },
        html("span", {}, "Game, if the text names none"),
        field,
        names,
      ),
      html(
        "div",
        { class: "line" },
        ...filePicker("import-file", (file) => this.read(file)),
        html("button", { class: "primary" }, "Load"),
      ),
    );
    this.dialog = new Dialog("import", "Import", html("div", { class: "body" }, form, this.#games));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // Enter in the field for the game does not throw away the file that is listed.
      if (this.#text.value.trim() || this.#rows.length === 0)
        this.read(new Blob([this.#text.value]));
      else if (this.#rows.length === 1)
        this.dialog.attempt((signal) => this.#pick(this.#rows[0], signal));
    });
    field.addEventListener("input", () => (this.#isGameChosen = true));
    this.#filter.addEventListener("input", () => this.#showRows());
  }

  /** @param {string} game the one on the board */
  show(game, text = this.#text.value) {
    this.#text.value = text;
    if (this.dialog.element.open) return;
    [this.game.value, this.#isGameChosen] = [game, false];
    this.dialog.show();
  }

  /**
   * Opens the one game in `file`, or lists its many.
   * @param {Blob} file
   * @returns {Promise<unknown>}
   */
  read(file) {
    return this.dialog.attempt(async (signal) => {
      /** @type {Row[]} */
      const rows = [];
      let fault = "";
      try {
        for await (const row of rowsOf(file, signal)) rows.push(row);
      } catch (error) {
        if (rows.length === 0 || signal.aborted) throw error;
        fault = `Reading stopped after game ${rows.length}: ${messageOf(error)}`;
      }
      if (rows.length === 0) throw new Error("There is no game in this text.");
      [this.#rows, this.#filter.value] = [rows, ""];
      this.#fileName = file instanceof File ? file.name : "";
      if (this.#fileName) this.#text.value = "";
      this.#games.hidden = rows.length === 1 && !fault && !this.#fileName;
      this.#showRows();
      if (fault) throw new Error(fault);
      if (rows.length === 1) await this.#pick(rows[0], signal);
    });
  }

  #showRows() {
    const wanted = this.#filter.value.trim().toLowerCase();
    const rows = this.#rows
      .map((row, index) => ({ row, title: `${index + 1}. ${row.title}` }))
      .filter(({ row, title }) => `${title} ${row.details}`.toLowerCase().includes(wanted));
    const items = rows.slice(0, MAX_ROWS).map(({ row, title }) => {
      const pick = () => this.dialog.attempt((signal) => this.#pick(row, signal));
      const texts = [html("b", {}, title), html("small", {}, row.details)];
      return html("li", {}, button({ class: "open" }, pick, ...texts));
    });
    this.#list.replaceChildren(...items);
    const shown = items.length < this.#rows.length ? `${items.length} of ` : "";
    setText(this.#count, shown + counted(this.#rows.length, "game"));
  }

  /**
   * @param {Row} row
   * @param {AbortSignal} signal
   */
  async #pick(row, signal) {
    const game = await this.#gameOf(row);
    if (game) this.open(sessionOf(await api.read(row.file, row.index, game, signal)));
    else this.game.select();
  }

  /**
   * The game to read `row` in. Where that is in doubt the user is asked, and may give none.
   * @param {Row} row
   */
  async #gameOf({ kind }) {
    const [chess, shown] = [this.games[0].name, this.game.value.trim() || this.games[0].name];
    if (kind === "named") return chess;
    if (this.#isGameChosen || (kind === "bare" && !this.#fileName)) return shown;
    // Export names a file after its game.
    const named = this.#fileName.replace(/( \(\d+\))?\.\w+$/, "").toLowerCase();
    const candidates = [...new Set([this.#titleOf(named) && named, shown, chess])].filter(Boolean);
    if (kind === "tagged" && candidates.length === 1) return chess;
    const titles = candidates.map((name) => this.#titleOf(name) || shortName(name));
    const more = { detail: "The text does not say.", refusal: "Another game…" };
    const answer = await ask("Which game is this?", titles, more);
    return answer && candidates[titles.indexOf(answer)];
  }

  /** @param {string} game "" comes back if it is none */
  #titleOf(game) {
    const titles = game
      .split("+")
      .map((part) => this.games.find(({ name }) => name === part)?.title);
    return titles.every(Boolean) ? titles.join(" + ") : "";
  }
}
