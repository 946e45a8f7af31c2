// The dialog that lists the games that this browser keeps.

/** @import { Session } from "../game/session.js" */
/** @import { Stored } from "../game/store.js" */

import { button, counted, html, keepingFocus, setEnabled, setText } from "../base/dom.js";
import { Slot, names, playedLine, playerName, storedGames } from "../game/store.js";
import { reopen } from "../game/tab.js";
import { Dialog, ask } from "../shared/dialog.js";
import { iconButton } from "../shared/icons.js";
import { numbered } from "../shared/moves.js";

/** @typedef {{slot: Slot, stored: Stored}} Game */

const OPENING_PLIES = 8;
const MAX_NAME = 100;

/**
 * What tells a game from the others: its title, its moves, and its state.
 * @param {Game} game
 */
export function describe({ slot, stored }, given = names()) {
  const { start, terms, ending, tags, saved } = stored;
  const plies = playedLine(stored).flatMap(({ ply }) => ply ?? []);
  const [white, black] = [playerName(stored, "white"), playerName(stored, "black")];
  const players = white + black === "WhiteBlack" ? "" : `${white} – ${black}`;
  const event = tags.find(([name, value]) => name === "Event" && value !== "?")?.[1];
  const title =
    given[slot.id] ??
    (terms ? `${start.title}, ${players || "two friends"}` : players || event || `${start.title}, analysis`);
  const words = plies.slice(0, OPENING_PLIES).map((ply, index) => numbered(ply, index === 0));
  if (plies.length > OPENING_PLIES) words.push("…", numbered(plies[plies.length - 1], true));
  const state = ending?.reason ?? (terms && "In play");
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const facts = [!title.includes(start.title) && start.title, state, when];
  return [title, words.join(" ") || start.fen, facts.filter(Boolean).join(" · ")];
}

export class Library {
  /** @type {{game: Game, box: HTMLInputElement, item: HTMLElement}[]} */
  #rows = [];
  #all = html("input", { type: "checkbox", "aria-label": "Select all" });
  #filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  #delete = button({}, () => this.#remove(this.#ticked.map(({ game }) => game)));
  #tools = html("div", { class: "line tools" }, this.#all, this.#filter, this.#delete);
  #empty = html(
    "p",
    { class: "quiet" },
    "This browser will keep each game that you start or import.",
  );
  #list = html("ul", { id: "library-list", class: "games" });

  /**
   * @param {(session: Session) => void} open
   * @param {(ids: string[]) => void} onDeleted
   */
  constructor(open, onDeleted) {
    this.open = open;
    this.onDeleted = onDeleted;
    const body = html("div", { class: "body" }, this.#empty, this.#list);
    this.dialog = new Dialog("library", "My games", this.#tools, body);
    this.#all.addEventListener("input", () => {
      for (const { box, item } of this.#rows) box.checked = this.#all.checked && !item.hidden;
    });
    this.dialog.element.addEventListener("input", () => this.#refresh());
  }

  show() {
    this.#filter.value = "";
    this.#fill();
    this.dialog.show();
  }

  get #ticked() {
    return this.#rows.filter(({ box, item }) => box.checked && !item.hidden);
  }

  #fill() {
    const given = names();
    this.#rows = storedGames().map((game) => this.#row(game, describe(game, given)));
    keepingFocus(() => {
      this.#list.replaceChildren(...this.#rows.map(({ item }) => item));
      [this.#tools.hidden, this.#empty.hidden] = [this.#rows.length === 0, this.#rows.length > 0];
    });
    this.#refresh();
  }

  #refresh() {
    const wanted = this.#filter.value.trim().toLowerCase();
    for (const { item } of this.#rows)
      item.hidden = !item.textContent.toLowerCase().includes(wanted);
    const [count, shown] = [
      this.#ticked.length,
      this.#rows.filter(({ item }) => !item.hidden).length,
    ];
    this.#all.checked = count > 0 && count === shown;
    this.#all.indeterminate = count > 0 && count < shown;
    setText(this.#delete, count > 0 ? `Delete ${counted(count, "game")}` : "Delete");
    setEnabled(this.#delete, count > 0);
  }

  /**
   * @param {Game} game
   * @param {string[]} texts
   */
  #row(game, [title, ...details]) {
    const box = html("input", { type: "checkbox", "aria-label": `Select ${title}` });
    const resume = () => {
      // The engine may have moved in it since it was listed.
      const session = reopen(new Slot(game.slot.id));
      if (session) this.open(session);
    };
    const opener = button({ class: "open" }, resume, html("b", {}, title));
    opener.append(...details.map((text) => html("small", {}, text)));
    const rename = iconButton("Rename", title, "edit", () => this.#rename(game, opener, describe(game)[0]));
    const item = html(
      "li",
      {},
      box,
      opener,
      rename,
      iconButton("Delete", title, "delete", () => this.#remove([game])),
    );
    return { game, box, item };
  }

  /**
   * Puts a field in the place of the row's text. Enter or leaving it keeps the name, and Esc does not.
   * @param {Game} game
   * @param {HTMLElement} opener
   * @param {string} title
   */
  #rename(game, opener, title) {
    const field = html("input", {
      type: "text",
      "aria-label": "Name",
      value: title,
      maxlength: MAX_NAME,
    });
    field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") field.value = title;
      else if (event.key !== "Enter") return;
      event.preventDefault();
      opener.hidden = false;
      opener.focus();
    });
    field.addEventListener(
      "blur",
      () => {
        const isKept = field.value === title || game.slot.rename(field.value.trim());
        setText(
          this.dialog.error,
          isKept ? "" : "The browser cannot store the name. Delete some games.",
        );
        const [name] = describe(game);
        const row = opener.parentElement;
        setText(opener.children[0], name);
        for (const named of row?.querySelectorAll(":scope > [aria-label]") ?? []) {
          named.ariaLabel = `${named.ariaLabel?.split(" ")[0]} ${name}`;
        }
        opener.hidden = false;
        field.remove();
      },
      { once: true },
    );
    opener.after(field);
    opener.hidden = true;
    field.focus();
    field.select();
  }

  /** @param {Game[]} games */
  async #remove(games) {
    const what = games.length === 1 ? `“${describe(games[0])[0]}”` : counted(games.length, "game");
    if (!(await ask(`Delete ${what}?`, ["Delete"], { detail: "This cannot be undone." }))) return;
    for (const { slot } of games) slot.remove();
    this.onDeleted(games.map(({ slot }) => slot.id));
    this.#fill();
  }
}
