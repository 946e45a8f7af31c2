// Where a game's result and its clock times go.

import assert from "node:assert/strict";
import { Tab, eventually } from "../harness.js";
import { openGame, visit } from "./visit.js";

const BLANK = { path: null };

async function resign(tab, side) {
  await tab.press("Resign");
  await tab.answer(`${side} resigns`);
  await tab.says(/by resignation$/);
}

visit(
  "the result stays with the line that ended the game",
  async (tab, page) => {
    await openGame(tab, {});
    await tab.move("e2e4 f7f6 d2d4 g7g5 a2a3");
    await tab.lists("e4 f6 d4 g5 a3");
    await resign(tab, "White");
    await tab.press("Previous move");
    await tab.move("d1h5");
    await tab.press("Main line");
    await tab.shows(".result", "1-0White wins by checkmate");
    await tab.shows(".variation .comment", "Black wins by resignation, 0-1");
    const promoted = await tab.exported();
    assert.match(promoted, /Result "1-0".* 3\. Qh5# \(3\. a3 \{Black wins by resignation, 0-1\}\) 1-0$/);
    assert.doesNotMatch(promoted, /Termination/);
    await tab.menu("My games");
    await tab.shows("#library-list small", /^1\. e4 f6 2\. d4 g5 3\. a3 Black wins by resignation/);
    await tab.press("Close");
    await page.getByRole("button", { name: "white pawn a2 to a3" }).click();
    await tab.press("Main line");
    assert.match(await tab.exported(), /Termination "normal".* 3\. a3 \{Black wins by resignation\} \(3\. Qh5#\) 0-1$/);

    await tab.move("a7a6");
    await tab.press("Main line");
    assert.match(await tab.exported(), /3\. a3 \{Black wins by resignation, 0-1\} \(3\. Qh5#\) 3\.\.\. a6 \*$/);
  },
  BLANK,
);

visit(
  "moves tried after a resignation at move 0 are no part of the game",
  async (tab) => {
    await openGame(tab, {});
    await resign(tab, "Black");
    await tab.move("f2f3 e7e5 g2g4 d8h4");
    await tab.says("Black wins by checkmate");
    assert.match(await tab.exported(), /\] +\{White wins by resignation \(1\. f3 e5 2\. g4 Qh4#\)\} 1-0$/);
    await tab.press("Main line");
    assert.match(await tab.exported(), /\{White wins by resignation, 1-0\} 1\. f3 e5 2\. g4 Qh4# 0-1$/);
  },
  BLANK,
);

visit("an imported game's Termination goes with its result", async (tab, page) => {
  await tab.load('[Variant "chess"]\n[Termination "time forfeit"]\n\n1. e4 e5 (1... c5) 0-1');
  assert.match(await tab.exported(), /Termination "time forfeit".* 0-1$/);
  await page.getByRole("button", { name: "black pawn c7 to c5" }).click();
  await tab.press("Main line");
  assert.match(await tab.exported(), /Result "\*"\] \[Variant "chess"\] +1\. e4 c5 \(1\.\.\. e5 \{Black wins, 0-1\}\) \*$/);
});

visit(
  "a game with a clock is exported with its times, and with how it ended",
  async (tab) => {
    await openGame(tab, { clock: { time: 3000, increment: 0 } });
    await tab.move("e2e4");
    await tab.says("White wins on time");
    assert.match(await tab.exported(), /Termination "time forfeit".* e4 \{\[%clk 0:00:03\] White wins on time\} 1-0$/);
    await openGame(tab, { clock: { time: 600_000, increment: 3_600_000 } });
    await tab.move("e2e4 e7e5");
    await tab.says("White to move");
    await resign(tab, "White");
    const moves = /e4 \{\[%clk \d:10:00\]\} 1\.\.\. e5 \{\[%clk 1:09:\d\d\] Black wins by resignation\} 0-1$/;
    assert.match(await tab.exported(), moves);
  },
  BLANK,
);

visit(
  "the time of a turn stays spent in a new tab, whether the old one is open or closed",
  async (tab, page) => {
    const seconds = async (it) => {
      await it.shows("#top .clock.running", /^9:/);
      return Number((await it.page.textContent("#top .clock")).slice(2));
    };
    await openGame(tab, { clock: { time: 600_000, increment: 0 } });
    await tab.move("e2e4");
    await eventually(async () => (await seconds(tab)) <= 56, true);
    const [context, url] = [page.context(), page.url()];
    const twin = await Tab.open(context, url);
    const left = await seconds(twin);
    assert(left <= 57, `${left} s`);
    for (const it of [page, twin.page]) await it.close({ runBeforeUnload: true });
    const later = await Tab.open(context, url);
    assert((await seconds(later)) <= left + 1);
    await later.move("e7e5");
    await later.shows("#bottom .clock.running", /^9:/);
    await later.shows("#top .clock", /^9:([0-4]|5[0-7])/);
  },
  BLANK,
);

visit("a player sees the material, their own result, and a rematch", async (tab, page) => {
  await openGame(tab, { fen: "4k3/8/8/3n4/4P3/8/P7/4K3 w - - 0 1", engine: ["black"] });
  await tab.shows("#bottom .name", "You");
  await tab.move("e4d5");
  await page.waitForSelector('#bottom [aria-label="Ahead by: black knight"]');
  await tab.press("Resign");
  await tab.answer("White resigns");
  await tab.shows("#status.lost", "Black wins by resignation");
  await tab.press("Rematch");
  await tab.shows("#top .name", "Steeplechase level 0");
  await tab.says(/^Black to move/);
});

visit(
  "a link's flag can be off, and every mark has a sign or words",
  async (tab) => {
    await tab.lists("e4 ○ e5 (Black has a weak first rank) Nf3 N Nc6 ⊕");
    assert.equal(await tab.count("#reviewing:visible, #summary:visible"), 0);
  },
  { path: `#review=0&pgn=${encodeURIComponent("1. e4 $24 e5 $67 2. Nf3 $146 Nc6 $139 *")}` },
);

visit(
  "a shared review shows the board and the accuracies on a phone",
  async (tab, page) => {
    await tab.shows("#summary .again", /Try again/);
    for (const part of ["#board", "#summary"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert(y >= 0 && y + height <= 844, part);
    }
  },
  { path: "#game=chess&moves=f3+e5+g4+Qh4&review=1", viewport: { width: 390, height: 844 } },
);
