// The page of a match that is being watched. It asks for the state, draws it, and asks again.

/** @import { FinishedGame, Replay, State } from "./types.js" */

import { find, html, onPress, part, setEnabled, setText, sleep } from "../base/dom.js";
import { LiveBoard } from "./live.js";
import { showResults } from "./results.js";

/** As many as the server sends. */
const [BOARDS, LISTED] = [8, 20];

/** The first slot on show, and the index after the newest game listed, unless the list follows. */
const paging = { slot: 0, end: /** @type {number | null} */ (null) };
/** @type {LiveBoard[]} */
const boards = [];
/** @type {State | null} */
let shown = null;
/** @type {Replay[] | null} the last games, the newest first, once the server has gone */
let kept = null;
const [list, place] = [part("games"), find("place", HTMLInputElement)];

/**
 * Tells whether the match may have more to show.
 * @param {boolean} now whether the server should answer without its usual pause
 */
async function look(now) {
  if (kept) return showKept(kept);
  const query = () => `slot=${paging.slot}${paging.end === null ? "" : `&end=${paging.end}`}`;
  const asked = query();
  try {
    const response = await fetch(`state?now=${now}&${asked}`);
    if (!response.ok) throw new Error(response.statusText);
    /** @type {State} */
    const state = await response.json();
    if (asked !== query()) return true;
    setText("warning", "");
    show(state, now);
    if (state.isLeaving) await keepGames();
    return !state.isOver;
  } catch {
    setText("warning", "The match is no longer running. This is the last that it showed.");
    for (const board of boards) board.freeze();
    await sleep(2000);
    return true;
  }
}

/** Takes the last games, and what shows them, from a server that waits only for this. */
async function keepGames() {
  const [{ Replayer }, response] = await Promise.all([import("./replay.js"), fetch("replays")]);
  /** @type {Replay[]} */
  const games = await response.json();
  const replayer = new Replayer();
  list.addEventListener("click", (event) => {
    const address = event.target instanceof Element && event.target.closest("a")?.hash;
    const game = games.find(({ summary }) => address === `#${summary.index}`);
    event.preventDefault();
    if (game) replayer.show(game);
  });
  showKept((kept = games));
  // It may be gone before it has answered.
  await fetch("leave", { method: "POST" }).catch(() => {});
}

/** @param {Replay[]} games */
function showKept(games) {
  const all = games.map(({ summary }) => summary);
  const older = all.filter(({ index }) => index < (paging.end ?? Infinity));
  showGames(older.length > 0 ? older.slice(0, LISTED) : all.slice(-LISTED));
  setEnabled(part("older"), older.length > LISTED);
  for (const id of ["earlier-slots", "later-slots"]) setEnabled(part(id), false);
  return false;
}

/**
 * @param {State} state
 * @param {boolean} isAsked whether the user has just asked for it
 */
function show(state, isAsked) {
  const { event, title, played, planned, isOver, slots } = state;
  document.title = `${played}/${planned} · ${event}`;
  setText("event", `${event} · ${title}`);
  setText("count", `${isOver ? "Over after " : ""}${played} of ${planned} games`);
  find("progress", HTMLProgressElement).value = played / planned;

  while (boards.length < state.boards.length) {
    boards.push(new LiveBoard());
    part("boards").append(boards[boards.length - 1].element);
  }
  boards.forEach((board, index) => board.show(state.boards[index] ?? null));
  part("boards").dataset.count = String(Math.min(slots, BOARDS));
  part("slots").hidden = slots <= BOARDS;
  setText("shown-slots", `Boards ${paging.slot + 1} to ${paging.slot + state.boards.length} of ${slots}`);
  setEnabled(part("earlier-slots"), paging.slot > 0);
  setEnabled(part("later-slots"), paging.slot + BOARDS < slots);

  if (played !== shown?.played || !shown.ratings.players.length) showResults(state);
  // A list that moved under the pointer or the focus would open the wrong game.
  const isHeld = list.matches(":hover") || list.querySelector(":focus-visible");
  if (isAsked || isOver || !isHeld) showGames(state.games);
  shown = state;
}

/** @param {FinishedGame[]} games */
function showGames(games) {
  setEnabled(part("newer"), paging.end !== null);
  setEnabled(part("older"), games.at(-1)?.index);
  if (list.dataset.newest === String(games[0]?.index)) return;
  list.dataset.newest = String(games[0]?.index);
  const row = /** @param {FinishedGame} game */ ({ index, number, white, black, result, reason }) =>
    html(
      "a",
      { href: `game.html#${index}`, target: "_blank" },
      html("span", { class: "quiet" }, String(number)),
      html("span", { class: "name" }, `${white} – ${black}`),
      html("b", {}, result.replaceAll("1/2", "½")),
      html("small", {}, reason),
    );
  list.replaceChildren(...games.map((game) => html("li", {}, row(game))));
}

/** @param {number} end an index, or any other number for the newest */
function listUpTo(end) {
  paging.end = end >= 1 && end < (shown?.played ?? 0) ? Math.floor(end) : null;
  place.value = String(paging.end ?? "");
  void look(true);
}

/** @param {number} change */
function moveSlots(change) {
  paging.slot = Math.max(0, paging.slot + change);
  void look(true);
}

const end = () => Number(list.dataset.newest) + 1;
onPress(part("older"), () => listUpTo(end() - LISTED));
onPress(part("newer"), () => listUpTo(end() + LISTED));
place.addEventListener("change", () => listUpTo(place.valueAsNumber));
onPress(part("earlier-slots"), () => moveSlots(-BOARDS));
onPress(part("later-slots"), () => moveSlots(BOARDS));
setInterval(() => boards.forEach((board) => board.tick()), 100);

// A hidden tab asks seldom, and so costs the match next to nothing.
for (let isFirst = true; await look(isFirst); isFirst = false) {
  if (document.hidden) await sleep(2000);
}
