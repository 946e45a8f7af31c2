// Analysis: the engine's lines, variations, comments and marks, and the review.

import assert from "node:assert/strict";
import { eventually } from "../harness.js";
import { isBlue, isGreen, isRed } from "../pixels.js";
import { openGame, visit } from "./visit.js";

visit(
  "analysis gives lines, an arrow, a graph, variations, and rates placements",
  async (tab, page) => {
    await tab.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6");
    await tab.shows("#lines b", /^#1 \S+ \S+$/);
    await tab.draws("g6", isBlue);
    assert.equal(await page.getAttribute("#bar", "style"), "--share: 100%;");
    await page.waitForFunction(() => document.querySelector("#curve polyline").points.length === 7);
    await page.click("#lines b");
    await tab.says("White wins by checkmate");
    await page.getByRole("button", { name: "white queen d1 to h5" }).click();
    await tab.move("g7g6");
    await tab.shows(".variation", "3… g6");
    await tab.press("Main line");
    await tab.shows(".variation", "3… Nf64. Qxf7#");
    await tab.press("New game");
    await tab.start(["queenswap"], "analysis");
    await tab.shows(".rating", /^([+-]?\d+\.\d\d ?){4}$/);
  },
);

visit(
  "three lines are in order, each is whole, and a click plays into one",
  async (tab, page) => {
    await tab.shows("#depth", /Depth (9|\d\d)/);
    const rows = await page.locator("#lines button").evaluateAll((rows) =>
      rows.map((row) => {
        const [box, last] = [row, row.lastChild.lastChild].map((it) => it.getBoundingClientRect());
        const isWhole = last.right <= box.right && last.bottom <= box.bottom;
        return {
          score: Number(row.firstChild.textContent),
          plies: row.lastChild.children.length,
          isWhole,
        };
      }),
    );
    assert.equal(rows.length, 3);
    assert(rows.every(({ isWhole }) => isWhole) && rows.some(({ plies }) => plies > 6));
    assert(
      rows[0].score <= rows[1].score && rows[1].score <= rows[2].score,
      "Black's best comes first",
    );
    await page.click("#lines span span:nth-child(3)", { force: true });
    await tab.lists(/^e4 e5 Nf3( \S+){3}$/);
  },
  { path: "#moves=e4+e5+Nf3" },
);

const GAME = "{a} 1. e4 $1 {b} ({c} 1. d4 d5 $2 {d} (1... f5 {e})) 1... e5 2. Nf3 $14 {f} 1-0";

visit("a change of main line, and back, loses nothing", async (tab, page) => {
  await tab.load(GAME);
  await tab.lists("e4! 1. d4 d5? 1… f5 e5 Nf3 +=");
  await page.getByRole("button", { name: "black pawn f7 to f5" }).click();
  await tab.press("Main line");
  await tab.lists("d4 1. e4! 1… e5 2. Nf3 += f5 1… d5?");
  await tab.shows(".comment", "a c b f White wins, 1-0 e d");
  await page.getByRole("button", { name: "black pawn d7 to d5" }).click();
  await tab.press("Main line");
  await page.getByRole("button", { name: "white pawn e2 to e4" }).click();
  await tab.press("Main line");
  await tab.shows(".result", "1-0White wins");
  await page.reload();
  assert((await tab.exported()).endsWith(GAME));
});

visit(
  "a person writes comments, marks and arrows, and tries moves after the end",
  async (tab, page) => {
    await tab.load("1. e4 {[%clk 0:05:00] old} e5 0-1");
    await page.uncheck("#analyse");
    await tab.move("g1f3");
    await tab.press("Comment");
    await page.fill("#preface", "or");
    await tab.press("White is better");
    await page.getByRole("button", { name: "white pawn e2 to e4" }).click();
    await eventually(() => page.inputValue("#comment"), "old");
    await page.fill("#comment", "[%eval 0.3]");
    await page.locator("#comment").pressSequentially(" new {text}");
    await tab.press("Good move");
    await tab.press("Blunder");
    await tab.draws("e4", isRed);
    await page.mouse.move(...(await tab.centre("d7")));
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...(await tab.centre("d5")));
    await page.mouse.up({ button: "right" });
    await page.reload();
    await tab.draws("d6", isGreen);
    const moves =
      "1. e4 $4 {[%cal Gd7d5] [%clk 0:05:00] [%eval 0.3] new (text)} 1... e5 (1... e5 {or} 2. Nf3 $16) 0-1";
    assert.equal((await tab.exported()).split("]  ").at(-1), moves);
  },
);

visit(
  "Take back in a finished game asks, and deletes from the move shown",
  async (tab, page) => {
    await openGame(tab, {});
    await tab.move("f2f3 e7e5 g2g4 d8h4");
    await tab.says("Black wins by checkmate");
    await page.getByRole("button", { name: "black pawn e7 to e5" }).click();
    await tab.press("Take back");
    await tab.shows(".question h2", "Delete 1… e5 and 2 moves after it?");
    await tab.answer("Cancel");
    await tab.lists("f3 e5 g4 Qh4#");
    await tab.press("Take back");
    await tab.answer("Delete");
    await tab.lists("f3");
    await tab.move("d7d5");
    await tab.lists("f3 d5");
    await tab.shows(".result", "");
  },
  { path: null },
);

visit(
  "a review marks a blunder, gives accuracy and the better line, and asks again",
  async (tab, page) => {
    await tab.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {mine} 4. Qxf7#");
    await tab.press("Review");
    await tab.lists(/Nf6\?\? 3… \S+/);
    await tab.shows(".side.black .blunder", "1 blunder");
    const [white, black] = (await page.locator(".accuracy b").allTextContents()).map(parseFloat);
    assert(black < white && white <= 100, `${white} and ${black}`);
    assert.match(await tab.exported(), /Nf6 \$4 \{mine Blunder.*\} \(3\.\.\. /);
    await page.reload();
    await page.click(".side.black .again");
    await tab.says(/^3… Nf6\?\? was played\. Find a better move for Black/);
    assert(!(await page.isVisible(".variation")));
    await tab.move("a7a6");
    await tab.says("Black can do better. Try another move.");
    await tab.has("a7", "black pawn");
    await tab.move("g7g6");
    await tab.says(/^(Yes|Good)/);
    await tab.has("g6", "black pawn");
    await tab.press("Done");
    await tab.has("g7", "black pawn");
  },
);

visit(
  "a link asks for a review, which says when a new rule was the point",
  async (tab) => {
    await tab.shows(".comment", /The point is the pawn swap 1\. f5\/s/);
    await tab.lists(/^Qh8\?\? 1\. f5\/s\+/);
  },
  { path: "#game=filesharing&fen=3nQ3/2p1q3/4k3/2p1pp2/1P3P2/8/5P1P/4K3+w+-+-&moves=Qh8&review=1" },
);
