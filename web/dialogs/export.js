// The dialog that copies or saves the game and the position shown, as text or as links.

/** @import { Session } from "../game/session.js" */

import { button, html, setEnabled, setText } from "../base/dom.js";
import { linkToGame, pgnOf } from "../game/record.js";
import * as api from "../shared/api.js";
import { shortName } from "../shared/own-games.js";
import { Dialog } from "../shared/dialog.js";
import { linkTo } from "../shared/links.js";

export class Exporter {
  #note = html("p", { id: "export-note", class: "quiet", role: "status" });
  #again = button({ class: "primary", hidden: true }, () => this.#fill(), "Try again");
  /** @type {HTMLElement[]} */
  #buttons = [];

  /** @param {() => Session} current */
  constructor(current) {
    this.current = current;
    this.pgn = this.#section("PGN", "The game, with its variations and comments", 9);
    this.fen = this.#section("FEN", "The position shown", 2);
    const body = html("div", { class: "body" }, ...this.pgn.parts, ...this.fen.parts);
    this.dialog = new Dialog("export", "Export", body, html("footer", {}, this.#note, this.#again));
  }

  show() {
    this.dialog.show();
    return this.#fill();
  }

  async #fill() {
    const session = this.current();
    const { cursor, info, view } = session;
    for (const field of [this.pgn, this.fen].flatMap(({ text, link }) => [text, link]))
      field.value = "";
    for (const element of this.#buttons) setEnabled(element, false);
    setText(this.#note, "");
    await this.dialog.attempt(async (signal) => {
      const line = session.lineTo(cursor);
      const [pgn, { fen }] = await Promise.all([
        pgnOf(session, signal),
        api.position(line, signal),
      ]);
      [this.pgn.text.value, this.pgn.link.value] = [pgn, linkToGame(session, pgn)];
      this.fen.text.value = fen;
      this.fen.link.value = linkTo({ game: info.start.game, fen, flipped: view.flipped });
      for (const element of this.#buttons) setEnabled(element, true);
    });
    if (this.pgn.text.value && document.activeElement === this.#again) this.#buttons[0].focus();
    this.#again.hidden = this.pgn.text.value !== "";
  }

  /**
   * @param {string} format
   * @param {string} title
   * @param {number} rows
   */
  #section(format, title, rows) {
    const [id, subject] = [format.toLowerCase(), format === "PGN" ? "game" : "position"];
    const text = html("textarea", { id: `${id}-text`, class: "code", rows, readonly: true });
    const attributes = { id: `${id}-link`, type: "text", class: "code", readonly: true };
    const link = html("input", { ...attributes, "aria-label": `Link to the ${subject}` });
    const buttons = [
      button({}, () => this.#copy(text, format), `Copy ${format}`),
      button(
        {},
        () => save(`${shortName(this.current().info.start.game)}.${id}`, text.value),
        `Save ${format}`,
      ),
      button(
        { "aria-label": `Copy link to the ${subject}` },
        () => this.#copy(link, "link"),
        "Copy link",
      ),
    ];
    this.#buttons.push(...buttons);
    const head = html(
      "div",
      { class: "line" },
      html("label", { for: text.id }, title),
      buttons[0],
      buttons[1],
    );
    return {
      text,
      link,
      parts: [head, text, html("div", { class: "line link" }, link, buttons[2])],
    };
  }

  /**
   * @param {HTMLTextAreaElement | HTMLInputElement} field
   * @param {string} name
   */
  async #copy(field, name) {
    try {
      await navigator.clipboard.writeText(field.value);
      setText(this.#note, `The ${name} is copied.`);
    } catch {
      field.select();
      setText(this.#note, "The browser keeps the clipboard shut: copy the selected text yourself.");
    }
  }
}

/** @type {(name: string, text: string) => void} */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text.endsWith("\n") ? text : `${text}\n`]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
