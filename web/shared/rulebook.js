// What stands beside the board: the game's rules, and how each of its new pieces moves.

/** @import { Catalogue, PieceCard, Rulebook, Size } from "../base/types.js" */

import { capitalised, html, part } from "../base/dom.js";
import { drawMan, drawTarget } from "../board/draw.js";
import { pointOf } from "../board/geometry.js";
import * as api from "./api.js";
import { drawSquares, explain, outermost } from "./cards.js";

/** The squares of a piece's diagram, each way. The longest leap fits. */
const SIZE = 7;
const LEGEND = "A dot is a move, a faint one a first move, and corners are a capture.";

let wanted = "";

/**
 * @param {Catalogue} catalogue
 * @param {string} game
 * @param {string} lessons the address of their page
 * @param {string} start the FEN from which it is played
 */
export async function showRules({ games, jumpers }, game, lessons, start = "") {
  const names = (wanted = game).split("+");
  const cards = outermost(games, names).map((entry) => {
    const attributes = { class: "card", href: `${lessons}#${entry.name}`, title: "Learn it" };
    return html("a", attributes, ...explain(entry));
  });
  part("rules").replaceChildren(...cards);
  if (games.some(({ name }) => name === names[0])) {
    const letters = start.split(" ")[0].toUpperCase();
    const present = jumpers.filter(({ man }) => man.letter && letters.includes(man.letter));
    return part("rules").append(...present.map((piece) => cardOf(piece, { files: 8, ranks: 8 })));
  }
  // The board itself says why a game cannot be used.
  const book = await api.patiently(() => api.rulebook(game)).catch(() => null);
  if (book && game === wanted) part("rules").replaceChildren(...cardsOf(book), ...cards);
}

/** @param {Rulebook} book */
function cardsOf({ title, sentence, credit, departures, pieces, files, ranks }) {
  const unusual = pieces.filter(({ isUsual }) => !isUsual);
  const lines = [sentence, ...departures, unusual.length > 0 && LEGEND].map(
    (text) => text && html("small", {}, text),
  );
  const inventor = credit && html("small", { class: "credit" }, credit);
  const words = html("span", {}, html("b", {}, title), ...lines, inventor);
  const cards = unusual.map((piece) => cardOf(piece, { files, ranks }));
  return [html("div", { class: "card" }, words), ...cards];
}

/** @type {(piece: PieceCard, board: Size) => HTMLElement} */
function cardOf(piece, board) {
  const { man, betza, worth, height, square, moves, captures } = piece;
  const facts = [
    betza === "" && "It does not move",
    worth > 0 && `Worth about ${(worth / 100).toFixed(1)} pawns`,
    height !== null && `Height ${height}`,
  ].map((text) => text && html("small", {}, text));
  const [goes, takes] = [moves, captures].map((squares) => squares.join(" ") || "nothing");
  const spoken = `From ${square} it moves to ${goes}, and captures on ${takes}.`;
  return html(
    "div",
    { class: "card portrait", title: betza && `In Betza’s notation: ${betza}` },
    draw(piece, board),
    html("span", {}, html("b", {}, `${capitalised(man.role)} (${man.letter})`), ...facts),
    html("span", { class: "unseen" }, spoken),
  );
}

/** @type {(piece: PieceCard, board: Size) => Element} */
function draw({ man, square, screens, moves, firstMoves, captures }, board) {
  const at = (/** @type {string} */ name) => pointOf(name, board);
  const [left, top] = at(square).map((middle) => middle - (SIZE - 1) / 2);
  const picture = drawSquares(board, left, top, SIZE);
  const faint = firstMoves.map((name) => drawTarget(at(name), "step"));
  for (const sign of faint) sign.classList.add("ghost");
  for (const name of [square, ...screens]) {
    const [x, y] = at(name);
    const drawn = name === square ? man : { color: man.color, role: "pawn" };
    picture.append(drawMan(drawn, { x, y, width: 1, height: 1 }));
  }
  picture.append(
    ...faint,
    ...moves.map((name) => drawTarget(at(name), "step")),
    ...captures.map((name) => drawTarget(at(name), "capture")),
  );
  return picture;
}
