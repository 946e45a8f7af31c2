// The squares: how each is lit, and what it says to a screen reader.

/** @import { Board } from "./board.js" */

import { html } from "../base/dom.js";
import { drawMan, nameOf } from "./draw.js";
import { shadeOf, squareAt } from "./geometry.js";

export class Squares {
  grid = html("div", { class: "squares", role: "grid", "aria-label": "Board" });
  /** @type {HTMLElement[][]} from the top left */
  rows = [];

  /** @type {(size: import("../base/types.js").Size) => void} */
  resize({ files, ranks }) {
    const cell = () => html("div", { role: "gridcell", tabindex: -1 });
    this.rows = Array.from({ length: ranks }, () => Array.from({ length: files }, cell));
    this.grid.replaceChildren(...this.rows.map((row) => html("div", { role: "row" }, ...row)));
    // Tab leads to where the king's pawn stands in chess.
    this.rows[Math.max(0, ranks - 2)][Math.floor(files / 2)].tabIndex = 0;
  }

  /** Gives the focus to the square that last had it. */
  focus() {
    this.rows.flat().find(({ tabIndex }) => tabIndex === 0)?.focus();
  }

  /** @param {Board} board */
  show(board) {
    this.rows.forEach((row, y) => row.forEach((cell, x) => showCell(board, cell, x, y)));
  }
}

/** @type {(board: Board, cell: HTMLElement, x: number, y: number) => void} */
function showCell(board, cell, x, y) {
  const { selected, premove, geometry } = board;
  const { position, last, lit } = board.view;
  const square = squareAt([x, y], geometry) ?? "";
  const [man, option] = [position.men[square], board.optionsTo(square)[0]];
  const objection = board.open?.objections?.find((it) => it.from === selected && it.to === square);
  const marks = {
    light: shadeOf(square) === "light",
    dark: shadeOf(square) === "dark",
    last: last?.from === square || last?.to === square || lit.includes(square),
    check: position.check === square,
    reachable: option !== undefined,
    movable: board.isMovable(square) && (board.open !== undefined || board.view.player === "free"),
    premovable: board.isMovable(square) && !board.open,
    premove: premove?.from === square || premove?.to === square,
  };
  for (const [mark, isOn] of Object.entries(marks)) cell.classList.toggle(mark, isOn);
  const [file, rank] = [y === geometry.ranks - 1 ? square[0] : "", x ? "" : square.slice(1)];
  const data = { square, file, rank };
  for (const [name, value] of Object.entries(data)) set(cell, `data-${name}`, value);
  const words = [
    square,
    man && nameOf(man),
    marks.check && "in check",
    marks.premove && "premove",
    option?.ply.spoken ?? (objection && `forbidden: ${objection.reason}`),
  ];
  set(cell, "aria-label", words.filter(Boolean).join(", "));
  set(cell, "aria-selected", String(square === selected));
  // The man that would be placed shows faintly, and fully under the pointer.
  const ghost = option && !option.ply.from && !man && option.changes[square];
  if (ghost) cell.replaceChildren(drawMan(ghost));
  else if (cell.firstChild) cell.replaceChildren();
}

/**
 * Leaves an equal value alone, which spares the browser a new layout.
 * @type {(cell: HTMLElement, name: string, value: string) => void}
 */
function set(cell, name, value) {
  if (cell.getAttribute(name) !== value) cell.setAttribute(name, value);
}
