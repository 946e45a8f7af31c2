// Mouse, touch and keys on the board.

/** @import { Board } from "./board.js" */
/** @import { Point } from "./draw.js" */

import { part } from "./dom.js";
import { squareAt } from "./draw.js";

/** @type {Record<string, Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far a press may wander, in pixels, and still be a click. */
const SLACK = 4;

/** @param {Board} board */
export function attachHands(board) {
  const grid = part("board");
  grid.addEventListener("pointerdown", (event) => {
    const square = squareUnder(board, event);
    if (!square || !event.isPrimary) return;
    // The arrow keys step through the game, unless the keyboard has brought the focus here.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 0) press(board, square, event);
    if (event.button === 2)
      follow(
        event,
        () => {},
        (last) => sketch(board, square, last),
      );
  });
  for (const type of ["mousedown", "contextmenu"]) {
    grid.addEventListener(type, (event) => event.preventDefault());
  }
  board.cells.forEach((cell, index) => {
    cell.addEventListener("keydown", (event) => key(board, index, event));
    // A screen reader clicks with no pointer.
    cell.addEventListener(
      "click",
      (event) => event.detail || board.choose(cell.dataset.square ?? ""),
    );
  });
}

/**
 * The place of the pointer, in squares.
 * @param {PointerEvent} event
 * @returns {Point}
 */
function placeOf({ clientX, clientY }) {
  const { left, top, width } = part("board").getBoundingClientRect();
  return [(8 * (clientX - left)) / width, (8 * (clientY - top)) / width];
}

/** @type {(board: Board, event: PointerEvent) => string | null} */
function squareUnder(board, event) {
  const [x, y] = placeOf(event);
  const square = squareAt([Math.floor(x), Math.floor(y)], board.current().view.flipped);
  return event.type === "pointercancel" ? null : square;
}

/**
 * Follows the pointer of `first` until it is let go.
 * @param {PointerEvent} first
 * @param {(event: PointerEvent) => void} onMove
 * @param {(event: PointerEvent) => void} onEnd
 */
function follow({ pointerId }, onMove, onEnd) {
  const control = new AbortController();
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== pointerId) return;
    if (event.type === "pointermove") return onMove(event);
    control.abort();
    onEnd(event);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, listener, { signal: control.signal });
  }
}

/**
 * @param {Board} board
 * @param {string} square
 * @param {PointerEvent} first
 */
function press(board, square, first) {
  const [wasSelected, isTarget] = [board.selected === square, board.optionsTo(square).length > 0];
  board.sketches = [];
  // A choice of several opens on release, or a finger's tap would go on to pick from it.
  if (board.optionsTo(square).length > 1) {
    return part("board").addEventListener("click", () => board.choose(square), { once: true });
  }
  if (!wasSelected) board.choose(square);
  const piece = board.men.elementAt(square);
  if (isTarget || board.selected !== square || !piece) return;
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const wandered = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    if (wandered > SLACK) piece.classList.add("held");
    if (!piece.classList.contains("held")) return;
    piece.style.setProperty(
      "--held",
      placeOf(event)
        .map((at) => `${(at - 0.5) * 100}%`)
        .join(" "),
    );
  };
  follow(first, drag, (last) => {
    const target = squareUnder(board, last);
    if (target && target !== square && board.selected === square) drop(board, target);
    else if (!target || (wasSelected && !piece.classList.contains("held"))) board.select(null);
    // The man is put down where it is, and does not glide there.
    piece.classList.replace("held", "dropped");
    piece.getBoundingClientRect();
    piece.classList.remove("dropped");
  });
}

/** @type {(board: Board, square: string) => void} */
function drop(board, square) {
  board.choose(square);
  if (board.selected === square) board.select(null);
}

/** @type {(board: Board, from: string, last: PointerEvent) => void} */
function sketch(board, from, last) {
  const to = squareUnder(board, last);
  const others = board.sketches.filter((way) => way.from !== from || way.to !== to);
  const isNew = to && others.length === board.sketches.length;
  board.sketches = isNew ? [...others, { from, to, shape: null }] : others;
  board.show();
}

/** @type {(board: Board, index: number, event: KeyboardEvent) => void} */
function key(board, index, event) {
  const [cell, direction] = [board.cells[index], DIRECTIONS[event.key]];
  if (direction) {
    const [x, y] = [(index % 8) + direction[0], Math.floor(index / 8) + direction[1]];
    const next = squareAt([x, y], false) ? board.cells[8 * y + x] : cell;
    for (const other of board.cells) other.tabIndex = other === next ? 0 : -1;
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    board.choose(cell.dataset.square ?? "");
  } else if (event.key === "Escape") {
    board.select(null);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
