// The rows of pieces beside the board. One is the tool that a click on a square uses.

/** @import { Board } from "../board/board.js" */
/** @import { Color, Man } from "../base/types.js" */

import { button, keepingFocus, part } from "../base/dom.js";
import { drawMan, nameOf } from "../board/draw.js";
import { carryIn } from "../board/input.js";
import { drawIcon } from "../shared/icons.js";

/** @typedef {Man | "move" | "remove"} Tool */

export class Palette {
  /** @type {Tool} */
  tool = "move";
  /** @type {Map<HTMLElement, Tool>} */
  #tools = new Map();
  #shown = "";

  /**
   * @param {Board} board
   * @param {(square: string, man: Man) => void} onDrop
   */
  constructor(board, onDrop) {
    this.board = board;
    this.onDrop = onDrop;
  }

  /** @param {Man[]} roles of either colour */
  show(roles) {
    const { flipped } = this.board.view;
    if (this.#shown === JSON.stringify([flipped, roles])) return;
    this.#shown = JSON.stringify([flipped, roles]);
    this.#tools.clear();
    /** @type {Record<string, Color>} */
    const rows = { top: flipped ? "white" : "black", bottom: flipped ? "black" : "white" };
    for (const [id, color] of Object.entries(rows)) {
      /** @type {Tool[]} */
      const tools = ["move", ...roles.map((role) => ({ ...role, color })), "remove"];
      part(id).ariaLabel = `${color} pieces`;
      keepingFocus(() => part(id).replaceChildren(...tools.map((tool) => this.#button(tool))));
    }
    this.#pick("move");
  }

  /** @param {Tool} tool */
  #pick(tool) {
    this.tool = tool;
    this.board.select(null);
    for (const [element, own] of this.#tools)
      element.setAttribute("aria-pressed", String(own === tool));
  }

  /** @param {Tool} tool */
  #button(tool) {
    const isMan = typeof tool === "object";
    const name = isMan ? nameOf(tool) : `${tool} pieces`;
    const picture = isMan ? drawMan(tool) : drawIcon(tool === "move" ? "pointer" : "delete");
    const element = button({ "aria-label": name, title: name }, () => this.#pick(tool), picture);
    element.addEventListener("pointerdown", (event) => {
      if (isMan) carryIn(this.board, tool, event, (square) => square && this.onDrop(square, tool));
    });
    this.#tools.set(element, tool);
    return element;
  }
}
