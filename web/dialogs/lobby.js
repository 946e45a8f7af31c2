// The dialog that starts a game.

/** @import { Catalogue, Color } from "../shared/types.js" */
/** @import { Terms } from "../game/store.js" */

import * as api from "../shared/api.js";
import { find, part, setText } from "../shared/dom.js";
import { GamePicker } from "../shared/game-picker.js";
import { Session, opponent } from "../game/session.js";

/**
 * @param {Catalogue} catalogue
 * @param {() => Session} current
 * @param {(session: Session) => void} open
 */
export function attachLobby({ games, maxLevel }, current, open) {
  const form = find("lobby-form", HTMLFormElement);
  const picker = new GamePicker(games, part("cards"), part("chosen"));
  const level = find("level", HTMLInputElement);
  level.max = String(maxLevel);
  const refresh = () => {
    form.dataset.mode = String(new FormData(form).get("mode"));
    setText(
      "level-text",
      level.value === level.max ? `${level.value}, full strength` : level.value,
    );
  };
  form.addEventListener("input", refresh);
  refresh();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [answers, { sheet, cursor }] = [new FormData(form), current()];
    const fen = answers.has("here") && cursor.position?.fen;
    const start = fen ? { ...sheet.start, fen } : await api.start(picker.name);
    const terms = readTerms(answers);
    form.here.checked = false;
    open(new Session({ start, terms, tags: tagsOf(terms), ending: null }));
  });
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
