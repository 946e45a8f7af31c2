// What stands around the board: the players and their clocks, the status, and the buttons' states.

/** @import { Color } from "../base/types.js" */
/** @import { OpenGame } from "./screen.js" */
/** @import { Session } from "./session.js" */

import { opponent } from "../base/color.js";
import { capitalised, part, setEnabled, setText, showStatus } from "../base/dom.js";
import { WAITING, connection } from "../shared/api.js";
import { address } from "../shared/links.js";
import { warn } from "../shared/masthead.js";
import { LOW_TIME_MS, Seat, kindOfEnding } from "../shared/seat.js";
import { playSound } from "../shared/sounds.js";
import { showSteps } from "../shared/steps.js";
import { playerName } from "./store.js";

const PATIENCE_MS = 400;
const FULL = "The browser cannot store this game. Export it, or delete some in “My games”.";
const COPY = "Another tab changed this game, so this is now a copy. “My games” has both.";

const [top, bottom] = [new Seat(part("top")), new Seat(part("bottom"))];
/** @type {Partial<Record<Color, number>>} what the clocks last showed */
let shown = {};
let timer = 0;

/** @param {OpenGame} game */
export function showPanel(game) {
  const { cursor, info, isStored, isCopy } = game.session;
  document.title = `${info.start.title} · Steeplechase`;
  setText("title", info.start.title);
  warn(!isStored ? FULL : isCopy ? COPY : "");
  showSource(game.session);
  showClocks(game);
  showPlayers(game);
  showButtons(game);
  showSteps(cursor);
  const [text, kind] = status(game);
  clearTimeout(timer);
  // A position comes in a few milliseconds, and the status should not flicker meanwhile.
  if (cursor.position || kind !== "thinking") showStatus(text, kind);
  else timer = setTimeout(() => showStatus(text, kind), PATIENCE_MS);
}

/** A game that was played on this site leads back to its page. @param {Session} session */
function showSource({ info }) {
  const site = info.tags.find(([name]) => name === "Site")?.[1] ?? "";
  part("source").hidden = !site.startsWith(address("g/"));
  if (!part("source").hidden) part("source").setAttribute("href", site);
}

/** @type {(session: Session) => [Seat, Color][]} */
function seats({ view }) {
  const near = view.flipped ? "black" : "white";
  return [
    [top, opponent(near)],
    [bottom, near],
  ];
}

/** The user's side, in a game with the engine. @param {Session} session */
const personOf = ({ info: { terms } }) =>
  terms?.engine.length === 1 ? opponent(terms.engine[0]) : null;

/** @param {OpenGame} game */
function showPlayers({ session, screen }) {
  const { position, parent } = session.cursor;
  const { unplaced, taken } = position ?? parent?.position ?? {};
  for (const [seat, color] of seats(session)) {
    const isDue = position?.turn === color && !session.endingAt(session.cursor);
    const name = color === personOf(session) ? "You" : playerName(session.info, color);
    seat.show(screen.board, { color, name, isDue, unplaced, taken });
  }
}

/** @param {OpenGame} game */
export function showClocks({ session, play }) {
  const [clocks, side] = [play.clocks(), session.stopwatch.isRunning ? play.ticking : null];
  for (const [seat, color] of seats(session)) seat.showClock(clocks?.[color], side === color);
  const isPersons = clocks && side && !session.live?.engine.includes(side);
  if (isPersons && clocks[side] < LOW_TIME_MS && (shown[side] ?? 0) >= LOW_TIME_MS) {
    playSound("notice");
  }
  shown = clocks ?? {};
}

/**
 * One sentence on what is due, and its kind.
 * @param {OpenGame} game
 */
function status({ session, retry, play }) {
  const { cursor, front, live, notice, hint, view } = session;
  const [{ position }, ending] = [cursor, session.endingAt(cursor)];
  const isEngines = position && live?.engine.includes(position.turn);
  if (notice) return [notice, "notice"];
  if (ending) return [ending.reason, kindOfEnding(ending, cursor.facts.isEnd ? personOf(session) : null)];
  const waits = !position || isEngines || position.automatic || retry?.state === "judging";
  if (connection.fault && waits) return [WAITING, "notice"];
  if (!position) return ["One moment", "thinking"];
  if (retry) return retry.status;
  if (hint) return [`Hint: ${hint.san}`, ""];
  if (cursor !== front) return ["An earlier position. Go to the last move to play on.", ""];
  if (view.paused) return ["Paused", ""];
  const [side, placed] = [capitalised(position.turn), position.moves[0]?.ply.role];
  if (position.automatic === "coin") return [`A coin decides where the ${placed} goes`, ""];
  if (position.automatic) return [`${side}’s ${placed} has one square only`, ""];
  if (isEngines) return ["Steeplechase is thinking", "thinking"];
  if (position.unplaced.length > 0) return [`${side} to place a ${placed}`, ""];
  const isStuck = position.moves.length > 0 && position.moves.every(({ targets }) => !targets[0]);
  if (isStuck) return [`${side} has no move, and must pass`, ""];
  const clock = connection.fault && play.ticking ? ". The clock waits for the server." : "";
  return [`${side} to move${position.check ? ", in check" : ""}${clock}`, ""];
}

/** @param {OpenGame} game */
function showButtons({ session, retry, reviewer }) {
  const { cursor, live, mayMove, retractable, view } = session;
  const isWatched = live?.engine.length === 2;
  const enabled = {
    undo: retractable,
    hint: mayMove && !cursor.position?.ending,
    "retry-answer": retry?.isOpen,
    "retry-next": retry?.hasNext,
  };
  const visible = {
    actions: !retry,
    after: !retry && !live && session.info.terms && cursor.facts.isEnd,
    retrying: retry,
    hint: live && !isWatched,
    draw: live && !isWatched,
    resign: live && !isWatched,
    pause: isWatched,
    undo: !isWatched,
    write: !live,
    promote: !live && (!cursor.isMain() || (cursor.facts.isEnd && cursor.next)),
    review: reviewer.mayStart && cursor.isMain() && !(cursor.facts.isEnd && cursor.next),
  };
  for (const [id, isOn] of Object.entries(enabled)) setEnabled(part(id), isOn);
  for (const [id, isOn] of Object.entries(visible)) part(id).hidden = !isOn;
  document.body.classList.toggle("retrying", retry !== null);
  setText("pause-text", view.paused ? "Play on" : "Pause");
}
