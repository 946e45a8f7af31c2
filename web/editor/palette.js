// The rows of pieces beside the board. One is the tool that a click on a square uses.

/** @import { Board } from "../board/board.js" */
/** @import { Color, Man } from "../base/types.js" */

import { button, keepingFocus, part } from "../base/dom.js";
import { drawMan } from "../board/draw.js";
import { follow, squareUnder } from "../board/input.js";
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

  /** @param {Omit<Man, "color">[]} roles */
  show(roles) {
    const { flipped } = this.board.view;
    if (this.#shown === JSON.stringify([flipped, roles])) return;
    this.#shown = JSON.stringify([flipped, roles]);
    this.#tools.clear();
    /** @type {Record<string, Color>} */
    const rows = { top: flipped ? "white" : "black", bottom: flipped ? "black" : "white" };
    for (const [id, color] of Object.entries(rows)) {
      /** @type {Tool[]} */
      const tools = ["move", ...roles.map((role) => ({ color, ...role })), "remove"];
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
    const name = isMan ? `${tool.color} ${tool.role}` : `${tool} pieces`;
    const picture = isMan ? drawMan(tool) : drawIcon(tool === "move" ? "pointer" : "delete");
    const element = button({ "aria-label": name, title: name }, () => this.#pick(tool), picture);
    if (isMan) element.addEventListener("pointerdown", (event) => this.#carry(tool, event));
    this.#tools.set(element, tool);
    return element;
  }

  /**
   * @param {Man} man
   * @param {PointerEvent} first
   */
  #carry(man, first) {
    const { element, geometry } = this.board;
    const picture = drawMan(man, { width: element.clientWidth / geometry.files });
    picture.classList.add("carried");
    /** @param {PointerEvent} event */
    const drag = ({ clientX, clientY }) => {
      Object.assign(picture.style, { left: `${clientX}px`, top: `${clientY}px` });
      document.body.append(picture);
    };
    /** @param {PointerEvent} last */
    const drop = (last) => {
      const square = squareUnder(this.board, last);
      picture.remove();
      if (square) this.onDrop(square, man);
    };
    follow(first, drop, drag);
  }
}
