// The position editor. It draws each change at once, and asks whether the result is a position.

/** @import { Draft } from "../shared/api.js" */
/** @import { Judged, Man } from "../base/types.js" */

import { button, capitalised, counted, find, html, messageOf } from "../base/dom.js";
import { onPress, part, setEnabled, setText, showStatus } from "../base/dom.js";
import { Board } from "../board/board.js";
import * as api from "../shared/api.js";
import { Dialog } from "../shared/dialog.js";
import { GamePicker } from "../shared/game-picker.js";
import { drawIcons } from "../shared/icons.js";
import { linkTo, readLink } from "../shared/links.js";
import { showMasthead } from "../shared/masthead.js";
import { Task } from "../shared/task.js";
import { readField, showFields } from "./fields.js";
import { Palette } from "./palette.js";

drawIcons();
showMasthead("Editor");

const catalogue = await api.patiently(api.games);
const [cards, chosen] = [html("div", { id: "cards" }), html("b", { "aria-live": "polite" })];
const picker = new GamePicker(catalogue, cards, chosen);
const fenField = find("fen", HTMLTextAreaElement);
const judge = new Task((error) => say(messageOf(error), false));
const board = new Board(part("board"), { onSquare: useTool, onCarry: carry });
const palette = new Palette(board, (square, man) => put(square, man));
/** @type {Judged} */
let judged = await api.patiently(() => api.draft({ game: picker.name }));
let { arrangement } = judged;
/** The base game of that arrangement. */
let base = "";

/**
 * @param {string} text
 * @param {boolean} isLegal
 */
function say(text, isLegal) {
  showStatus(capitalised(text), isLegal ? "" : "notice");
  for (const id of ["analyse", "play"]) setEnabled(part(id), isLegal);
}

function draw() {
  const most = Object.fromEntries(judged.roles);
  const men = Object.entries(arrangement.men).map(([square, { color, role, jumps }]) => {
    const badge = most[role] ? { number: jumps, meaning: counted(jumps, "jump") } : undefined;
    return [square, { color, role, letter: judged.letters[role], badge }];
  });
  board.show({ position: { men: Object.fromEntries(men) }, player: "free" });
  palette.show(Object.keys(most).map((role) => ({ role, letter: judged.letters[role] })));
  showFields(arrangement, judged);
  setText("game", chosen.textContent);
}

/** @param {Draft} draft with no arrangement, it replaces the one on the board */
function submit(draft) {
  for (const id of ["analyse", "play"]) setEnabled(part(id), false);
  judge.follow(draft, async (_, signal) => {
    const ask = () => api.draft(draft, signal);
    judged = await api.patiently(ask, signal, () => say(api.WAITING, false));
    const { game, fen, fault, notes } = judged;
    if (!draft.arrangement) ({ arrangement } = judged);
    if (draft.fen === undefined || document.activeElement !== fenField) fenField.value = fen;
    picker.choose(game);
    base = picker.base.offer?.game ?? "";
    history.replaceState(null, "", linkTo({ game, fen, flipped: board.view.flipped }, "editor/"));
    const legal = notes.length > 0 ? `Legal, but ${notes.join("; ")}` : "The position is legal";
    say(fault ?? legal, !fault);
    draw();
  });
}

function changed() {
  draw();
  submit({ game: picker.name, arrangement });
}

/**
 * @param {string} square
 * @param {Man | null} man
 */
function put(square, man, jumps = 0) {
  if (man) arrangement.men[square] = { color: man.color, role: man.role, jumps };
  else delete arrangement.men[square];
  arrangement.enPassant = null;
  changed();
}

/** The same piece a second time takes it away. */
function useTool(/** @type {string} */ square) {
  const [{ tool }, old] = [palette, arrangement.men[square]];
  if (tool === "move") return false;
  const isGone = tool === "remove" || (old?.color === tool.color && old.role === tool.role);
  put(square, isGone ? null : tool);
  return true;
}

/** @type {(from: string, to: string | null) => void} */
function carry(from, to) {
  const man = arrangement.men[from];
  delete arrangement.men[from];
  put(to ?? from, to ? man : null, man.jumps);
}

function followAddress() {
  const { game = picker.name, fen, flipped = false } = readLink() ?? {};
  board.show({ flipped });
  draw();
  submit({ game, fen });
}

/** @param {boolean} play */
function leave(play) {
  location.href = linkTo({ game: judged.game, fen: judged.fen, flipped: board.view.flipped, play });
}

const chooser = new Dialog(
  "games",
  "Game",
  html(
    "div",
    { class: "body" },
    html("p", { class: "quiet" }, "Pick a game, or several to combine their rules."),
    cards,
  ),
  html(
    "footer",
    {},
    chosen,
    button({ class: "primary" }, () => chooser.close(), "Done"),
  ),
);
// Another base game has other pieces, so it starts afresh.
cards.addEventListener("change", () => {
  if ((picker.base.offer?.game ?? "") !== base) submit({ game: picker.name });
  else changed();
});
onPress(part("game"), () => chooser.show());
onPress(part("reset"), () => submit({ game: picker.name }));
onPress(part("clear"), () => {
  arrangement = {
    ...arrangement,
    men: {},
    castling: "",
    enPassant: null,
    halfmoves: 0,
    fullmoves: 1,
  };
  changed();
});
onPress(part("flip"), () => {
  board.show({ flipped: !board.view.flipped });
  changed();
});
onPress(part("analyse"), () => leave(false));
onPress(part("play"), () => leave(true));
part("rights").addEventListener("input", ({ target }) => {
  if (target === fenField) return submit({ game: picker.name, fen: fenField.value });
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    readField(arrangement, target);
    changed();
  }
});
window.addEventListener("hashchange", followAddress);
followAddress();
