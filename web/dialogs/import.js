// The dialog that reads a FEN or a PGN, pasted or from a file.

/** @import { Catalogue, Read } from "../shared/types.js" */

import * as api from "../shared/api.js";
import { button, find, html, messageOf, part, setText } from "../shared/dom.js";
import { Session } from "../game/session.js";
import { Step } from "../shared/tree.js";

/** The most that the server takes at once. A larger file goes in parts. */
const MAX_PART = 1 << 20;
const MAX_FILE = 64 << 20;
const MAX_ROWS = 200;

/** @typedef {{file: Blob, index: number, number: number, title: string, details: string}} Row */

export class Importer {
  /** @type {Row[]} */
  #rows = [];
  #game = find("import-game", HTMLInputElement);
  #text = find("import-text", HTMLTextAreaElement);
  #filter = find("import-filter", HTMLInputElement);

  /**
   * @param {Catalogue} catalogue
   * @param {(session: Session) => void} open
   */
  constructor({ games }, open) {
    this.open = open;
    part("game-names").append(
      ...games.map(({ name, title }) => html("option", { value: name }, title)),
    );
    const picker = find("import-file", HTMLInputElement);
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.read(picker.files[0]);
      picker.value = "";
    });
    part("import-open").addEventListener("click", () => picker.click());
    part("import-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.read(new Blob([this.#text.value]));
    });
    this.#filter.addEventListener("input", () => this.#showRows());
  }

  /** @param {string} game the one that a FEN is taken to be of */
  show(game, text = this.#text.value) {
    [this.#game.value, this.#text.value] = [game, text];
    setText("import-error", "");
    find("import", HTMLDialogElement).showModal();
  }

  /**
   * Opens the one game in `file`, or lists its many.
   * @param {Blob} file
   */
  async read(file) {
    let fault = "";
    [this.#rows, this.#filter.value] = [[], ""];
    try {
      for await (const row of rowsOf(file))
        this.#rows.push({ ...row, number: this.#rows.length + 1 });
    } catch (error) {
      const after =
        this.#rows.length > 0 ? `Reading stopped after game ${this.#rows.length}: ` : "";
      fault = after + messageOf(error);
    }
    setText(
      "import-error",
      fault || (this.#rows.length > 0 ? "" : "There is no game in this text."),
    );
    part("import-games").hidden = this.#rows.length < (fault ? 1 : 2);
    this.#showRows();
    if (this.#rows.length === 1 && !fault) await this.#pick(this.#rows[0]);
  }

  #showRows() {
    const wanted = this.#filter.value.toLowerCase();
    const rows = this.#rows.filter((row) =>
      `${row.number}. ${row.title} ${row.details}`.toLowerCase().includes(wanted),
    );
    const items = rows.slice(0, MAX_ROWS).map((row) => {
      const texts = [html("b", {}, `${row.number}. ${row.title}`), html("small", {}, row.details)];
      return html(
        "li",
        {},
        button({ class: "open" }, () => this.#pick(row), ...texts),
      );
    });
    part("import-list").replaceChildren(...items);
    const shown = items.length < this.#rows.length ? `${items.length} of ` : "";
    setText("import-count", `${shown}${this.#rows.length} games`);
  }

  /** @param {Row} row */
  async #pick({ file, index }) {
    try {
      this.open(sessionOf(await api.read(file, index, this.#game.value)));
    } catch (error) {
      setText("import-error", messageOf(error));
    }
  }
}

/** @param {Blob} whole */
async function* rowsOf(whole) {
  if (whole.size > MAX_FILE)
    throw new Error(`The file is over ${MAX_FILE >> 20} MiB: split it first.`);
  const bytes = new Uint8Array(await whole.arrayBuffer());
  let start = 0;
  do {
    const end = start + partLength(bytes.subarray(start));
    const file = new Blob([bytes.subarray(start, end)]);
    const { games, fault } = await api.list(file);
    yield* games.map((tags, index) => ({ file, index, ...describe(tags) }));
    // The server counts lines from the start of the part.
    if (fault) throw new Error(start > 0 ? fault.replace(/^line \d+: /, "") : fault);
    start = end;
  } while (start < bytes.length);
}

/**
 * How many of `bytes` to send at once: up to the last game that starts within the limit.
 * @param {Uint8Array} bytes
 */
function partLength(bytes) {
  if (bytes.length <= MAX_PART) return bytes.length;
  const text = new TextDecoder("latin1").decode(bytes.subarray(0, MAX_PART));
  const length = [...text.matchAll(/[\r\n]\[Event\s/g)].at(-1)?.index;
  if (length) return length + 1;
  throw new Error("Text over 1 MiB must be PGN in UTF-8 or Latin-1, with each game under 1 MiB.");
}

/** @param {Record<string, string>} tags */
function describe({ FEN, White = "?", Black = "?", Result, Event, Round, Date, Variant }) {
  const known = [Result, Variant, Event, Round && `round ${Round}`, Date];
  const details = known.filter((text) => text && !text.endsWith("?")).join(" · ");
  return { title: FEN ?? `${White} – ${Black}`, details };
}

/** @param {Read} read */
function sessionOf({ game, title, fen, tags, plies, comments, ending, isCutShort }) {
  const root = new Step(null, { comment: comments[0] });
  plies.reduce((step, ply, index) => step.add({ ply, comment: comments[index + 1] }, true), root);
  const session = new Session({ start: { game, title, fen }, terms: null, tags, ending }, root);
  if (isCutShort)
    session.notice = "The game goes on with a null move, which the board cannot show.";
  return session;
}
