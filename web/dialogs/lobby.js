// The dialog that starts a game.

/** @import { Catalogue, Color } from "../shared/types.js" */
/** @import { Terms } from "../game/store.js" */

import { Session } from "../game/session.js";
import { storedGames } from "../game/store.js";
import { reopen } from "../game/tab.js";
import * as api from "../shared/api.js";
import { Dialog } from "../shared/dialog.js";
import { button, html, segments, setText } from "../shared/dom.js";
import { GamePicker } from "../shared/game-picker.js";
import { opponent } from "../shared/types.js";
import { describe } from "./library.js";

const MODES = { engine: "Engine", friend: "Friend", watch: "Watch", analysis: "Analyse" };
const SIDES = { white: "White", random: "Random", black: "Black" };
const CLOCKS = ["1+0", "2+1", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20"];
const FIRST_LEVEL = 5;

export class Lobby {
  #here = html("input", { type: "checkbox", name: "here" });
  #resume = html("div", { id: "resume" });

  /**
   * @param {Catalogue} catalogue
   * @param {() => Session} current
   * @param {(session: Session) => void} open
   */
  constructor(catalogue, current, open) {
    this.current = current;
    this.open = open;
    const cards = html("div", { id: "cards", role: "group", "aria-labelledby": "cards-title" });
    const chosen = html("b", { id: "chosen", "aria-live": "polite" });
    this.picker = new GamePicker(catalogue, cards, chosen);
    const head = html(
      "div",
      { id: "cards-head", class: "line" },
      html(
        "p",
        { id: "cards-title", class: "quiet" },
        "Pick a game, or several to combine their rules. ",
        html("a", { href: "lessons/" }, "Learn them"),
      ),
      html("label", {}, this.#here, " Play on from the position shown"),
    );
    const start = html("button", { class: "primary", autofocus: true }, "Start");
    const form = html(
      "form",
      { "data-mode": "engine" },
      html("div", { class: "body" }, this.#resume, head, cards),
      termsFields(catalogue.maxLevel),
      html("footer", {}, chosen, start),
    );
    this.dialog = new Dialog("lobby", "New game", form);
    form.addEventListener(
      "input",
      () => (form.dataset.mode = String(new FormData(form).get("mode"))),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.dialog.attempt((signal) => this.#start(new FormData(form), signal));
    });
  }

  /** @param {{here?: boolean, game?: string, resume?: boolean}} wishes */
  show({ here = false, game, resume = false } = {}) {
    if (game) this.picker.choose(game);
    this.#here.checked = here;
    this.#resume.replaceChildren(...(resume ? this.#offerToResume() : []));
    this.dialog.show();
    this.#resume.querySelector("button")?.focus();
  }

  /** The last game that is still in play, or else the last analysis. */
  #offerToResume() {
    const open = storedGames().filter(({ stored }) => !stored.ending || !stored.terms);
    const game = open.find(({ stored }) => stored.terms) ?? open[0];
    const session = game && reopen(game.slot);
    if (!session) return [];
    const [title, ...details] = describe(game);
    const texts = [html("b", {}, title), ...details.map((text) => html("small", {}, text))];
    const go = button({ class: "primary" }, () => this.open(session), "Continue");
    return [html("span", {}, ...texts), go];
  }

  /**
   * @param {FormData} answers
   * @param {AbortSignal} signal
   */
  async #start(answers, signal) {
    const [session, terms] = [this.current(), readTerms(answers)];
    const here = async () => {
      const { fen } = await api.position(session.lineTo(session.cursor), signal);
      return { ...session.sheet.start, fen };
    };
    const start = await (answers.has("here") ? here() : api.start(this.picker.name, signal));
    this.open(new Session({ start, terms, tags: tagsOf(terms), ending: null }));
  }
}

/** @param {number} maxLevel */
function termsFields(maxLevel) {
  const attributes = { id: "level", name: "level", type: "range", min: 0, max: maxLevel };
  const level = html("input", { ...attributes, value: FIRST_LEVEL });
  const text = html("b", { id: "level-text" }, level.value);
  level.addEventListener("input", () => {
    setText(text, level.value === level.max ? `${level.value}, full strength` : level.value);
  });
  const options = CLOCKS.map((value) => {
    const [minutes, seconds] = value.split("+").map(Number);
    return html("option", { value }, `${minutes} min${seconds ? ` + ${seconds} s` : ""}`);
  });
  const clock = html(
    "select",
    { name: "clock" },
    html("option", { value: "none" }, "None"),
    ...options,
  );
  return html(
    "div",
    { id: "terms" },
    segments("mode", "Opponent", MODES),
    segments("side", "Your side", SIDES),
    html("label", { id: "level-field", class: "field" }, html("span", {}, "Level ", text), level),
    html("label", { id: "clock-field", class: "field" }, html("span", {}, "Clock"), clock),
  );
}

/**
 * @param {FormData} form
 * @returns {Terms | null}
 */
function readTerms(form) {
  const side = form.get("side");
  const isWhite = side === "random" ? Math.random() < 0.5 : side === "white";
  /** @type {Record<string, Color[]>} */
  const engines = {
    engine: [opponent(isWhite ? "white" : "black")],
    friend: [],
    watch: ["white", "black"],
  };
  const engine = engines[String(form.get("mode"))];
  const [minutes, seconds] = String(form.get("clock")).split("+").map(Number);
  const clock = minutes ? { time: minutes * 60_000, increment: seconds * 1000 } : null;
  return engine ? { engine, level: Number(form.get("level")), clock } : null;
}

/**
 * @param {Terms | null} terms
 * @returns {[string, string][]}
 */
function tagsOf(terms) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  /** @type {Record<string, string>} */
  const tags = { Date: date.map((number) => String(number).padStart(2, "0")).join(".") };
  for (const color of terms?.engine ?? []) {
    tags[color === "white" ? "White" : "Black"] = `Steeplechase level ${terms?.level}`;
  }
  if (terms?.clock) tags.TimeControl = `${terms.clock.time / 1000}+${terms.clock.increment / 1000}`;
  return Object.entries(tags);
}
