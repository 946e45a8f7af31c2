// What stands around the board: the players and their clocks, the status, and the buttons' states.

/** @import { Color } from "./types.js" */
/** @import { Session } from "./session.js" */

import { connection } from "./api.js";
import { capitalised, find, html, part, setText } from "./dom.js";
import { drawMan } from "./draw.js";
import { opponent } from "./session.js";
import { playerName } from "./store.js";

const LOW_TIME_MS = 10_000;

/** @param {Session} session */
export function showPanel(session) {
  const { cursor, sheet } = session;
  document.title = `${sheet.start.title} · Steeplechase`;
  setText("title", sheet.start.title);
  setText("warning", warning(session));
  setText("announcement", cursor.facts.ply?.spoken ?? "");
  showClocks(session);
  // Until the position comes, in a few milliseconds, what is there does not flicker.
  if (!cursor.position && !session.notice) return;
  const [text, kind] = status(session);
  setText("status", text);
  part("status").className = kind;
  showPlayers(session);
  showButtons(session);
}

/** @type {(session: Session) => [string, Color][]} */
function seats({ view }) {
  const bottom = view.flipped ? "black" : "white";
  return [
    ["top", opponent(bottom)],
    ["bottom", bottom],
  ];
}

/** @param {Session} session */
function showPlayers(session) {
  const { position } = session.cursor;
  for (const [seat, color] of seats(session)) {
    part(seat).className = `player ${color}${position?.turn === color ? " due" : ""}`;
    setText(`${seat}-name`, playerName(session.sheet, color));
    const unplaced = position?.unplaced.filter((man) => man.color === color) ?? [];
    part(`${seat}-men`).replaceChildren(...unplaced.map((man) => html("i", {}, drawMan(man))));
  }
}

/** @param {Session} session */
export function showClocks(session) {
  const clocks = session.clocks();
  for (const [seat, color] of seats(session)) {
    const clock = part(`${seat}-clock`);
    clock.hidden = !clocks;
    if (!clocks) continue;
    setText(clock.id, clockText(clocks[color]));
    clock.classList.toggle("running", session.ticking === color);
    clock.classList.toggle("low", clocks[color] < LOW_TIME_MS);
  }
}

/** @param {number} time in milliseconds */
function clockText(time) {
  const seconds = String(Math.floor(time / 1000) % 60).padStart(2, "0");
  const tenths = time < LOW_TIME_MS ? `.${Math.floor(time / 100) % 10}` : "";
  return `${Math.floor(time / 60_000)}:${seconds}${tenths}`;
}

/** @param {Session} session */
function warning({ isStored }) {
  if (!connection.isUp)
    return "The server is not running. Start “steeplechase play” again, and the game goes on.";
  return isStored ? "" : "The browser cannot store this game. Export it, or delete some old games.";
}

/**
 * One sentence on what is due, and its kind.
 * @param {Session} session
 */
function status({ cursor, front, root, sheet, live, notice, hint, view }) {
  const { position } = cursor;
  if (notice || !position) return [notice, "notice"];
  const ending = (cursor === root.last() && sheet.ending) || position.ending;
  if (ending) return [ending.reason, "ending"];
  if (hint) return [`Hint: ${hint.san}`, ""];
  if (cursor !== front) return ["An earlier position. Go to the last move to play on.", ""];
  if (view.paused) return ["Paused", ""];
  const [side, placed] = [capitalised(position.turn), position.moves[0]?.ply.role];
  if (position.automatic === "coin") return [`A coin decides where the ${placed} goes`, ""];
  if (position.automatic) return [`${side}’s ${placed} has one square only`, ""];
  if (live?.engine.includes(position.turn)) return ["Steeplechase is thinking", "thinking"];
  if (position.unplaced.length > 0) return [`${side} to place a ${placed}`, ""];
  return [`${side} to move${position.check ? ", in check" : ""}`, ""];
}

/** @param {Session} session */
function showButtons({ cursor, live, mayMove, retractable, view }) {
  const [isWatched, hasMore] = [live?.engine.length === 2, cursor.children.length > 0];
  /** @type {Record<string, unknown>} */
  const enabled = {
    first: cursor.parent,
    back: cursor.parent,
    forward: hasMore,
    last: cursor.next,
    undo: retractable,
    hint: mayMove && !cursor.position?.ending,
  };
  for (const [id, isOn] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !isOn;
  part("resign").hidden = !live || isWatched;
  part("pause").hidden = !isWatched;
  part("promote").hidden = cursor.isMain();
  setText("pause-text", view.paused ? "Play on" : "Pause");
}
