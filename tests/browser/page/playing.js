// Playing: each rule, each way to move, the engine, the clock, and the ways to end a game.

import assert from "node:assert/strict";
import { eventually } from "../harness.js";
import { isBlue, isGreen, isPurple, isRed } from "../pixels.js";
import { openGame, visit } from "./visit.js";

visit("a whole jockey set-up, with its forced ply and its coin", async (tab, page) => {
  await tab.start(["jockey"]);
  await tab.says("White to place a bishop");
  assert.equal(await tab.count(".reachable"), 6);
  await tab.draws("b1", isGreen);
  await tab.click("c1");
  await tab.says(/not go on the c- or f-file/);
  await tab.place("a1");
  await tab.has("a8", "black bishop");
  await tab.place("f8");
  await tab.has("f1", "white bishop");
  const toss = page.waitForFunction(() => document.querySelector(".coin")?.textContent);
  for (const square of ["b8", "g1", "c8", "h1"]) await tab.place(square);
  const faces = await (await toss).jsonValue();
  assert.match(faces, /^(Qd8Qe8|Qe8Qd8)$/);
  const face = faces.slice(0, 3);
  await tab.says("White to move");
  await tab.lists(`B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1 Q@${face.slice(1)}`);
  await tab.has(face === "Qd8" ? "e1" : "d1", "white king");
  assert.equal(await tab.count(".coin"), 0);
});

visit("a Queen-swap, a jump and a swap, which look unlike other moves", async (tab, page) => {
  await tab.start(["jockey", "dynamic-rank5", "chess4", "filesharing"]);
  await tab.shows("#title", "Queen-swap Chess + Dynamic Chess + File Sharing Chess");
  await tab.place("g8");
  await tab.has("g1", "white queen");
  await tab.has("d8", "black knight");
  await tab.move("b2b4 b7b5");
  await tab.click("b4", ".movable");
  await tab.draws("d5", isPurple);
  await tab.draws("b5", isPurple);
  await tab.click("d5");
  await tab.drag("e7", "e5");
  await tab.drag("e2", "e4");
  await tab.drag("e5", "e4");
  await tab.lists("Q@g8 b4 b5 bd5 e5 e4 e4/s");
  await tab.has("e4", "black pawn");
  await tab.has("e5", "white pawn");
  await page.getByRole("button", { name: "black pawn e5 swaps with e4" }).waitFor();
});

visit("a knight's jump is refused, and then earned", async (tab) => {
  await tab.start(["nimble"]);
  await tab.move("e2e4 e7e5");
  await tab.click("g1", ".movable");
  await tab.draws("e2", isRed);
  await tab.draws("h3", isPurple);
  await tab.square("e2", "[aria-label^='e2, forbidden: This knight needs 1 jump']").waitFor();
  await tab.click("e2");
  await tab.says("This knight needs 1 jump to clear a bishop.");
  await tab.has("g1", "white knight, 0 jumps");
  await tab.move("g1f3 a7a6 f3g1 a6a5 g1e2");
  await tab.lists("e4 e5 Nf3 a6 Ng1 a5 Ne2");
  await tab.has("e2", "white knight, 3 jumps");
  await tab.shows("[data-at=e2] .badge", "3");
});

visit(
  "a promotion and a mate, by touch on a phone",
  async (tab, page) => {
    await tab.load("8/5P1k/8/8/8/8/P7/4K3 w - - 0 1");
    await tab.square("f7", ".movable").tap();
    await tab.square("f8").tap();
    await page.waitForSelector(".picker[open]");
    assert.equal(await tab.count(".picker button"), 4);
    await page.getByRole("button", { name: "knight", exact: true }).tap();
    await tab.has("f8", "white knight");
    await tab.square("h7", ".check").waitFor();
    await tab.load("6k1/1P3ppp/8/8/8/8/8/4K3 w - - 0 1");
    await tab.move("b7b8");
    await tab.press("rook");
    await tab.says("White wins by checkmate");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true },
);

visit("the keyboard alone starts, plays and steps through a game", async (tab, page) => {
  await page.waitForSelector("#lobby[open]");
  await page.focus("[name=mode]:checked");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector("#lobby", { state: "hidden" });
  await tab.square("e2", ".movable").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "Enter", "/"])
    await page.keyboard.press(key);
  await page.keyboard.type("e4\n");
  await tab.says("e4 is not legal here");
  for (const [text, list] of [
    ["e5", "f3 e5"],
    ["g2g4", "f3 e5 g4"],
    ["qh4", "f3 e5 g4 Qh4#"],
  ]) {
    await page.keyboard.type(`${text}\n`);
    await tab.lists(list);
  }
  await tab.says("Black wins by checkmate");
  await page.keyboard.press("ArrowLeft");
  await tab.has("d8", "black queen");
  await tab.shows("#moves [aria-current]", "g4");
});

visit("against the engine: its reply, a hint, a take-back and resigning", async (tab, page) => {
  await tab.start([], "engine", { side: "black", level: 0 });
  await tab.says("Black to move");
  assert.equal(await page.getAttribute("[data-square]", "data-square"), "h1");
  await tab.press("Hint");
  await tab.says(/^Hint: /);
  await page.waitForSelector(".arrow.hint", { state: "attached" });
  await tab.move("g8f6");
  await tab.lists(/^\S+ Nf6 \S+$/);
  await tab.press("Take back");
  await tab.lists(/^\S+$/);
  await tab.press("Resign");
  await tab.shows(".question h2", "Resign as Black?");
  await tab.answer("Black resigns");
  await tab.says("White wins by resignation");
});

visit("the engine plays on from a position", async (tab, page) => {
  await tab.load("1. f3 e5 2. g4");
  await tab.says("Black to move");
  await tab.press("New game");
  await page.check("[name=here]");
  await tab.start([], "engine", { level: 20 });
  await tab.lists("Qh4#");
  await tab.says("Black wins by checkmate");
});

visit("the engine plays itself until it is paused", async (tab) => {
  await tab.start(["chess960"], "watch", { level: 1, clock: "1+0" });
  await tab.lists(/\S+ \S+ \S+/);
  await tab.press("Pause");
  await tab.says("Paused");
});

const BLANK = { path: null };

visit(
  "between friends, Resign asks who does, and a draw needs both",
  async (tab, page) => {
    await openGame(tab, {});
    await tab.move("e2e4");
    await tab.press("Draw");
    await tab.answer("Play on");
    await tab.press("Resign");
    await tab.shows(".question button", "Cancel White resigns Black resigns");
    await tab.answer("White resigns");
    await tab.says("Black wins by resignation");
    // The button has gone, and the focus has not.
    await eventually(() => page.evaluate(() => document.activeElement.id), "actions");
    await openGame(tab, {});
    await tab.move("e2e4");
    await tab.press("Draw");
    await tab.answer("Agree");
    await tab.says("Draw by agreement");
  },
  BLANK,
);

visit(
  "the engine takes a draw only when it has no better",
  async (tab) => {
    const fen = "3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1";
    await openGame(tab, { fen, engine: ["black"] });
    await tab.press("Draw");
    await tab.says("Steeplechase declines the draw.");
    await openGame(tab, { fen: "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1", engine: ["black"] });
    await tab.press("Draw");
    await tab.says("Draw by agreement");
  },
  BLANK,
);

visit(
  "a flag that falls is shown, whichever move was in view",
  async (tab) => {
    await openGame(tab, { clock: { time: 3000, increment: 0 } });
    await tab.move("e2e4");
    await tab.press("First position");
    await tab.says("White wins on time");
    await tab.shows(".clock", "0:00.0 0:03.0");
    await tab.has("e4", "white pawn");
  },
  BLANK,
);

visit(
  "a move earns its increment",
  async (tab) => {
    await openGame(tab, { clock: { time: 600_000, increment: 3_600_000 } });
    await tab.move("e2e4 e7e5");
    await tab.shows("#top .clock", /^1:(09|10):\d\d$/);
    await tab.shows("#bottom .clock.running", /^9:\d\d$/);
  },
  BLANK,
);

visit(
  "a premove waits for the engine, and is dropped if it is not legal",
  async (tab, page) => {
    let release;
    await page.route("**/api/search", async (route) => {
      await new Promise((go) => (release = go));
      await route.continue();
    });
    const reply = async () => {
      await eventually(() => Boolean(release), true);
      release = release();
    };
    await openGame(tab, { engine: ["black"] });
    await tab.move("a2a3");
    await tab.drag("g1", "f3", ".premovable");
    await tab.draws("f3", isBlue);
    await reply();
    await tab.lists(/^a3 \S+ Nf3$/);
    await tab.click("a1", ".premovable");
    await tab.click("a6");
    await tab.square("a6", ".premove").waitFor();
    await reply();
    await tab.says(/^White to move/);
    await tab.lists(/^a3 \S+ Nf3 \S+$/);
    await tab.shows(".premove", "");
    await tab.has("a1", "white rook");
  },
  { ...BLANK, isAboutHttp: true },
);

visit(
  "a press that slides off a promotion square chooses nothing",
  async (tab, page) => {
    await openGame(tab, { fen: "k7/5P1P/8/8/8/8/8/4K1R1 w - - 0 1" });
    await tab.click("f7", ".movable");
    await page.mouse.move(...(await tab.centre("f8")));
    await page.mouse.down();
    await page.mouse.move(5, 700);
    await page.mouse.up();
    await tab.click("g1");
    await tab.square("g1", "[aria-selected=true]").waitFor();
    await tab.lists("");
    assert.equal(await tab.count(".picker[open]"), 0);
  },
  BLANK,
);

visit(
  "a typed promotion opens the picker, and a typed swap needs no ending",
  async (tab, page) => {
    await openGame(tab, { game: "filesharing", fen: "8/k5P1/8/4p3/4P3/8/8/4K3 w - - 0 1" });
    await tab.says("White to move");
    await tab.type("g8");
    await page.waitForSelector(".picker[open]");
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await tab.has("g8", "white rook");
    await page.keyboard.type("e4\n");
    await tab.lists("g8=R e4/s");
  },
  BLANK,
);

visit(
  "moves sound until the sound is turned off, which lasts",
  async (tab, page) => {
    await page.addInitScript(() => {
      const start = OscillatorNode.prototype.start;
      window.tones = 0;
      OscillatorNode.prototype.start = function (...times) {
        window.tones++;
        start.apply(this, times);
      };
    });
    await openGame(tab, {});
    await tab.move("e2e4");
    await eventually(() => page.evaluate(() => window.tones), 1);
    await tab.press("Sound");
    await page.reload();
    await tab.move("e7e5");
    await tab.lists("e4 e5");
    assert.equal(await page.evaluate(() => window.tones), 0);
  },
  BLANK,
);

visit(
  "the front page shows the games, and one click starts any of them against the engine",
  async (tab, page) => {
    await tab.shows("#featured b", "JockeyChess Dynamic Chess File Sharing Chess Jack-be-Nimble Chess");
    assert.equal(await tab.count("#featured .card:has(.travels, .arrives)"), 4);
    await tab.press("Play File Sharing Chess");
    await page.waitForSelector("#screen");
    await tab.says("White to move");
    await tab.move("e2e4");
    await tab.lists(/^e4 \S+$/);
    await page.click(".masthead h1 a");
    await tab.shows("#front .resume b", /^File Sharing Chess, White – Steeplechase level \d+$/);
    await page.click("#families summary >> text=Crazyhouse");
    await page.click("#families .card:has(b:text-is('Crazyhouse'))");
    await tab.shows("#title", "Crazyhouse");
  },
  { path: "" },
);

visit("each extra jumper on the board has a card that draws its moves", async (tab) => {
  await tab.load("4k1g1/8/8/8/8/8/8/C3K3 w - - 0 1", "nimble");
  await tab.shows("#rules .portrait b", "Cannon (C) Grasshopper (G)");
  await tab.shows("#rules .portrait:last-child .unseen", /^From d4 it moves to a1 a4 g4 d7 g7, /);
});

visit(
  "on a phone on its side, New game shows the opponent, the level and the clock",
  async (tab, page) => {
    for (const name of ["mode", "level", "clock"]) {
      const { y, height } = await page.locator(`#lobby [name=${name}]`).first().boundingBox();
      assert(y >= 0 && y + height <= 390, `${name} is at ${y}`);
    }
  },
  { viewport: { width: 844, height: 390 } },
);
