// One side's pieces in hand, with their counts, and its button to pass.

/** @import { Color, Held } from "../base/types.js" */
/** @import { Board } from "./board.js" */

import { button, html, keepingFocus } from "../base/dom.js";
import { drawMan, nameOf } from "./draw.js";
import { carryIn } from "./input.js";

export class Hand {
  /** The page puts it beside the board. */
  element = html("span", { class: "hand", role: "group", hidden: true });
  #tray = html("span", { class: "tray" });
  #pass = button({ class: "pass" }, () => this.#board.offer(this.#passes), "Pass");
  /** @type {Map<string, HTMLElement>} by slot */
  #buttons = new Map();
  /** @type {Board} */
  #board;
  /** @type {Color} */
  #color;

  /**
   * @param {Board} board
   * @param {Color} color
   */
  constructor(board, color) {
    [this.#board, this.#color] = [board, color];
    this.element.ariaLabel = `${color}’s hand`;
    this.element.append(this.#pass, this.#tray);
  }

  get #passes() {
    const moves = this.#board.open?.moves ?? [];
    return moves.filter(({ ply, targets }) => ply.color === this.#color && targets.length === 0);
  }

  /** @param {Held[] | null} hands both sides' pieces, or null in a game without hands */
  show(hands) {
    const own = (hands ?? []).filter(({ man }) => man.color === this.#color);
    const buttons = new Map(own.map((held) => [held.slot, this.#button(held)]));
    const isSame = [...buttons.values()].every((it, index) => this.#tray.children[index] === it);
    this.#buttons = buttons;
    keepingFocus(() => {
      if (!isSame || this.#tray.children.length > own.length) {
        this.#tray.replaceChildren(...buttons.values());
      }
      [this.#tray.hidden, this.#pass.hidden] = [!hands, this.#passes.length === 0];
      this.element.hidden = !hands && this.#pass.hidden;
    });
  }

  /** A button lasts while its piece is held, so that it keeps the focus and the pointer. */
  #button(/** @type {Held} */ { slot, man, count }) {
    const [board, old, name] = [this.#board, this.#buttons.get(slot), nameOf(man)];
    const element = old?.title === name ? old : this.#create(slot, man);
    element.dataset.count = String(count);
    element.ariaLabel = `${name}, ${count} in hand`;
    element.ariaPressed = String(board.selected === slot);
    element.ariaDisabled = String(!board.isMovable(slot));
    element.classList.toggle("premove", board.premove?.from === slot);
    return element;
  }

  /** @type {(slot: string, man: Held["man"]) => HTMLElement} */
  #create(slot, man) {
    const board = this.#board;
    const attributes = { type: "button", "data-slot": slot, title: nameOf(man) };
    const element = html("button", attributes, drawMan(man));
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !board.isMovable(slot)) return;
      const wasSelected = board.selected === slot;
      board.pick(slot);
      carryIn(board, man, event, (square, isDrag) => {
        if (board.selected !== slot) return;
        if (square && isDrag) board.choose(square, true);
        else if (wasSelected) board.select(null);
      });
    });
    // The keyboard and a screen reader click with no pointer, and go on to choose a square.
    element.addEventListener("click", ({ detail }) => {
      if (detail > 0 || !board.isMovable(slot)) return;
      if (board.selected === slot) return board.select(null);
      board.pick(slot);
      board.squares.focus();
    });
    return element;
  }
}
