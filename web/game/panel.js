// What stands around the board: the players and their clocks, the status, and the buttons' states.

/** @import { Color } from "../shared/types.js" */
/** @import { Session } from "./session.js" */

import { connection } from "../shared/api.js";
import { capitalised, find, part, setText } from "../shared/dom.js";
import { Seat } from "../shared/seat.js";
import { opponent } from "./session.js";
import { playerName } from "./store.js";

const [top, bottom] = [new Seat(part("top")), new Seat(part("bottom"))];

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
  part("status").className = `status ${kind}`;
  showPlayers(session);
  showButtons(session);
}

/** @type {(session: Session) => [Seat, Color][]} */
function seats({ view }) {
  const near = view.flipped ? "black" : "white";
  return [
    [top, opponent(near)],
    [bottom, near],
  ];
}

/** @param {Session} session */
function showPlayers(session) {
  const { turn, unplaced } = session.cursor.position ?? {};
  for (const [seat, color] of seats(session)) {
    seat.show({ color, name: playerName(session.sheet, color), isDue: turn === color, unplaced });
  }
}

/** @param {Session} session */
export function showClocks(session) {
  for (const [seat, color] of seats(session)) {
    seat.showClock(session.clocks()?.[color], session.ticking === color);
  }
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
