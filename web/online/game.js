// The page of one online game: its challenge, its play, and its record when it is over.

/** @import { Color, Option, Ply } from "../base/types.js" */
/** @import { State } from "./socket.js" */

import { opponent } from "../base/color.js";
import { find, onPress, part, setText } from "../base/dom.js";
import { Board } from "../board/board.js";
import { tossCoin } from "../board/coin.js";
import * as api from "../shared/api.js";
import { isLocal } from "../shared/links.js";
import { warn } from "../shared/masthead.js";
import { MoveList } from "../shared/moves.js";
import { showRules } from "../shared/rulebook.js";
import { Seat } from "../shared/seat.js";
import { playMove, playSound } from "../shared/sounds.js";
import { attachSteps, showSteps } from "../shared/steps.js";
import { attachTyping } from "../shared/typing.js";
import { attachAccount } from "./account.js";
import { lobby } from "./calls.js";
import { showOnlineMasthead } from "./masthead.js";
import { showPanel } from "./panel.js";
import { follow } from "./results.js";
import { Table } from "./table.js";
import { playerText, sentence } from "./words.js";

const TICK_MS = 100;
const SIGNED_OUT = "Your session has ended, so you only watch. Sign in again to play on.";

const table = new Table(location.pathname.split("/").findLast(Boolean) ?? "");
const board = new Board(part("board"), {
  onMove: (option) => {
    playMove(option.ply);
    table.play(option);
  },
  onRefusal: (reason) => table.complain(reason),
});
const moves = new MoveList(part("moves"), (step) => table.goTo(step));
const seats = [new Seat(part("bottom")), new Seat(part("top"))];
/** Whether the visitor has turned the board from their own side. */
let isTurned = false;
/** @type {WeakMap<Option, Board["view"]["position"]>} so that the board sees no change in one */
const previews = new WeakMap();

/** @returns {Color[]} the sides at the bottom and at the top */
function sides() {
  const open = table.state?.isOpen && !table.state.players.black ? "black" : "white";
  const own = table.side ?? open;
  const bottom = isTurned ? opponent(own) : own;
  return [bottom, opponent(bottom)];
}

function show() {
  const { state, cursor, side } = table;
  warn(table.trouble || (table.isSignedOut ? SIGNED_OUT : ""));
  part("screen").hidden = !state;
  if (!state) return;
  follow(state, side);
  const turn = table.isPlaying ? table.position?.turn : undefined;
  document.title = `${side && turn === side ? "Your move · " : ""}${state.title} · Steeplechase`;
  showBoard();
  sides().forEach((color, index) => {
    const isAway = table.isPlaying && !state.isHere[color] && !("days" in state.terms.pace);
    const note = color === side ? " · you" : isAway ? " · away" : "";
    const unplaced = state.isOpen ? [] : cursor.position?.unplaced;
    seats[index].show(board, {
      color,
      name: playerText(state, color) + note,
      isDue: color === turn,
      unplaced,
      taken: cursor.position?.taken,
    });
    seats[index].element.classList.toggle("away", isAway);
  });
  moves.show(table.root, cursor, state.ending);
  showSteps(cursor);
  tick();
}

function showBoard() {
  const { cursor, pending } = table;
  const option = cursor.next ? undefined : pending?.option;
  if (option && !previews.has(option)) {
    previews.set(option, { men: { ...cursor.position?.men, ...option.changes } });
  }
  const position = option ? previews.get(option) : cursor.position;
  board.show({
    flipped: sides()[0] === "black",
    player: table.isPlaying && !cursor.next ? table.side : null,
    ...(position && { position, last: option?.ply ?? cursor.facts.ply ?? null }),
  });
}

function tick() {
  const { state } = table;
  if (!state) return;
  sides().forEach((color, index) => {
    // A ply that is off the clock has a limit of its own, which the clock shows in the meantime.
    const freeTime = table.position?.turn === color ? state.freeTime : null;
    const time = freeTime ?? state.clocks[color];
    const isRunning = freeTime !== null || state.running === color;
    seats[index].showClock(isRunning && time !== null ? table.left(time) : time, isRunning);
  });
  showPanel(table, state);
}

/** @param {{before?: State, plies: Ply[], coin: Ply[], isTakenBack: boolean}} news */
function announce({ before, plies, coin, isTakenBack }) {
  const [state, last] = [table.state, plies.at(-1)];
  if (!state) return;
  if (!before) return void explainGame(state.game);
  // A premove was meant for the position that has been taken back.
  if (isTakenBack) board.cancel();
  if (last) board.announce(plies.map(({ spoken }) => spoken).join(". "));
  if (last && coin.length > 0) tossCoin(part("board"), last, coin);
  const isNewOffer = state.offer && state.offer.by !== table.side && !before.offer;
  if (state.ending && !before.ending) playSound("end");
  else if (last) playMove(last);
  else if (isNewOffer || before.isOpen !== state.isOpen) playSound("notice");
}

/** @param {string} game */
async function explainGame(game) {
  showRules(await api.patiently(api.games), game, "/lessons/");
}

function attachControls() {
  const [link, typed] = [find("link", HTMLInputElement), find("typed", HTMLInputElement)];
  link.value = location.origin + location.pathname;
  part("local-note").hidden = !isLocal;
  onPress(part("copy"), async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    setText("copy", "Copied");
  });
  // A page without TLS has no clipboard.
  part("copy").hidden = !navigator.clipboard;
  attachSteps({
    cursor: () => table.cursor,
    go: (step) => table.goTo(step),
    flip: () => {
      isTurned = !isTurned;
      show();
    },
  });
  attachTyping(typed, board, {
    line: () => table.lineTo(table.cursor),
    onRefusal: (error) => table.complain(sentence(error)),
  });
}

showOnlineMasthead();
attachControls();
table.addEventListener("change", show);
table.addEventListener("news", (event) => event instanceof CustomEvent && announce(event.detail));
setInterval(tick, TICK_MS);
const name = (await lobby().catch(() => null))?.name;
table.isGuest = name === null;
attachAccount(name ?? null);
