// The men on the board. Each glides to its new square, whatever the move that took it there.

/** @import { Man } from "../base/types.js" */
/** @import { Geometry } from "./geometry.js" */

import { html } from "../base/dom.js";
import { drawMan } from "./draw.js";
import { coordinatesOf, pointOf } from "./geometry.js";

/** @typedef {Record<string, Man | null>} Men by square, where null stands for none */
/** @typedef {{man: Man, element: HTMLElement}} Piece */

/** @type {(one: Man, other: Man | null | undefined) => boolean} */
export const isAlike = (one, other) => one.color === other?.color && one.role === other.role;

/** @type {(one: string, other: string) => number} */
function distance(one, other) {
  const [[x0, y0], [x1, y1]] = [coordinatesOf(one), coordinatesOf(other)];
  return Math.hypot(x1 - x0, y1 - y0);
}

export class MenLayer {
  /** @type {Map<string, Piece>} */
  #pieces = new Map();

  /** @param {HTMLElement} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /**
   * @param {Men} men
   * @param {Geometry} geometry
   */
  show(men, geometry) {
    const leaving = new Map([...this.#pieces].filter(([at, { man }]) => !isAlike(man, men[at])));
    for (const square of leaving.keys()) this.#pieces.delete(square);
    for (const [square, man] of Object.entries(men)) {
      if (!man) continue;
      const piece = this.#pieces.get(square) ?? take(leaving, man, square) ?? this.#create(man);
      if (JSON.stringify(piece.man) !== JSON.stringify(man)) piece.element.replaceChildren(drawMan(man));
      const [x, y] = pointOf(square, geometry);
      piece.element.style.translate = `${x * 100}% ${y * 100}%`;
      piece.element.dataset.at = square;
      this.#pieces.set(square, { man, element: piece.element });
    }
    for (const { element } of leaving.values()) element.remove();
  }

  /** @param {string} square */
  elementAt(square) {
    return this.#pieces.get(square)?.element;
  }

  /** @param {Man} man */
  #create(man) {
    return { man, element: this.layer.appendChild(html("div", { class: "piece" }, drawMan(man))) };
  }
}

/**
 * Takes out of `leaving` the piece like `man` that is nearest to `square`.
 * @param {Map<string, Piece>} leaving
 * @param {Man} man
 * @param {string} square
 */
function take(leaving, man, square) {
  const alike = [...leaving].filter(([, piece]) => isAlike(man, piece.man));
  const nearest = alike.sort(
    ([one], [other]) => distance(one, square) - distance(other, square),
  )[0];
  if (nearest) leaving.delete(nearest[0]);
  return nearest?.[1];
}
