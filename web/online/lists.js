// The lists of the home page: the lobby, a player's finished games, and the leaders.

/** @import { Color } from "../base/types.js" */
/** @import { History, Lobby, Standing, Summary } from "./types.js" */

import { opponent } from "../base/color.js";
import { counted, html, keepingFocus, part } from "../base/dom.js";
import { clockText } from "../shared/seat.js";
import { pageOf } from "./calls.js";
import { challengerOf, openSideText, playerText, ratingText, termsText } from "./words.js";

/** @type {(headline: string, detail: string) => HTMLElement} */
const lines = (headline, detail) =>
  html("div", {}, html("b", {}, headline), html("small", {}, detail));

/**
 * @param {Summary} game
 * @param {string} headline
 * @param {string} note at the right, of the class `kind`
 */
function gameRow(game, headline, note, kind = "", more = "") {
  const detail = [game.title, termsText(game), more].filter(Boolean).join(" · ");
  const parts = [lines(headline, detail), html("span", { class: kind }, note)];
  return html("li", {}, html("a", { class: "entry", href: pageOf(game.id) }, ...parts));
}

/**
 * Changes only the rows that differ, so that a refresh takes none from under a finger. A list with
 * nothing to show or say is hidden.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
function fill(id, rows) {
  const [list, old] = [part(id), [...part(id).children]];
  keepingFocus(() => {
    rows.forEach((row, index) => {
      if (!old[index]) list.append(row);
      else if (!old[index].isEqualNode(row)) old[index].replaceWith(row);
    });
    for (const row of old.slice(rows.length)) row.remove();
  });
  list.closest("section")?.toggleAttribute("hidden", rows.length === 0 && !list.dataset.empty);
}

/** @type {(game: Summary & {side: Color}) => string} */
const against = (game) => (game.isOpen ? "Your challenge" : playerText(game, opponent(game.side)));

/** @param {Lobby["own"][number]} game */
const dueText = ({ dueIn, hasOffer }) =>
  [hasOffer && "Answer an offer", dueIn !== null && `${clockText(dueIn)} left`]
    .filter(Boolean)
    .join(" · ");

/** A live challenge can be taken only while its page is open. @param {Summary} game */
function waitingText({ isOpen, terms }) {
  if (!isOpen) return "Their move";
  return "days" in terms.pace ? "Open" : "Paused unless its page is open";
}

/** @type {(game: Summary & {side: Color}, more: string) => HTMLElement} */
function resultRow(game, more) {
  const win = game.side === "white" ? "1-0" : "0-1";
  const note = { "*": "Aborted", "1/2-1/2": "Draw", [win]: "Won" }[game.ending?.result ?? "*"] ?? "Lost";
  return gameRow(game, against(game), note, note.toLowerCase(), more);
}

/**
 * @param {Lobby} lobby
 * @param {(Summary & {side: Color})[]} ended games whose result is news
 */
export function showLobby({ own, challenges, playing }, ended) {
  const due = own.filter(({ dueIn, hasOffer }) => dueIn !== null || hasOffer);
  const waiting = own.filter((game) => !due.includes(game));
  const news = due.length + ended.length;
  document.title = `${news > 0 ? `(${news}) ` : ""}Steeplechase`;
  fill(
    "ended",
    ended.map((game) => resultRow(game, game.ending?.reason ?? "")),
  );
  fill(
    "due",
    due.map((game) => gameRow(game, against(game), dueText(game), "call")),
  );
  fill(
    "waiting",
    waiting.map((game) => gameRow(game, against(game), waitingText(game))),
  );
  fill(
    "challenges",
    challenges.map((game) =>
      gameRow(game, playerText(game, challengerOf(game)), "Play", "call", openSideText(game)),
    ),
  );
  fill(
    "playing",
    playing.map((game) =>
      gameRow(game, `${playerText(game, "white")} – ${playerText(game, "black")}`, "Watch"),
    ),
  );
}

/** @type {(standing: Standing, headline: string, place?: number) => HTMLElement} */
function standingRow({ rating, games }, headline, place) {
  const number = place ? html("span", { class: "place" }, String(place)) : null;
  const points = html("span", { class: "call" }, ratingText(rating));
  return html("li", { class: "entry" }, number, lines(headline, counted(games, "game")), points);
}

/** @param {History} history */
export function showHistory({ ratings, games, next }) {
  fill(
    "ratings",
    ratings.map((standing) => standingRow(standing, standing.title)),
  );
  fill(
    "finished",
    games.map((game) => resultRow(game, new Date(1000 * game.date).toLocaleDateString())),
  );
  part("export").hidden = games.length === 0;
  part("older").hidden = next === null;
}

/** @param {Standing[][]} boards one for each game that has rated players */
export function showLeaders(boards) {
  const sections = boards.map((board) => {
    const rows = board.map((standing, index) => standingRow(standing, standing.name, index + 1));
    return html("section", {}, html("h2", {}, board[0].title), html("ol", {}, ...rows));
  });
  const note =
    boards.length > 0
      ? "Ratings are Glicko-2. One with a question mark is still unsure, and ranks lower for that."
      : "Nobody has played a rated game yet. Two players with accounts can.";
  part("leaders-view").replaceChildren(...sections, html("p", { class: "quiet" }, note));
}
