// The dialog that starts a game.

/** @import { Mode } from "../shared/new-game.js" */
/** @import { Catalogue, Color } from "../base/types.js" */
/** @import { Terms } from "../game/store.js" */

import { opponent } from "../base/color.js";
import { button, html } from "../base/dom.js";
import { Session } from "../game/session.js";
import { storedGames } from "../game/store.js";
import { reopen } from "../game/tab.js";
import * as api from "../shared/api.js";
import { clockOptions, readClock } from "../shared/clocks.js";
import { NewGameDialog } from "../shared/new-game.js";
import { describe } from "./library.js";

/** Only our own engine has levels. @type {(level: string[]) => Record<string, Mode>} */
const modesWith = (level) => ({
  engine: { label: "Engine", fields: ["side", ...level, "clock"] },
  friend: { label: "Friend", verb: "Play at one screen", fields: ["clock"] },
  watch: { label: "Watch", fields: [...level, "clock"] },
  analysis: { label: "Analyse", fields: [] },
});

export class Lobby {
  #here = html("input", { type: "checkbox", name: "here" });
  #resume = html("div", { class: "resume" });

  /**
   * @param {Catalogue} catalogue
   * @param {() => Session} current
   * @param {(session: Session) => void} open
   */
  constructor(catalogue, current, open) {
    this.current = current;
    this.open = open;
    this.rival = catalogue.rival;
    this.dialog = new NewGameDialog("lobby", catalogue, {
      modes: modesWith(catalogue.rival ? [] : ["level"]),
      clocks: [html("option", { value: "none" }, "None"), ...clockOptions()],
      above: this.#resume,
      beside: html("label", { id: "here" }, this.#here, " Play on from the position shown"),
      start: (signal) => this.#start(signal),
    });
    this.picker = this.dialog.picker;
  }

  /** @param {{here?: boolean, game?: string, resume?: boolean}} wishes */
  show({ here = false, game, resume = false } = {}) {
    if (game) this.picker.choose(game);
    this.#here.checked = here;
    this.#resume.replaceChildren(...(resume ? this.offerToResume() : []));
    this.dialog.show();
    this.#resume.querySelector("button")?.focus();
  }

  /** Starts `game` against the engine, on the terms last chosen. @param {string} game */
  async playEngine(game) {
    this.picker.choose(game);
    this.#here.checked = false;
    this.dialog.form.mode.value = "engine";
    await this.#start();
    this.picker.remember();
  }

  /** Plays the open game again, with the sides changed. */
  rematch() {
    const { start, terms: old } = this.current().info;
    const terms = old && { ...old, engine: old.engine.map(opponent) };
    this.open(new Session({ start, terms, tags: tagsOf(terms, this.rival), ending: null }));
  }

  /** The last game that is still in play, or else the last analysis. */
  offerToResume() {
    const open = storedGames().filter(({ stored }) => !stored.ending || !stored.terms);
    const game = open.find(({ stored }) => stored.terms) ?? open[0];
    const session = game && reopen(game.slot);
    if (!session) return [];
    const [title, ...details] = describe(game);
    const texts = [html("b", {}, title), ...details.map((text) => html("small", {}, text))];
    const go = button({ class: "primary" }, () => this.open(session), "Continue");
    return [html("span", {}, ...texts), go];
  }

  /** @param {AbortSignal} [signal] */
  async #start(signal) {
    const [session, terms] = [this.current(), readTerms(this.dialog.form)];
    const here = async () => {
      const { fen } = await api.position(session.lineTo(session.cursor), signal);
      return { ...session.info.start, fen };
    };
    const start = await (this.#here.checked ? here() : api.start(this.picker.name, signal));
    this.open(new Session({ start, terms, tags: tagsOf(terms, this.rival), ending: null }));
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {Terms | null}
 */
function readTerms({ mode, side, level, clock: choice }) {
  const isWhite = side.value === "random" ? Math.random() < 0.5 : side.value === "white";
  /** @type {Record<string, Color[]>} */
  const engines = {
    engine: [opponent(isWhite ? "white" : "black")],
    friend: [],
    watch: ["white", "black"],
  };
  const [engine, pace] = [engines[mode.value], readClock(choice.value)];
  const clock = pace && { time: pace.seconds * 1000, increment: pace.increment * 1000 };
  return engine ? { engine, level: Number(level.value), clock } : null;
}

/**
 * @param {Terms | null} terms
 * @param {string | null} rival the name of another engine that plays in our place
 * @returns {[string, string][]}
 */
function tagsOf(terms, rival) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  /** @type {Record<string, string>} */
  const tags = { Date: date.map((number) => String(number).padStart(2, "0")).join(".") };
  for (const color of terms?.engine ?? []) {
    tags[color === "white" ? "White" : "Black"] = rival ?? `Steeplechase level ${terms?.level}`;
  }
  if (terms?.clock) tags.TimeControl = `${terms.clock.time / 1000}+${terms.clock.increment / 1000}`;
  return Object.entries(tags);
}
