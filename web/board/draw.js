// Pieces, signs and arrows as SVG, in units of one square from the top left corner.

/** @import { Man, Ply, Position } from "../base/types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Men } from "./men.js" */

import { svg } from "../base/dom.js";
import "./art.js";
import { isSlot, pointOf } from "./geometry.js";

/** @typedef {Pick<Ply, "from" | "to"> & Partial<Pick<Ply, "shape" | "blast">>} Way */

/** With no key held, with Shift or Ctrl, with Alt, and with both. */
export const SKETCH_COLOURS = ["green", "red", "blue", "yellow"];

/** @type {(man: Man) => string} */
export const nameOf = ({ color, role, was, badge }) =>
  [`${color} ${role}`, was && `promoted ${was.role}`, badge?.meaning].filter(Boolean).join(", ");

/**
 * @param {Man} man
 * @param {import("../base/dom.js").Attributes} attributes
 */
export function drawMan({ color, role, picture = role, letter, was, badge }, attributes = {}) {
  const worn =
    badge &&
    svg(
      "g",
      { class: badge.number ? "badge" : "badge zero" },
      svg("circle", { cx: 83, cy: 17, r: 14 }),
      svg("text", { x: 83, y: 24 }, String(badge.number)),
    );
  const origin =
    was &&
    svg(
      "g",
      { class: "origin" },
      svg("rect", { x: 2, y: 3, width: 38, height: 27, rx: 8 }),
      svg("text", { x: 21, y: 24 }, `+${was.letter}`),
    );
  const all = { class: `man ${color}`, viewBox: "0 0 100 100", "aria-hidden": true, ...attributes };
  const shape = document.getElementById(`piece-${picture}`) ? picture : "token";
  const mark = shape === "token" && svg("text", { class: "letter", x: 50, y: 67 }, letter);
  return svg("svg", all, svg("use", { href: `#piece-${shape}` }), mark, origin, worn);
}

/** The mark of an explosion. @type {(square: string, geometry: Geometry) => Element} */
export function drawBlast(square, geometry) {
  const [x, y] = pointOf(square, geometry);
  const flame = svg("use", { href: "#blast", width: 1, height: 1 });
  return svg("g", { transform: `translate(${x} ${y})` }, flame);
}

/**
 * The sign on a square that a man can go to, or is forbidden to.
 * @param {Point} point
 * @param {"step" | "capture" | "forbidden" | NonNullable<Ply["shape"]>} kind
 * @param {number} size below 1, it keeps to a corner
 */
export function drawTarget([x, y], kind, size = 1) {
  const inset = 0.85 * (1 - size);
  const sign = svg("use", {
    href: `#target-${kind}`,
    x: x - inset,
    y: y - inset,
    width: size,
    height: size,
  });
  sign.classList.add("target", kind);
  return sign;
}

/**
 * The signs for the man on `from`, or with null for a set-up ply.
 * @param {{men: Men} & Partial<Pick<Position, "moves" | "objections">>} position
 * @param {string | null} from
 * @param {Geometry} geometry
 */
export function drawTargets({ moves = [], objections = [], men }, from, geometry) {
  const signs = new Map();
  for (const { to } of objections.filter((objection) => objection.from === from)) {
    if (to) signs.set(to, "forbidden");
  }
  for (const { ply, targets } of moves.filter(({ ply }) => from && ply.from === from)) {
    for (const to of targets) signs.set(to, ply.shape ?? (men[to] ? "capture" : "step"));
  }
  return [...signs].flatMap(([square, kind]) => {
    const point = pointOf(square, geometry);
    if (!men[square] || kind === "capture") return drawTarget(point, kind);
    // The man on the square stays in view.
    const frame = kind === "forbidden" ? [] : [drawTarget(point, "capture")];
    return [...frame, drawTarget(point, kind, 0.8)];
  });
}

/**
 * A few characters on a square: a move's mark in its corner, or a score along its foot.
 * @param {import("./board.js").Label} label
 * @param {Geometry} geometry
 */
export function drawLabel({ square, text, kind }, geometry) {
  const [x, y] = pointOf(square, geometry);
  const shapes = kind.startsWith("mark")
    ? [svg("circle", { cx: 20, cy: 20, r: 18 }), svg("text", { x: 20, y: 28 }, text)]
    : [
        svg("rect", { x: 11, y: 68, width: 78, height: 28, rx: 8 }),
        svg("text", { x: 50, y: 89 }, text),
      ];
  return svg("g", { class: kind, transform: `translate(${x} ${y}) scale(0.01)` }, ...shapes);
}

/**
 * An arrow in the shape of its move, or a ring where a man is placed.
 * @param {Way} way
 * @param {Geometry} geometry
 * @param {string} kind
 */
export function drawArrow({ from, to, shape }, geometry, kind) {
  const centre = /** @type {(square: string) => Point} */ (square) => {
    const [x, y] = pointOf(square, geometry);
    return [x + 0.5, y + 0.5];
  };
  const [end, group] = [centre(to), svg("g", { class: `arrow ${kind}` })];
  if (!from || from === to || isSlot(from)) {
    group.append(svg("circle", { cx: end[0], cy: end[1], r: 0.45 }));
    return group;
  }
  const start = centre(from);
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  // An arc bulges upwards, as a leap does. Two heads need the room that a wide bow gives.
  const bend = { arc: dx < 0 ? -0.28 : 0.28, "both-ways": -1, straight: 0 }[shape ?? "straight"];
  /** @type {Point} */
  const via = [start[0] + dx / 2 + dy * bend, start[1] + dy / 2 - dx * bend];
  if (shape === "both-ways") {
    for (const point of [start, via, end])
      [point[0], point[1]] = [point[0] - dy / 5, point[1] + dx / 5];
  }
  const [head, tail] = [drawHead(via, end), drawHead(via, start)];
  group.append(svg("path", { d: `M${tail.neck} Q${via} ${head.neck}` }), head.element);
  if (shape === "both-ways") group.append(tail.element);
  return group;
}

/**
 * @param {Point} from
 * @param {Point} tip
 */
function drawHead([x0, y0], [x, y]) {
  const length = Math.hypot(x - x0, y - y0);
  const [ux, uy] = [(x - x0) / length, (y - y0) / length];
  const neck = [x - 0.36 * ux, y - 0.36 * uy];
  const wings = [0.24, -0.24].map((side) => [neck[0] + side * uy, neck[1] - side * ux]);
  return { neck, element: svg("polygon", { points: [[x, y], ...wings].join(" ") }) };
}
