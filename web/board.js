// The board: its squares, what is marked on them, and the choosing of a move.

/** @import { Option, Position } from "./types.js" */
/** @import { Way } from "./draw.js" */
/** @import { Session } from "./session.js" */
/** @import { Step } from "./tree.js" */

import { button, find, html, part } from "./dom.js";
import { drawArrow, drawMan, drawTarget, nameOf, pointOf, squareAt } from "./draw.js";
import { MenLayer } from "./men.js";

/**
 * The signs for the man on `from`, or with null for a set-up ply.
 * @param {Position} position
 * @param {string | null} from
 * @param {boolean} flipped
 */
export function drawTargets({ moves, objections, men }, from, flipped) {
  const signs = new Map();
  for (const { to } of objections.filter((objection) => objection.from === from)) {
    if (to) signs.set(to, "forbidden");
  }
  for (const { ply, targets } of moves.filter(({ ply }) => from && ply.from === from)) {
    for (const to of targets) signs.set(to, ply.shape ?? (men[to] ? "capture" : "step"));
  }
  return [...signs].flatMap(([square, kind]) => {
    const point = pointOf(square, flipped);
    if (!men[square] || kind === "capture") return drawTarget(point, kind);
    // The man on the square stays in view.
    const frame = kind === "forbidden" ? [] : [drawTarget(point, "capture")];
    return [...frame, drawTarget(point, kind, 0.8)];
  });
}

export class Board {
  /** @type {string | null} */
  selected = null;
  /** @type {Way[]} the arrows and rings that the user has drawn */
  sketches = [];
  men = new MenLayer(part("men"));
  /** @type {HTMLElement[]} from the top left */
  cells = [];
  /** @type {Step | undefined} */
  #step;

  /** @param {() => Session} current */
  constructor(current) {
    this.current = current;
    for (let y = 0; y < 8; y++) {
      const row = Array.from({ length: 8 }, (_, x) =>
        html("div", { role: "gridcell", tabindex: -1, class: (x + y) % 2 ? "dark" : "light" }),
      );
      part("board").append(html("div", { role: "row" }, ...row));
      this.cells.push(...row);
    }
    this.cells[52].tabIndex = 0;
  }

  /** The position, if a person may move in it. */
  get #open() {
    return this.current().mayMove ? this.current().cursor.position : undefined;
  }

  /**
   * The moves that `square` would choose now.
   * @param {string} square
   */
  optionsTo(square) {
    const moves = this.#open?.moves ?? [];
    return moves.filter(
      ({ ply, targets }) => ply.from === this.selected && targets.includes(square),
    );
  }

  /** @param {string} square */
  isMovable(square) {
    const position = this.#open;
    return position?.unplaced.length === 0 && position.men[square]?.color === position.turn;
  }

  /** @param {string | null} square */
  select(square) {
    this.selected = square;
    this.show();
  }

  /**
   * Does what a click on `square` means: moves there, says why not, or picks up the man.
   * @param {string} square
   */
  choose(square) {
    const [options, from] = [this.optionsTo(square), this.selected];
    if (options.length > 1) return this.#askWhich(options, square);
    if (options.length === 1) return this.current().play(options[0], "human");
    const isPicked = this.isMovable(square) && square !== from;
    const objection = this.#open?.objections.find(
      (it) => it.from === from && (it.to === square || (!it.to && !this.isMovable(square))),
    );
    this.selected = isPicked ? square : null;
    this.current().complain(objection?.reason ?? "");
  }

  show() {
    const { cursor, view } = this.current();
    if (this.#step !== cursor) [this.#step, this.selected, this.sketches] = [cursor, null, []];
    if (!this.#open) this.selected = null;
    if (!this.selected) find("promotion", HTMLDialogElement).close();
    if (!cursor.men) return;
    this.men.show(cursor.men, view.flipped);
    this.cells.forEach((cell, index) => this.#showCell(cell, index % 8, Math.floor(index / 8)));
    const targets = this.#open ? drawTargets(this.#open, this.selected, view.flipped) : [];
    const sketches = this.sketches.map((way) => drawArrow(way, view.flipped, "sketch"));
    part("stage").classList.toggle("placing", Boolean(this.#open?.unplaced.length));
    find("signs", SVGElement).replaceChildren(...targets, ...sketches);
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} x
   * @param {number} y
   */
  #showCell(cell, x, y) {
    const { cursor, view } = this.current();
    const square = squareAt([x, y], view.flipped) ?? "";
    const [man, option, last] = [cursor.men?.[square], this.optionsTo(square)[0], cursor.facts.ply];
    const isPlaced = last?.from === null && man?.role !== cursor.parent?.men?.[square]?.role;
    const marks = {
      last: last?.from === square || last?.to === square || (isPlaced && !!cursor.parent?.men),
      check: cursor.position?.check === square,
      reachable: option !== undefined,
      movable: this.isMovable(square),
    };
    for (const [mark, isOn] of Object.entries(marks)) cell.classList.toggle(mark, isOn);
    Object.assign(cell.dataset, {
      square,
      file: y === 7 ? square[0] : "",
      rank: x ? "" : square[1],
    });
    const words = [square, man && nameOf(man), marks.check && "in check", option?.ply.spoken];
    cell.ariaLabel = words.filter(Boolean).join(", ");
    cell.ariaSelected = String(square === this.selected);
    // The man that would be placed shows faintly, and fully under the pointer.
    const ghost = option && !option.ply.from && !man && option.changes[square];
    if (ghost) cell.replaceChildren(drawMan(ghost));
    else if (cell.firstChild) cell.replaceChildren();
  }

  /**
   * @param {Option[]} options that differ only in the man that arrives on `square`
   * @param {string} square
   */
  #askWhich(options, square) {
    const [dialog, session] = [find("promotion", HTMLDialogElement), this.current()];
    const choices = options.toReversed().map((option) => {
      const man = option.changes[square];
      const play = () => session.play(option, "human");
      return button({ "aria-label": option.ply.role }, play, man && drawMan(man));
    });
    const [x, y] = pointOf(square, session.view.flipped);
    const { left, top, width } = part("stage").getBoundingClientRect();
    const size = width / 8;
    dialog.replaceChildren(...choices);
    dialog.classList.toggle("upwards", y > 0);
    dialog.style.left = `${left + x * size}px`;
    dialog.style.top = `${top + (y > 0 ? 8 - choices.length : 0) * size}px`;
    dialog.style.width = `${size}px`;
    dialog.showModal();
  }
}
