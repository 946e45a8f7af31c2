// Each rule in a sentence and a small diagram.

/** @import { NamedGame, Size } from "../base/types.js" */

import { html, svg } from "../base/dom.js";
import { drawArrow, drawMan, drawTargets } from "../board/draw.js";
import { coordinatesOf, pointOf, shadeOf, squareAt } from "../board/geometry.js";

const SIZE = 4;

/**
 * @param {NamedGame} entry
 * @param {boolean} isLive whether the diagram plays its move
 */
export function explain({ title, sentence, credit, diagram }, isLive = false) {
  const lines = [html("small", {}, sentence), credit && html("small", { class: "credit" }, credit)];
  return [drawDiagram(diagram, isLive), html("span", {}, html("b", {}, title), ...lines)];
}

/**
 * Of the games that are named, those that no other of them includes.
 * @param {NamedGame[]} games
 * @param {string[]} names
 */
export function outermost(games, names) {
  const named = games.filter(({ name }) => names.includes(name));
  return named.filter(
    (one) => !named.some((other) => other !== one && other.includes.includes(one.name)),
  );
}

/** @type {(place: number[], kind: string) => Element} */
const tile = ([x, y], kind) => svg("rect", { x, y, width: 1, height: 1, class: kind });

/**
 * An empty part of `board`, of `size` squares each way.
 * @type {(board: Size, left: number, top: number, size: number) => Element}
 */
export function drawSquares(board, left, top, size) {
  const viewBox = `${left} ${top} ${size} ${size}`;
  const picture = svg("svg", { class: "diagram", viewBox, "aria-hidden": true });
  for (let index = 0; index < size * size; index++) {
    const [x, y] = [left + (index % size), top + Math.floor(index / size)];
    const square = squareAt([x, y], board);
    if (square) picture.append(tile([x, y], shadeOf(square)));
  }
  return picture;
}

/**
 * Makes `figure` go from one square to another, over and over.
 * @type {(figure: Element, from: number[], to: number[]) => Element}
 */
function travelling(figure, [x, y], [toX, toY]) {
  const group = svg("g", { class: "travels" }, figure);
  if (group instanceof SVGElement) group.style.setProperty("--way", `${toX - x}px ${toY - y}px`);
  return group;
}

/** @type {(diagram: NamedGame["diagram"], isLive: boolean) => Element} */
function drawDiagram({ position, corner, focus }, isLive) {
  const [left, bottom] = pointOf(corner, position);
  const picture = drawSquares(position, left, bottom + 1 - SIZE, SIZE);
  const plies = position.moves.map(({ ply }) => ply).filter(({ from }) => from === focus);
  const lit = focus ? [focus] : plies.map(({ to }) => to);
  picture.append(...lit.map((square) => tile(pointOf(square, position), "lit")));
  const shown = isLive ? (plies.find(({ shape }) => shape) ?? plies[0]) : undefined;
  for (const [square, man] of Object.entries(position.men)) {
    if (!man) continue;
    const [x, y] = pointOf(square, position);
    const figure = drawMan(man, { x, y, width: 1, height: 1 });
    // In a swap, the man on the last square goes the other way.
    const to = square === shown?.from ? shown.to : square === shown?.to && shown.from;
    picture.append(to ? travelling(figure, [x, y], pointOf(to, position)) : figure);
  }
  for (const { ply, changes } of focus ? [] : position.moves) {
    const [[x, y], man] = [pointOf(ply.to, position), changes[ply.to]];
    if (!man || position.men[ply.to]) continue;
    const ghost = svg("g", { class: "ghost" }, drawMan(man, { x, y, width: 1, height: 1 }));
    picture.append(ply === shown ? svg("g", { class: "arrives" }, ghost) : ghost);
  }
  if (focus && coordinatesOf(corner)[1] > 0) {
    const place = { x: left + 0.08, y: pointOf(focus, position)[1] + 0.65 };
    picture.append(svg("text", { class: "rank", ...place }, focus.slice(1)));
  }
  const marked = plies.filter(({ shape }) => shape);
  const ordinary = { ...position, moves: position.moves.filter(({ ply }) => !ply.shape) };
  picture.append(...drawTargets(ordinary, focus, position));
  picture.append(...marked.map((ply) => drawArrow(ply, position, "lesson")));
  return picture;
}

/**
 * A field for the name of a game, and the list of names that it suggests.
 * @param {string} id
 * @param {{name: string, title: string}[]} games
 * @returns {[HTMLInputElement, HTMLElement]}
 */
export function gameField(id, games) {
  const options = games.map(({ name, title }) => html("option", { value: name }, title));
  const attributes = {
    type: "text",
    list: `${id}-names`,
    autocapitalize: "off",
    spellcheck: "false",
  };
  return [
    html("input", { id, ...attributes }),
    html("datalist", { id: `${id}-names` }, ...options),
  ];
}
