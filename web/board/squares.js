// The 64 squares: how each is lit, and what it says to a screen reader.

/** @import { Board } from "./board.js" */

import { html } from "../base/dom.js";
import { drawMan, nameOf, squareAt } from "./draw.js";

export class Squares {
  grid = html("div", { class: "squares", role: "grid", "aria-label": "Board" });
  /** @type {HTMLElement[]} from the top left */
  cells = [];

  constructor() {
    for (let y = 0; y < 8; y++) {
      const row = Array.from({ length: 8 }, (_, x) =>
        html("div", { role: "gridcell", tabindex: -1, class: (x + y) % 2 ? "dark" : "light" }),
      );
      this.grid.append(html("div", { role: "row" }, ...row));
      this.cells.push(...row);
    }
    this.cells[52].tabIndex = 0;
  }

  /** @param {Board} board */
  show(board) {
    this.cells.forEach((cell, index) => showCell(board, cell, index % 8, Math.floor(index / 8)));
  }
}

/** @type {(board: Board, cell: HTMLElement, x: number, y: number) => void} */
function showCell(board, cell, x, y) {
  const { selected, premove } = board;
  const { position, flipped, last, lit } = board.view;
  const square = squareAt([x, y], flipped) ?? "";
  const [man, option] = [position.men[square], board.optionsTo(square)[0]];
  const objection = board.open?.objections?.find((it) => it.from === selected && it.to === square);
  const marks = {
    last: last?.from === square || last?.to === square || lit.includes(square),
    check: position.check === square,
    reachable: option !== undefined,
    movable: board.isMovable(square) && (board.open !== undefined || board.view.player === "free"),
    premovable: board.isMovable(square) && !board.open,
    premove: premove?.from === square || premove?.to === square,
  };
  for (const [mark, isOn] of Object.entries(marks)) cell.classList.toggle(mark, isOn);
  const data = { square, file: y === 7 ? square[0] : "", rank: x ? "" : square[1] };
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
