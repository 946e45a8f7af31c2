// The dialog that says what the signs on the board mean, and lists the keys.

import { html, svg } from "../base/dom.js";
import { drawArrow, drawBlast, drawLabel, drawMan, drawTarget } from "../board/draw.js";
import { Dialog } from "./dialog.js";
import { address } from "./links.js";

const KEYS = {
  "Keys in any game": [
    ["← →", "one move back or on"],
    ["↑ ↓", "the first or last position; also Home and End"],
    ["/", "type a move, such as Nf3, g1f3, e4/s or P@e4"],
    ["f", "flip the board"],
    ["?", "this help"],
    ["Tab", "to a piece in hand, or to the board, where arrows and Enter pick squares, and Esc lets go"],
  ],
  "More keys on the Board page": [
    ["v", "the next variation of the move shown"],
    ["h", "a hint"],
    ["l", "analysis on or off"],
    ["c", "comment on the move, or mark it"],
    ["z", "take back"],
  ],
};

/** @type {Dialog | undefined} */
let dialog;

export function showHelp() {
  dialog ??= new Dialog("help", "Signs and keys", body());
  dialog.show();
}

function body() {
  const knight = { role: "knight", badge: { number: 3, meaning: "" } };
  const was = { role: "pawn", letter: "P" };
  const board = { files: 1, ranks: 1 };
  const tile = (/** @type {string} */ kind) => svg("rect", { class: kind, width: 1, height: 1 });
  /** @type {[Element, string][]} */
  const signs = [
    [drawTarget([0, 0], "step"), "An ordinary move"],
    [drawTarget([0, 0], "capture"), "A capture"],
    [
      drawTarget([0, 0], "arc"),
      "A jump: a blocked pawn’s, or one over a piece that adds to a count",
    ],
    [drawTarget([0, 0], "both-ways"), "A swap of two pawns that face each other"],
    [drawTarget([0, 0], "forbidden"), "Only a new rule forbids this move. Try it to see why."],
    [
      drawMan({ color: "white", ...knight }, { width: 1, height: 1 }),
      "The jumps that a piece has made. On a king, the checks that it would take to beat it.",
    ],
    [
      drawMan({ color: "white", role: "queen", was }, { width: 1, height: 1 }),
      "A promoted piece, with the letter of what it was",
    ],
    [drawBlast("a1", board), "A square that the last move’s explosion cleared"],
    [tile("lit"), "The piece that is picked up, or where the next piece of a set-up may go"],
    [tile("queued"), "A premove: made in the opponent’s time, and played if it is legal"],
    [drawLabel({ square: "a1", text: "?", kind: "mark mistake" }, board), "The last move’s mark"],
    [
      drawArrow({ from: "a1", to: "a1" }, board, "green"),
      "The right mouse button draws rings and arrows. Shift and Alt change their colour.",
    ],
  ];
  const pictures = signs.flatMap(([sign, meaning]) => {
    const attributes = { class: "diagram", viewBox: "0 0 1 1", "aria-hidden": true };
    return [html("dt", {}, svg("svg", attributes, tile("light"), sign)), html("dd", {}, meaning)];
  });
  const keys = Object.entries(KEYS).flatMap(([heading, rows]) => {
    const items = rows.flatMap(([key, action]) => [
      html("dt", {}, html("kbd", {}, key)),
      html("dd", {}, action),
    ]);
    return [html("h3", {}, heading), html("dl", {}, ...items)];
  });
  const href = address("lessons/rules.html");
  return html(
    "div",
    { class: "body", tabindex: 0 },
    html("section", {}, html("h3", {}, "On the board"), html("dl", {}, ...pictures)),
    html("section", {}, ...keys),
    html("p", {}, html("a", { href }, "The full rules of every game")),
  );
}
