// The position editor. It draws each change at once, and asks whether the result is a position.

/** @import { Arrangement, DraftRequest, CheckedDraft, Man } from "../base/types.js" */

import { button, capitalised, counted, find, html, messageOf } from "../base/dom.js";
import { onPress, part, setEnabled, setText, showStatus } from "../base/dom.js";
import { Board } from "../board/board.js";
import * as api from "../shared/api.js";
import { Dialog } from "../shared/dialog.js";
import { GamePicker } from "../shared/game-picker.js";
import { drawIcons } from "../shared/icons.js";
import { attachKeys } from "../shared/keys.js";
import { linkTo, readLink } from "../shared/links.js";
import { showMasthead } from "../shared/masthead.js";
import { Task } from "../shared/task.js";
import { drawable, readField, showFields } from "./fields.js";
import { Palette } from "./palette.js";
import { isSame, transfer } from "./transfer.js";

drawIcons();
showMasthead("Editor");

const catalogue = await api.patiently(api.games);
const [cards, chosen] = [html("div", { id: "cards" }), html("b", { "aria-live": "polite" })];
const picker = new GamePicker(catalogue, cards, chosen);
const fenField = find("fen", HTMLTextAreaElement);
const checker = new Task((error) => say(messageOf(error), false));
const board = new Board(part("board"), { onSquare: useTool, onCarry: carry });
const palette = new Palette(board, (square, man) => put(square, man));
/** @type {CheckedDraft} */
let checked = await api.patiently(() => api.draft({ game: picker.name }));
let { arrangement } = checked;
/** The base game of that arrangement. */
let base = "";
/** @type {{checked: CheckedDraft, arrangement: Arrangement}[]} what stood before each change */
const undos = [];
/** Whether the last change was a key in a field. One Undo takes back a run of those. */
let isTyping = false;

/**
 * @param {string} text
 * @param {boolean} isLegal
 */
function say(text, isLegal) {
  showStatus(capitalised(text), isLegal ? "" : "notice");
  for (const id of ["analyse", "play"]) setEnabled(part(id), isLegal);
}

function draw() {
  const most = Object.fromEntries(checked.roles);
  const men = Object.entries(arrangement.men).map(([square, man]) => {
    const badge = most[man.role] && { number: man.jumps, meaning: counted(man.jumps, "jump") };
    return [square, { ...drawable(man, checked), ...(badge && { badge }) }];
  });
  const { files, ranks } = checked;
  board.show({ position: { files, ranks, men: Object.fromEntries(men) }, player: "free" });
  palette.show(checked.pieces);
  showFields(arrangement, checked);
  setText("game", chosen.textContent);
  setEnabled(part("undo"), undos.length > 0);
}

function beforeChange(isKey = false) {
  if (!(isKey && isTyping)) undos.push({ checked, arrangement: structuredClone(arrangement) });
  isTyping = isKey;
}

function undo() {
  const before = undos.pop();
  if (!before) return;
  ({ checked, arrangement } = before);
  isTyping = false;
  picker.choose(checked.game);
  changed();
}

/** @param {DraftRequest} draft with no arrangement, it replaces the one on the board */
const submit = (draft) => run(async (signal) => accept(draft, await check(draft, signal)));

/** Gives up any earlier work. @param {(signal: AbortSignal) => Promise<void>} work */
function run(work) {
  for (const id of ["analyse", "play"]) setEnabled(part(id), false);
  checker.follow({}, (_, signal) => work(signal));
}

/** @type {(draft: DraftRequest, signal: AbortSignal) => Promise<CheckedDraft>} */
function check(draft, signal) {
  const ask = () => api.draft(draft, signal);
  return api.patiently(ask, signal, () => say(api.WAITING, false));
}

/** @type {(draft: DraftRequest, answer: CheckedDraft, remark?: string) => void} */
function accept(draft, answer, remark) {
  const { game, fen, fault, notes } = (checked = answer);
  arrangement = draft.arrangement ?? checked.arrangement;
  if (draft.fen === undefined || document.activeElement !== fenField) fenField.value = fen;
  picker.choose(game);
  base = picker.base;
  history.replaceState(null, "", linkTo({ game, fen, flipped: board.view.flipped }, "editor/"));
  const legal = notes.length > 0 ? `Legal, but ${notes.join("; ")}` : "The position is legal";
  say([remark, capitalised(fault ?? legal)].filter(Boolean).join(" "), !fault);
  draw();
}

/** The position stays as far as it can. A game's own start gives way to the new game's. */
async function changeBase(/** @type {AbortSignal} */ signal) {
  const [game, old] = [picker.name, await check({ game: checked.game }, signal)];
  const start = await check({ game }, signal);
  if (isSame(arrangement, old.arrangement)) return accept({ game }, start);
  const { lost, ...moved } = transfer(arrangement, old, start);
  const remark = lost > 0 ? `This game has no place for ${lost} of the pieces.` : "";
  accept({ game, ...moved }, await check({ game, ...moved }, signal), remark);
}

function changed() {
  draw();
  submit({ game: picker.name, arrangement });
}

/** @param {Man} man */
function placed({ color, role, was }) {
  return { color, role, jumps: 0, was: was?.role };
}

/**
 * @param {string} square
 * @param {Man | null} man
 */
function put(square, man) {
  beforeChange();
  if (man) arrangement.men[square] = placed(man);
  else delete arrangement.men[square];
  arrangement.enPassant = null;
  changed();
}

/** The same piece a second time takes it away. */
function useTool(/** @type {string} */ square) {
  const [{ tool }, old] = [palette, arrangement.men[square]];
  if (tool === "move") return false;
  const isThere = (/** @type {Man} */ { color, role, was }) =>
    old?.color === color && old.role === role && old.was === was?.role;
  put(square, tool === "remove" || isThere(tool) ? null : tool);
  return true;
}

/** @type {(from: string, to: string | null) => void} */
function carry(from, to) {
  beforeChange();
  if (to) arrangement.men[to] = arrangement.men[from];
  delete arrangement.men[from];
  arrangement.enPassant = null;
  changed();
}

function followAddress() {
  const { game = picker.name, fen, flipped = false } = readLink() ?? {};
  board.show({ flipped });
  draw();
  submit({ game, fen });
}

/** @param {boolean} play */
function leave(play) {
  location.href = linkTo({ game: checked.game, fen: checked.fen, flipped: board.view.flipped, play });
}

const chooser = new Dialog(
  "games",
  "Game",
  html("div", { class: "body" }, cards),
  html(
    "footer",
    {},
    chosen,
    button({ class: "primary" }, () => chooser.close(), "Done"),
  ),
);
picker.addEventListener("change", () => {
  beforeChange();
  if (picker.base !== base) run(changeBase);
  else changed();
});
onPress(part("game"), () => chooser.show());
onPress(part("undo"), undo);
attachKeys(["z"], undo);
onPress(part("reset"), () => {
  beforeChange();
  submit({ game: picker.name });
});
onPress(part("clear"), () => {
  beforeChange();
  arrangement = {
    ...arrangement,
    men: {},
    hands: arrangement.hands && { white: {}, black: {} },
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
  const isCount = target instanceof HTMLInputElement && target.type === "number";
  beforeChange(target === fenField || isCount);
  if (target === fenField) return submit({ game: picker.name, fen: fenField.value });
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    readField(arrangement, target);
    changed();
  }
});
window.addEventListener("hashchange", () => {
  beforeChange();
  followAddress();
});
followAddress();
