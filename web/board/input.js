// Mouse, touch and keys on the board.

/** @import { Man } from "../base/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Point } from "./geometry.js" */

import { SKETCH_COLOURS, drawMan } from "./draw.js";
import { pointOf, squareAt } from "./geometry.js";

/** @type {Record<string, Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far a press may wander, in pixels, and still be a click. */
const SLACK = 4;

/** @param {Board} board */
export function attachInput(board) {
  const { grid } = board.squares;
  grid.addEventListener("pointerdown", (event) => {
    const square = squareUnder(board, event);
    if (!square || !event.isPrimary) return;
    // The arrow keys step through the game, unless the keyboard has brought the focus here.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 0) press(board, square, event);
    else if (event.button === 2 && board.premove) board.cancel();
    else if (event.button === 2) follow(event, (last) => sketch(board, square, event, last));
  });
  for (const type of ["mousedown", "contextmenu"]) {
    grid.addEventListener(type, (event) => event.preventDefault());
  }
  const squareOf = (/** @type {Event} */ { target }) =>
    target instanceof HTMLElement ? (target.dataset.square ?? "") : "";
  grid.addEventListener("keydown", (event) => key(board, squareOf(event), event));
  // A screen reader clicks with no pointer.
  grid.addEventListener("click", (event) => event.detail || board.choose(squareOf(event)));
}

/**
 * The place of the pointer, in squares.
 * @type {(board: Board, event: PointerEvent) => Point}
 */
function placeOf(board, { clientX, clientY }) {
  const { left, top, width, height } = board.element.getBoundingClientRect();
  const { files, ranks } = board.geometry;
  return [(files * (clientX - left)) / width, (ranks * (clientY - top)) / height];
}

/** @type {(board: Board, event: PointerEvent) => string | null} */
function squareUnder(board, event) {
  const [x, y] = placeOf(board, event);
  const square = squareAt([Math.floor(x), Math.floor(y)], board.geometry);
  return event.type === "pointercancel" ? null : square;
}

/**
 * Follows the pointer of `first` until it is let go.
 * @param {PointerEvent} first
 * @param {(event: PointerEvent) => void} onEnd
 * @param {(event: PointerEvent) => void} [onDrag] once it has moved further than a click does
 */
function follow(first, onEnd, onDrag) {
  const control = new AbortController();
  let isDrag = false;
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== first.pointerId) return;
    isDrag ||= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > SLACK;
    if (event.type === "pointermove") return isDrag && onDrag?.(event);
    control.abort();
    onEnd(event);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, listener, { signal: control.signal });
  }
}

/**
 * Lets the pointer of `first` carry `man` from beside the board.
 * @param {Board} board
 * @param {Man} man
 * @param {PointerEvent} first
 * @param {(square: string | null, isDrag: boolean) => void} onEnd
 */
export function carryIn(board, man, first, onEnd) {
  const picture = drawMan(man, { width: board.element.clientWidth / board.geometry.files });
  picture.classList.add("carried");
  /** @param {PointerEvent} event */
  const drag = ({ clientX, clientY }) => {
    Object.assign(picture.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(picture);
  };
  /** @param {PointerEvent} last */
  const drop = (last) => {
    const isDrag = picture.isConnected;
    picture.remove();
    onEnd(squareUnder(board, last), isDrag);
  };
  follow(first, drop, drag);
}

/** @type {(board: Board, square: string, first: PointerEvent) => void} */
function press(board, square, first) {
  const [wasSelected, options] = [board.selected === square, board.optionsTo(square)];
  board.sketch(null);
  // The picker opens on release, and not if the pointer has slid off the square.
  if (options.length > 1) {
    return follow(first, (last) => {
      if (squareUnder(board, last) === square) board.choose(square);
      else board.select(null);
    });
  }
  if (!wasSelected) board.choose(square);
  const piece = board.men.elementAt(square);
  if (options.length > 0 || board.selected !== square || !piece) return;
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const place = placeOf(board, event).map((at) => `${(at - 0.5) * 100}%`);
    piece.classList.toggle("held", board.selected === square);
    piece.style.setProperty("--held", place.join(" "));
  };
  /** @param {PointerEvent} last */
  const drop = (last) => {
    const [target, isHeld] = [squareUnder(board, last), board.selected === square];
    if (isHeld && target && target !== square) board.choose(target, true);
    else if (isHeld && !target && last.type === "pointerup") board.carry(null);
    else if (!target || (wasSelected && !piece.classList.contains("held"))) board.select(null);
    // The man is put down where it is, and does not glide there.
    piece.classList.replace("held", "dropped");
    piece.getBoundingClientRect();
    piece.classList.remove("dropped");
  };
  follow(first, drop, drag);
}

/** @type {(board: Board, from: string, first: PointerEvent, last: PointerEvent) => void} */
function sketch(board, from, { shiftKey, ctrlKey, altKey }, last) {
  const to = squareUnder(board, last);
  const kind = SKETCH_COLOURS[Number(shiftKey || ctrlKey) + 2 * Number(altKey)];
  if (to) board.sketch({ from, to, kind });
}

/** @type {(board: Board, square: string, event: KeyboardEvent) => void} */
function key(board, square, event) {
  const [{ rows }, direction] = [board.squares, DIRECTIONS[event.key]];
  if (direction) {
    const [x, y] = pointOf(square, board.geometry);
    const next = rows[y + direction[1]]?.[x + direction[0]] ?? rows[y][x];
    for (const cell of rows.flat()) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    board.choose(square);
  } else if (event.key === "Escape") {
    board.cancel();
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
