// Import, export and links.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { Tab, eventually } from "../harness.js";
import { site, visit } from "./visit.js";

visit(
  "a PGN's HTML stays text, on its way in and out",
  async (tab, page) => {
    const name = "<img src=x onerror=alert(1)>";
    const game = `[Event "<i>Club</i>"]\n[White "${name}"]\n\n1. e4 {<script>x()</script>} 1... e5 0-1\n\n`;
    await tab.paste(`[Event "First"]\n\n1. d4 d4 *\n\n${game}`);
    await tab.shows("#import-list b", `1. ? – ? 2. ${name} – ?`);
    await page.click("#import-list button");
    await tab.shows("#import .error", /line 3: .*d4 is not legal/);
    await page.click("#import-list li:nth-child(2) button");
    await tab.shows("#bottom .name", name);
    await tab.shows(".comment", "<script>x()</script>");
    await tab.press("My games");
    await tab.shows("#library-list b", `${name} – Black`);
    assert.equal(await tab.count("main img, dialog img, dialog i, body script"), 0);
    await tab.press("Close");
    await tab.press("Export");
    await eventually(() => page.inputValue("#fen-text"), /rnb/);
    await tab.press("Copy FEN");
    await tab.shows("#export-note", /copied/);
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^rnbqkbnr\/pppp1ppp\//,
    );
    const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save PGN")]);
    const saved = await readFile(await download.path(), "utf8");
    assert(
      saved.includes(`[White "${name}"]`) && saved.includes("{<script>x()</script>} 1... e5 0-1"),
    );
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("a match's file over the server's limit is listed whole", async (tab, page) => {
  const game = (round) =>
    `[Event "Match"]\n[Round "${round}"]\n\n1. e4 {${"é ".repeat(400)}} *\n\n`;
  const text = Array.from({ length: 1000 }, (_, index) => game(index + 1)).join("");
  const buffer = Buffer.from(`${text}[Event "Last"]\n[Variant "nimble"]\n\n1. Nf3 *\n`);
  await tab.menu("Import");
  await page.setInputFiles("#import-file", { name: "match.pgn", mimeType: "text/plain", buffer });
  await tab.shows("#import-count", "200 of 1001 games");
  await page.fill("#import-filter", "last");
  await page.click("#import-list button");
  await tab.has("f3", "white knight, 1 jump");
});

const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

visit("a large file is cut between games, whichever tag comes first", async (tab, page) => {
  const game = `[Variant "nimble"]\n[Event "Match"]\n\n1. e4 {${"a ".repeat(600)}} *\n\n`;
  await tab.menu("Import");
  await page.setInputFiles("#import-file", fileOf("match.pgn", game.repeat(1000)));
  await tab.shows("#import-count", "200 of 1000 games");
});

visit(
  "a link offers its game, however that is spelt",
  (_, page) => page.waitForSelector('#cards .card [value="atomic"]:checked', { state: "attached" }),
  { path: "index.html#game=jockey+Atomic&play=1" },
);

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      return data;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

visit("a book's positions open", async (tab, page) => {
  const locked = await readFile(new URL("../../../books/locked.epd", import.meta.url));
  await tab.menu("Import");
  await page.setInputFiles("#import-file", fileOf("locked.epd", locked));
  await page.getByRole("button", { name: "2. Czech Benoni, reversed" }).click();
  await tab.answer("Chess");
  await tab.has("d4", "black pawn");
  const book = execFileSync(process.env.STEEPLECHASE, [
    "book",
    "--variant",
    "nimble",
    "--count",
    "2",
  ]);
  await tab.paste(String(book), "nimble");
  await page.click("#import-list li:nth-child(2) button");
  await tab.shows("#title", "Jack-be-Nimble Chess");
});

visit("a text that names no game is read as the one chosen, or asked about", async (tab, page) => {
  await tab.load('[White "A"]\n\n1. e4 e5 2. e5/s *', "filesharing");
  await tab.lists("e4 e5 e5/s");
  await tab.paste('[White "B"]\n\n1. d4 *');
  await tab.shows(".question button", "Another game… File Sharing Chess Chess");
  await tab.answer("Chess");
  await tab.lists("d4");
  await drop(page, "nimble.fen", "4k3/p7/8/8/8/8/8/4K1N1 w - - 0 1");
  await tab.answer("Jack-be-Nimble Chess");
  await tab.has("g1", "white knight, 0 jumps");
  await drop(page, "mine.fen", "4k3/8/8/1p6/1P6/8/8/4K3 w - - 0 1");
  await tab.answer("Another game…");
  await page.waitForSelector("#import-game:focus");
  await page.keyboard.type("dynamic\n");
  await tab.shows("#title", "Dynamic Chess");
});

visit("a long list keeps its error in view, and its filter on Enter", async (tab, page) => {
  const game = (_, index) => `[White "P${index}"]\n\n1. e4 ${index === 140 ? "e4" : "e5"} *\n\n`;
  await tab.paste(Array.from({ length: 150 }, game).join(""));
  await page.click("#import-list li:nth-child(141) button");
  await tab.shows("#import .error", /e4 is not legal/);
  const { y, height } = await page.locator("#import .error").boundingBox();
  assert(y > 0 && y + height < page.viewportSize().height);
  await page.fill("#import-filter", "P14");
  await page.keyboard.press("Enter");
  await tab.shows("#import-count", "11 of 150 games");
});

visit("a link carries a game or a position to another browser", async (tab, page, t) => {
  const other = await site.browser.newContext();
  t.after(() => other.close());
  const follow = async (field) => {
    await tab.menu("Export");
    await eventually(() => page.inputValue(field), /^http/);
    const link = await page.inputValue(field);
    await tab.press("Close");
    return Tab.open(other, link);
  };
  await tab.load("Q@b8 1. Nf3 Nf6", "queenswap+nimble");
  await page.uncheck("#analyse");
  let twin = await follow("#pgn-link");
  await twin.lists("Q@b8 Nf3 Nf6");
  await twin.page.close();
  twin = await follow("#fen-link");
  await twin.has("f6", "black knight, 1 jump");
  await twin.page.close();
  await tab.load("1. e4 {50% & é+#} (1. d4 $5) e5 2. Nf3 1/2-1/2", "chess");
  await tab.press("Previous move");
  twin = await follow("#pgn-link");
  await twin.lists("e4 1. d4!? e5 Nf3");
  await twin.shows(".comment, #moves [aria-current], .result", "50% & é+# e5 ½-½Draw");
  await twin.page.goto(`${site.url}#game=nimble&moves=e4+e4`);
  await twin.says(/^The link cannot be opened: ply 2: e4 is not legal/);
});
