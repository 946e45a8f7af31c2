// Boards of other sizes. These tests give the board positions of their own, beyond any real game.

import assert from "node:assert/strict";
import { eventually } from "../harness.js";
import { COLOURS, isGreen, shareOf } from "../pixels.js";
import { visit } from "./visit.js";

/** Puts a new board in the page, with a rook in its far corner and a pawn that has 25 promotions. */
async function showBoard(tab, files, ranks, flipped = false) {
  await tab.says("White to move");
  await tab.page.evaluate(
    async ([files, ranks, flipped]) => {
      const { Board } = await import(new URL("board/board.js", location.href));
      const element = Object.assign(document.createElement("div"), { id: "board" });
      document.getElementById("board").replaceWith(element);
      window.heard = [];
      const board = new Board(element, {
        onMove: ({ ply }) => window.heard.push(ply.uci),
        onSketch: ([{ from, to }]) => window.heard.push(`arrow ${from}${to}`),
      });
      const last = "abcdefghijkl"[files - 1];
      const move = (from, to, letter = "") => ({
        ply: { from, to, uci: from + to + letter },
        targets: [to],
        changes: {},
        choice: { man: { color: "white", role: "piece", letter }, words: `piece ${letter}` },
      });
      const moves = [
        move(last + ranks, last + (ranks - 1)),
        ...[..."abcdefghijklmnoqrstuvwxyz"].map((it) => move(`a${ranks - 1}`, `a${ranks}`, it)),
      ];
      const men = {
        [last + ranks]: { color: "white", role: "rook" },
        [`a${ranks - 1}`]: { color: "white", role: "pawn" },
      };
      const position = { files, ranks, men, moves, turn: "white" };
      board.show({ position, flipped, player: "both", sketches: [] });
    },
    [files, ranks, flipped],
  );
}

const heard = (page, expected) => eventually(() => page.evaluate(() => window.heard.pop() ?? ""), expected);

for (const [files, ranks, corner, below, flipped] of [
  [6, 6, "f6", "f5", false],
  [10, 8, "j8", "j7", true],
  [12, 10, "l10", "l9", false],
  [9, 10, "i10", "i9", true],
]) {
  visit(
    `a board of ${files} by ${ranks} is drawn, and played by mouse, touch and keys`,
    async (tab, page) => {
      await showBoard(tab, files, ranks, flipped);
      assert.equal(await tab.count("[data-square]"), files * ranks);
      for (const [width, height] of [[390, 844], [844, 390], [1366, 768]]) {
        await page.setViewportSize({ width, height });
        const [board, cell] = await Promise.all([page.locator("#board"), tab.square(corner)].map((it) => it.boundingBox()));
        assert(Math.abs(cell.width - cell.height) < 0.1, `${cell.width} by ${cell.height}`);
        assert(board.x + board.width <= width + 1 && board.y + board.height <= height + 1, `${width}×${height}`);
      }
      await tab.has(corner, "white rook");
      assert(shareOf(await tab.picture("a1"), COLOURS.dark) > 0.8);
      await tab.click(corner);
      await tab.draws(below, isGreen);
      await tab.click(below);
      await heard(page, corner + below);
      await tab.drag(corner, below);
      await heard(page, corner + below);
      await tab.square(corner).focus();
      const [outwards, inwards] = flipped ? ["ArrowLeft", "ArrowUp"] : ["ArrowRight", "ArrowDown"];
      for (const key of [outwards, "Enter", inwards, "Enter"]) await page.keyboard.press(key);
      await heard(page, corner + below);
      await page.mouse.move(...(await tab.centre(corner)));
      await page.mouse.down({ button: "right" });
      await page.mouse.move(...(await tab.centre("a1")));
      await page.mouse.up({ button: "right" });
      await heard(page, `arrow ${corner}a1`);
      for (const letter of ["a", "z"]) {
        await tab.square(`a${ranks - 1}`).tap();
        await tab.square(`a${ranks}`).tap();
        await page.getByRole("button", { name: `piece ${letter}` }).tap();
        await heard(page, `a${ranks - 1}a${ranks}${letter}`);
      }
    },
    { path: "#game=chess", hasTouch: true },
  );
}

visit("arrows, rings and moves keep squares of three characters whole", async (_, page) => {
  const results = await page.evaluate(async () => {
    const { sketchesOf, withSketches } = await import(new URL("shared/marks.js", location.href));
    const { wayOf } = await import(new URL("board/geometry.js", location.href));
    const comment = withSketches("", sketchesOf("[%cal Ga9a10,Bl10j10] [%csl Rl10,Ya1]"));
    return [comment, ...["a9a10q", "j10j9", "B@l10"].map(wayOf)];
  });
  assert.deepEqual(results, [
    "[%csl Rl10,Ya1] [%cal Ga9a10,Bl10j10]",
    { from: "a9", to: "a10" },
    { from: "j10", to: "j9" },
    { from: null, to: "l10" },
  ]);
});
