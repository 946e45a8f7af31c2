// Real games with other boards, hands, explosions, promotion by turning over, and gating.

import assert from "node:assert/strict";
import { eventually } from "../harness.js";
import { isGreen } from "../pixels.js";
import { openGame, visit } from "./visit.js";

const link = (game, fen, page = "") =>
  `${page}#${new URLSearchParams({ game, ...(fen && { fen }) }).toString()}`;
const slot = (page, name) => page.locator(`[data-slot="${name}"]`);
const holds = (page, name, count) => page.waitForSelector(`[data-slot="${name}"][data-count="${count}"]`);

visit(
  "Capablanca Chess has ten files, its own pictures, and castling",
  async (tab) => {
    await tab.has("c1", "white archbishop");
    await tab.has("h8", "black chancellor");
    await tab.move("h1i3 h8i6 i1j3 i8j6 f2f3 f7f6 g1f2 g8f7 f1i1");
    await tab.lists(/ O-O$/);
    await tab.has("i1", "white king");
  },
  { path: link("capablanca") },
);

const VAST = `[vast:chess]\nmaxFile = l\nmaxRank = 10\namazon = a\npromotionRegionWhite = *10
promotionPieceTypes = nbrqa\nstartFen = k11/11P/12/12/12/12/12/12/p11/4K7 w - - 0 1\n`;

visit("a game of 12 by 10 from a file is played with the engine, and reviewed", async (tab, page) => {
  await tab.press("From a file…");
  await page.fill("#variants-text", VAST);
  await tab.press("Add");
  await tab.shows("#chosen", /vast/i);
  await tab.start([], "engine", { side: "white", level: 1 });
  await tab.move("l9l10");
  await tab.press("amazon");
  await tab.has("l10", "white amazon");
  await tab.lists(/^l10=A\+ K/);
  await tab.press("Resign");
  await tab.answer("White resigns");
  await tab.press("Review");
  await page.waitForSelector("#graph");
});

visit(
  "a piece is dropped by clicks, a drag, taps, keys and typing",
  async (tab, page) => {
    await tab.move("e2e4 d7d5 e4d5 d8d5");
    await holds(page, "p@", 1);
    await slot(page, "P@").click();
    await tab.draws("e4", isGreen);
    await tab.click("e8");
    await tab.says("The pawn cannot be dropped there.");
    await slot(page, "P@").click();
    await tab.place("e4");
    await tab.says("Black to move");
    await slot(page, "p@").hover();
    await page.mouse.down();
    await page.mouse.move(...(await tab.centre("h3")), { steps: 3 });
    await page.mouse.up();
    await tab.move("e4d5 h3g2 f1g2 c8h3");
    await holds(page, "P@", 1);
    await slot(page, "Q@").tap();
    await tab.square("a3", ".reachable").tap();
    await tab.says("Black to move");
    await slot(page, "p@").focus();
    for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await tab.says("White to move");
    await tab.type("a4");
    await tab.says(/^a4 is not legal/);
    await tab.type("p@a4");
    const moves = "e4 d5 exd5 Qxd5 P@e4 P@h3 exd5 hxg2 Bxg2 Bh3 Q@a3 P@e3 P@a4";
    await tab.lists(moves);
    assert.equal(await tab.count("#moves .row"), 7);
    await page.reload();
    await tab.lists(moves);
    await tab.shows("#lines", /\d/);
  },
  { path: link("crazyhouse"), hasTouch: true },
);

visit(
  "a promoted pawn is marked, and goes to the hand as a pawn",
  async (tab, page) => {
    await tab.move("a7a8");
    await tab.press("queen");
    await tab.has("a8", "white queen, promoted pawn");
    await tab.shows("[data-at=a8] .origin", "+P");
    await tab.move("h8a8");
    await holds(page, "p@", 3);
    await tab.press("Flip the board");
    await page.waitForSelector('#bottom [data-slot="p@"]');
  },
  { path: link("crazyhouse", "7r/P3k3/8/8/8/8/8/4K3[pp] w - - 0 1") },
);

visit(
  "in shogi a piece promotes by choice",
  async (tab, page) => {
    await tab.move("c3c4 g7g6 b2h8");
    await tab.press("stay bishop");
    await tab.has("h8", "white bishop");
    await tab.press("Take back");
    await tab.move("b2h8");
    await tab.press("promote to dragon horse");
    await tab.has("h8", "white dragon horse, promoted bishop", "token");
    await tab.move("g9h8");
    await holds(page, "b@", 1);
  },
  { path: link("shogi") },
);

visit(
  "in Kyoto Shogi a piece is dropped either way up",
  async (tab, page) => {
    await slot(page, "P@").click();
    await tab.place("c3");
    await tab.press("drop as rook");
    await tab.lists("+P@c3");
    await tab.has("c3", "white rook, promoted shogi pawn");
  },
  { path: link("kyotoshogi", "4k/5/5/5/K4[P] w - - 0 1") },
);

visit(
  "in Seirawan Chess a piece is gated by choice, on either square of castling",
  async (tab, page) => {
    await tab.move("e1g1");
    assert.equal(await tab.count(".picker button"), 5);
    await tab.press("gate chancellor on h1");
    await tab.has("h1", "white chancellor");
    await slot(page, "h@").click();
    await tab.click("e4");
    await tab.says(/^The archbishop enters when a piece first leaves/);
    await tab.move("b8c6");
    await tab.press("gate nothing");
    await tab.lists("O-O/Eh1 Nc6");
  },
  { path: link("seirawan", "1n2k3/p7/8/8/8/8/P7/4K2R[HEhe] w Kb - 0 1") },
);

visit(
  "an explosion marks the squares that it clears",
  async (tab) => {
    await tab.move("g1f3 a7a6 f3e5 a6a5 e5f7");
    await tab.says("White wins by blowing up the king");
    await tab.shows(".voice", /explosion on f7 e8 f8 g8/);
    assert.equal(await tab.count(".blast use"), 4);
    await tab.press("Take back");
    await tab.has("e8", "black king");
    assert.equal(await tab.count(".blast use"), 0);
  },
  { path: link("atomic") },
);

visit("xiangqi is played with the engine", async (tab) => {
  await openGame(tab, { game: "xiangqi", engine: ["black"] });
  await tab.has("b1", "white horse", "knight");
  await tab.move("b3b10");
  await tab.lists(/^Cxb10 \S+$/);
  await tab.says(/^White to move/);
});

visit("a side passes by its button, and never by a second click", async (tab, page) => {
  await tab.press("From a file…");
  await page.fill("#variants-text", "[lazy:chess]\npass = true\n");
  await tab.press("Add");
  await tab.shows("#chosen", /lazy/i);
  await tab.start([]);
  await tab.square("e1", ".movable").focus();
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await tab.press("Pass");
  await tab.says("Black to move");
  await tab.press("Pass");
  await tab.says("Draw by two passes");
});

visit(
  "the editor sets hands, promoted pieces and gates",
  async (tab, page) => {
    const fen = (expected) => eventually(() => page.inputValue("#fen"), expected);
    await fen("1n2k3/8/8/3pP3/8/8/8/1N2K3[H] w - - 0 1");
    await page.getByLabel("black pawn in hand").fill("2");
    await page.getByLabel("Gate on b1").check();
    await page.selectOption("#passant", "d6");
    await fen("1n2k3/8/8/3pP3/8/8/8/1N2K3[Hpp] w B d6 0 1");
    await tab.press("white queen, promoted pawn");
    await tab.click("a3");
    await tab.has("a3", "white queen, promoted pawn");
    await fen("1n2k3/8/8/3pP3/8/Q~7/8/1N2K3[Hpp] w B - 0 1");
    await page.click("#game");
    await tab.pickBase("crazyhouse");
    await tab.press("Done");
    await tab.says(/^This game has no place for 1 of the pieces/);
    await fen(/^1n2k3\/8\/8\/3pP3\/8\/Q~7\/8\/1N2K3\[pp\] w/);
    await tab.press("Analyse");
    await holds(page, "p@", 2);
  },
  { path: link("shouse", "1n2k3/8/8/3pP3/8/8/8/1N2K3[H] w - - 0 1", "editor/") },
);

visit(
  "the royal piece that is in check is the one that glows",
  async (tab) => {
    await tab.square("d1", ".check").waitFor();
    assert.equal(await tab.count(".check"), 1);
  },
  { path: link("coregal", "3rk2q/8/8/8/8/8/8/3QK3 w - - 0 1") },
);
