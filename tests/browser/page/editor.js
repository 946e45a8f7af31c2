// The position editor.

import assert from "node:assert/strict";
import { eventually } from "../harness.js";
import { visit } from "./visit.js";

visit(
  "the editor makes a position with every kind of right, or says why not",
  async (tab, page) => {
    const fen = (expected) => eventually(() => page.inputValue("#fen"), expected);
    await tab.says("The position is legal");
    await tab.press("Clear");
    await tab.says("White has 0 kings, and needs exactly one");
    await page.click("#game");
    await page.check("#cards [value=nimble]");
    await tab.press("Done");
    for (const [man, square] of Object.entries({
      "white king": "e1",
      "black king": "e7",
      "white rook": "h1",
    })) {
      await tab.press(man);
      await tab.click(square);
    }
    await page.getByRole("button", { name: "white grasshopper" }).hover();
    await page.mouse.down();
    await page.mouse.move(...(await tab.centre("c3")), { steps: 3 });
    await page.mouse.up();
    await tab.has("c3", "white grasshopper, 0 jumps");
    await page.getByRole("button", { name: "move pieces" }).first().click();
    await tab.drag("e7", "h8");
    await tab.says("Black is in check but is not to move");
    assert.equal(await page.getAttribute("#analyse", "aria-disabled"), "true");
    await page.check("[name=turn][value=black]");
    await page.getByLabel("Jumps of the grasshopper on c3").selectOption("3");
    await page.getByLabel("White O-O", { exact: true }).check();
    await fen("7k/8/8/8/8/2G5/8/4K2R b K - 0 1 c3:3");
    await page.getByLabel("Black O-O-O").check();
    await tab.says(/^Legal, but dropped a castling right of black/);
    await page.fill("#fen", "4k3/8/8/3pP3/8/8/8/4K1N1 w - - 0 9 g1:2");
    await page.selectOption("#passant", "d6");
    await fen("4k3/8/8/3pP3/8/8/8/4K1N1 w - d6 0 9 g1:2");
    await page.reload();
    await tab.has("g1", "white knight, 2 jumps");
    await tab.press("Play from here");
    await tab.start([]);
    await tab.move("e5d6");
    await tab.lists("exd6");
    await tab.says("Black to move");
    await page.click("#to-editor");
    await fen("4k3/8/3P4/8/8/8/8/4K1N1 b - - 0 9 g1:2");
  },
  { path: "editor/" },
);

const FEN = "4k3/8/8/3p4/8/2G5/8/1N2K2R b K - 0 9";

visit(
  "the editor keeps its position through another base game, and undoes each change",
  async (tab, page) => {
    const fen = (expected) => eventually(() => page.inputValue("#fen"), expected);
    const base = async (game) => {
      await page.click("#game");
      await tab.pickBase(game);
      await tab.press("Done");
    };
    await fen(FEN);
    assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
    await tab.press("Clear");
    await tab.says(/^White has 0 kings/);
    await tab.press("Undo");
    await fen(FEN);
    await page.click("#game");
    await page.check("#cards [value=chess]");
    await tab.press("Done");
    await tab.says(/^The grasshopper on c3 exists only/);
    await base("3check");
    await fen("4k3/8/8/3p4/8/8/8/1N2K2R b K - 3+3 0 9");
    await tab.says(/^This game has no place for 1 of the pieces/);
    await base("kingofthehill");
    await fen("4k3/8/8/3p4/8/8/8/1N2K2R b K - 0 9");
    await tab.drag("b1", "b5");
    await tab.press("Start position");
    await fen(/^rnbqkbnr/);
    await base("racingkings");
    await fen(/^8\/8\/8\/8\/8\/8\/krbn/);
    for (let count = 0; count < 6; count++) await page.keyboard.press("z");
    await fen(FEN);
    await tab.shows("#game", "Jack-be-Nimble Chess");
    await tab.has("c3", "white grasshopper");
  },
  { path: `editor/#game=nimble&fen=${FEN.replaceAll(" ", "+")}` },
);
