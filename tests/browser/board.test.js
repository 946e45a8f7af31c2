// The page, played in Chromium against the real server.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { Tab, startBrowser, startServer } from "./harness.js";

let browser, server;
before(async () => ([browser, server] = await Promise.all([startBrowser(), startServer()])));
after(() => Promise.all([browser?.close(), server?.stop()]));

/** A test with a tab in a browser that has stored nothing. No script may fail in it. */
function visit(name, use, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    t.after(() => context.close());
    const tab = await Tab.open(context, server.url);
    await use(tab, tab.page, t);
    assert.deepEqual(tab.errors, []);
  });
}

visit("a whole jockey set-up, with its forced ply and its coin", async (tab, page) => {
  await tab.start(["jockey"]);
  await tab.says("White to place a bishop");
  assert.equal(await tab.count(".reachable"), 6);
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
  await page.waitForSelector(".signs .arc");
  assert.equal(await tab.count(".signs .both-ways"), 1);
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
  await tab.move("e2e4 e7e5 g1e2");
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
  await page.waitForSelector(".arrow.hint", { state: "attached" });
  await tab.move("g8f6");
  await tab.lists(/^\S+ Nf6 \S+$/);
  await tab.press("Take back");
  await tab.lists(/^\S+$/);
  await tab.press("Resign");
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

visit("a clock runs out", async (tab, page) => {
  await page.clock.install();
  await page.reload();
  await tab.start([], "friend", { clock: "2+1" });
  await tab.move("e2e4 e7e5");
  await tab.says("White to move");
  await page.clock.fastForward(119_000);
  await page.clock.fastForward(2000);
  await tab.says("Black wins on time");
  await tab.shows("#bottom .clock", "0:00.0");
});

visit("a reload and a restart of the server lose no game", async (tab, page, t) => {
  let own = await startServer();
  t.after(() => own.stop());
  await page.goto(own.url);
  await tab.start(["filesharing"]);
  await tab.move("e2e4 e7e5");
  await tab.press("Flip the board");
  await page.reload();
  await tab.lists("e4 e5");
  await tab.says("White to move");
  assert.equal(await page.getAttribute("[data-square]", "data-square"), "h1");
  await own.stop();
  await tab.move("e4e5");
  await tab.shows("#warning", /not running/);
  own = await startServer(new URL(own.url).port);
  await tab.move("g8f6");
  await tab.shows("#warning", "");
  await page.goto(own.url);
  await tab.press("Close");
  await tab.press("My games");
  await page.click("#library-list button");
  await tab.lists("e4 e5 e5/s Nf6");
});

visit("two tabs on one game each keep their own moves", async (tab, page) => {
  await tab.start([]);
  await tab.move("e2e4");
  await tab.lists("e4");
  const twin = await Tab.open(page.context(), page.url());
  await twin.move("c7c5");
  await twin.lists("e4 c5");
  await tab.move("e7e5");
  await tab.lists("e4 e5");
  await Promise.all([page.reload(), twin.page.reload()]);
  await Promise.all([tab.lists("e4 e5"), twin.lists("e4 c5")]);
});

visit("a game stored in version 1 still opens", async (tab, page) => {
  const stored = await readFile(new URL("../data/board-game-1.json", import.meta.url), "utf8");
  await page.waitForSelector("#lobby[open]");
  await page.evaluate((text) => {
    localStorage.setItem("steeplechase.game.old", text);
    localStorage.setItem("steeplechase.game.damaged", "{");
  }, stored);
  await page.goto(`${server.url}#old`);
  await tab.lists("Q@g8 e4 e5");
  await tab.says("Black wins by resignation");
  await tab.press("My games");
  assert.equal(await tab.count("#library-list li"), 1);
});

visit(
  "a PGN's HTML stays text, on its way in and out",
  async (tab, page) => {
    const name = "<img src=x onerror=alert(1)>";
    const game = `[Event "<i>Club</i>"]\n[White "${name}"]\n\n1. e4 {<script>x()</script>} e5 0-1\n\n`;
    await tab.paste(`[Event "First"]\n\n1. d4 d4 *\n\n${game}`);
    await tab.shows("#import-list b", `1. ? – ? 2. ${name} – ?`);
    await page.click("#import-list button");
    await tab.shows("#import-error", /line 3: .*d4 is not legal/);
    await page.click("#import-list li:nth-child(2) button");
    await tab.shows("#bottom .name", name);
    await tab.shows(".comment", "<script>x()</script>");
    await tab.press("My games");
    await tab.shows("#library-list b", `${name} – Black`);
    assert.equal(await tab.count("main img, dialog img, dialog i, body script"), 0);
    await tab.press("Close");
    await tab.press("Export");
    await tab.press("Copy FEN");
    await tab.shows("#export-note", /copied/);
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^rnbqkbnr\/pppp1ppp\//,
    );
    const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save PGN")]);
    const saved = await readFile(await download.path(), "utf8");
    assert(saved.includes(`[White "${name}"]`) && saved.includes("{<script>x()</script>} e5 0-1"));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("a match's file over the server's limit is listed whole", async (tab, page) => {
  const game = (round) =>
    `[Event "Match"]\n[Round "${round}"]\n\n1. e4 {${"é ".repeat(400)}} *\n\n`;
  const text = Array.from({ length: 1000 }, (_, index) => game(index + 1)).join("");
  const buffer = Buffer.from(`${text}[Event "Last"]\n[Variant "nimble"]\n\n1. Nf3 *\n`);
  await tab.press("Close");
  await tab.press("Import");
  await page.setInputFiles("#import-file", { name: "match.pgn", mimeType: "text/plain", buffer });
  await tab.shows("#import-count", "200 of 1001 games");
  await page.fill("#import-filter", "last");
  await page.click("#import-list button");
  await tab.has("f3", "white knight, 1 jump");
});

visit(
  "analysis gives lines, an arrow, a graph, variations, and rates placements",
  async (tab, page) => {
    await tab.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6");
    await tab.shows("#lines b", /^#1 \S+ \S+$/);
    await page.waitForSelector(".advice .arrow.best", { state: "attached" });
    assert.equal(
      await page.evaluate(() => document.getElementById("bar").style.cssText),
      "--share: 100%;",
    );
    await page.waitForFunction(() => document.querySelector("#curve polyline").points.length === 7);
    await page.click("#lines button");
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
