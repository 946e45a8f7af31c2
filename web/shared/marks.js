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

/** From $22 on, each of these has a number for White, and the next for Black. */
const FEATURES = [
  ["⨀", "is in zugzwang"],
  ...graded("○", "space advantage"),
  ...graded("⟳", "lead in development"),
  ["↑", "has the initiative"],
  ["↑", "has a lasting initiative"],
  ["→", "has the attack"],
  ["", "has too little for the material"],
  ["=∞", "has enough for the material"],
  ["=∞", "has more than enough for the material"],
  ...graded("⊞", "advantage in the centre"),
  ...graded("≫", "advantage on the kingside"),
  ...graded("≪", "advantage on the queenside"),
  ...either("first rank", "weak", "safe"),
  ...either("king", "badly guarded", "well guarded"),
  ...either("king", "badly placed", "well placed"),
  ...either("pawn structure", "very weak", "rather weak", "rather strong", "very strong"),
  ...["knight", "bishop", "rook", "queen"].flatMap((it) => either(it, "badly placed", "well placed")),
  ["", "has pieces that work badly together"],
  ["", "has pieces that work well together"],
  ...["opening", "middlegame", "ending"].flatMap((phase) =>
    ["very badly", "badly", "well", "very well"].map((how) => ["", `played the ${phase} ${how}`]),
  ),
  ...graded("⇆", "counter-attack"),
  ["⊕", "is short of time"],
  ["⊕", "is very short of time"],
];

/** @type {Record<number, string[]>} the sign, if there is one, and the name */
const OTHERS = {
  8: ["□", "No other move is good"],
  9: ["", "Worst move"],
  11: ["=", "Equal and quiet"],
  12: ["=", "Equal and lively"],
  20: ["+−", "White is crushing"],
  21: ["−+", "Black is crushing"],
  140: ["∆", "With the idea"],
  141: ["∇", "Aimed against"],
  142: ["⌓", "Better is"],
  143: ["≤", "Worse is"],
  144: ["=", "As good is"],
  145: ["RR", "An editor’s comment"],
  146: ["N", "Novelty"],
};

/** @param {string} sign @param {string} what */
function graded(sign, what) {
  return ["slight", "clear", "decisive"].map((degree) => [sign, `has a ${degree} ${what}`]);
}

/** @param {string} what @param {string[]} states */
function either(what, ...states) {
  return states.map((state) => ["", `has a ${state} ${what}`]);
}

/** A mark with no sign of its own shows its words. @type {(nag: number) => Mark} */
export function markOf(nag) {
  const [feature, side] = [FEATURES[Math.floor(nag / 2) - 11], nag % 2 ? "Black" : "White"];
  const [sign, name] = feature ? [feature[0], `${side} ${feature[1]}`] : (OTHERS[nag] ?? []);
  const own = [...MOVE_MARKS, ...POSITION_MARKS].find((mark) => mark.nag === nag);
  return own ?? { nag, sign: sign || (name ? `(${name})` : `$${nag}`), name: name ?? `mark ${nag}` };
}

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
