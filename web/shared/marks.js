// What an annotator puts on a move: PGN's numbered glyphs, and the commands inside a comment.

/** @import { Arrow } from "../board/board.js" */

import { SKETCH_COLOURS } from "../board/draw.js";
import { SQUARE } from "../board/geometry.js";

/** @typedef {{nag: number, sign: string, name: string, kind?: string}} Mark */

/** @type {Mark[]} a move has at most one of these */
export const MOVE_MARKS = [
  { nag: 3, sign: "!!", name: "Brilliant move", kind: "brilliant" },
  { nag: 1, sign: "!", name: "Good move", kind: "good" },
  { nag: 5, sign: "!?", name: "Interesting move", kind: "interesting" },
  { nag: 6, sign: "?!", name: "Inaccuracy", kind: "inaccuracy" },
  { nag: 2, sign: "?", name: "Mistake", kind: "mistake" },
  { nag: 4, sign: "??", name: "Blunder", kind: "blunder" },
  { nag: 7, sign: "□", name: "Only move", kind: "only" },
];

/** @type {Mark[]} and at most one of these */
export const POSITION_MARKS = [
  { nag: 18, sign: "+−", name: "White is winning" },
  { nag: 16, sign: "±", name: "White is better" },
  { nag: 14, sign: "+=", name: "White is slightly better" },
  { nag: 10, sign: "=", name: "Equal" },
  { nag: 13, sign: "∞", name: "Unclear" },
  { nag: 15, sign: "=+", name: "Black is slightly better" },
  { nag: 17, sign: "∓", name: "Black is better" },
  { nag: 19, sign: "−+", name: "Black is winning" },
];

/** @type {(nag: number) => Mark} */
export const markOf = (nag) =>
  [...MOVE_MARKS, ...POSITION_MARKS].find((mark) => mark.nag === nag) ?? {
    nag,
    sign: `$${nag}`,
    name: `mark ${nag}`,
  };

const COMMAND = /\[%\w+\s[^[\]]*\]/g;
const DRAWING = /\[%c[as]l\s([^[\]]*)\]/g;
const SHAPE = new RegExp(`^([GRBY])(${SQUARE})(${SQUARE})?$`);

/** What a comment says, without commands such as `[%clk 0:05:00]`. */
export const wordsOf = (comment = "") => comment.replace(COMMAND, "").trim();

/** @type {(comment: string | undefined, words: string) => string} */
export const withWords = (comment, words) =>
  [...(comment?.match(COMMAND) ?? []), words].join(" ").trim();

/**
 * The arrows and rings of a comment's `[%cal]` and `[%csl]`.
 * @returns {Arrow[]}
 */
export function sketchesOf(comment = "") {
  const items = [...comment.matchAll(DRAWING)].flatMap(([, list]) => list.split(","));
  return items.flatMap((item) => {
    const [, letter, from, to = from] = SHAPE.exec(item.trim()) ?? [];
    const kind = SKETCH_COLOURS.find((colour) => colour[0] === letter?.toLowerCase());
    return kind ? [{ from, to, kind }] : [];
  });
}

/** @type {(comment: string | undefined, sketches: Arrow[]) => string} */
export function withSketches(comment = "", sketches) {
  const commands = Object.entries({ csl: true, cal: false }).flatMap(([name, isRing]) => {
    const list = sketches
      .filter(({ from, to }) => (from === to) === isRing)
      .map(({ from, to, kind }) => kind[0].toUpperCase() + from + (isRing ? "" : to));
    return list.length > 0 ? `[%${name} ${list.join()}]` : [];
  });
  return [...commands, comment.replace(DRAWING, "").trim()].join(" ").trim();
}
