// Where each square lies, in units of one square from the top left corner.

/** @import { Size } from "../base/types.js" */

/** @typedef {[number, number]} Point */
/** @typedef {Size & {flipped?: boolean}} Geometry when it is flipped, Black is at the bottom */

const FILES = "abcdefghijkl";

/** The pattern of a square's name, from a1 to l10. */
export const SQUARE = "[a-l](?:10|[1-9])";

/** Whether a move from `place` is a drop from a hand. @param {string} place */
export const isSlot = (place) => place.endsWith("@");

/** The squares of a move in coordinates. A placement comes from none. @param {string} move */
export function wayOf(move) {
  const [to, from = null] = move.match(new RegExp(SQUARE, "g"))?.reverse() ?? [];
  return to ? { from, to } : undefined;
}

/** The file and the rank, each from 0. @type {(square: string) => Point} */
export const coordinatesOf = (square) => [FILES.indexOf(square[0]), Number(square.slice(1)) - 1];

/** On a board of any size, a1 is dark. @param {string} square */
export function shadeOf(square) {
  const [file, rank] = coordinatesOf(square);
  return (file + rank) % 2 ? "light" : "dark";
}

/** From coordinates to a point, or back. @type {(point: Point, geometry: Geometry) => Point} */
const turn = ([x, y], { files, ranks, flipped }) =>
  flipped ? [files - 1 - x, y] : [x, ranks - 1 - y];

/** @type {(square: string, geometry: Geometry) => Point} */
export const pointOf = (square, geometry) => turn(coordinatesOf(square), geometry);

/** @type {(point: Point, geometry: Geometry) => string | null} */
export function squareAt([x, y], geometry) {
  if (Math.min(x, y) < 0 || x >= geometry.files || y >= geometry.ranks) return null;
  const [file, rank] = turn([x, y], geometry);
  return FILES[file] + (rank + 1);
}
