// Games from a file.

import assert from "node:assert/strict";
import { Tab, eventually } from "../harness.js";
import { isGreen, shareOf } from "../pixels.js";
import { fillStorage, site, visit } from "./visit.js";

const CAMELS = "[camels:chess]\ntitle = <b>Camels</b>\ncustomPiece1 = n:C\n";
const TOO_BIG = "[big:chess]\nmaxRank = 10\n";

visit("a pasted game is drawn, explained, joined with a rule, and kept", async (tab, page) => {
  await tab.press("From a file…");
  await page.fill("#variants-text", CAMELS);
  await tab.press("Add");
  await tab.shows("#chosen", "<b>Camels</b>");
  await tab.start(["filesharing"]);
  await tab.has("b1", "white camel", "token");
  await tab.shows("[data-at=b1] .letter", "N");
  await tab.shows("#rules .portrait", /^NCamel \(N\)Worth .* moves to c1 e1 a3 g3 a5 g5 c7 e7,/);
  assert(shareOf(await page.locator(".portrait .diagram").screenshot(), isGreen) > 0.01);
  await tab.move("e2e4 e7e5 e4e5 b8c5");
  await tab.lists("e4 e5 e5/s Nc5");
  await page.reload();
  await tab.has("c5", "black camel", "token");

  const pgn = await tab.exported();
  const link = await page.inputValue("#pgn-link");
  const elsewhere = await site.browser.newContext();
  const other = await Tab.open(elsewhere, link);
  await other.has("c5", "black camel", "token");
  await other.load(pgn.replace("Nc5", "Nf5"));
  await other.has("f5", "black camel", "token");
  await elsewhere.close();

  await page.click("#to-editor");
  await tab.shows("#game", "<b>Camels</b> + File Sharing Chess");
  await tab.press("white camel");
  await tab.click("a4");
  await tab.has("a4", "white camel", "token");
  await eventually(() => page.inputValue("#fen"), /\/N3p3\//);
});

visit("a file's refused games are named, and its others can be played", async (tab, page) => {
  await tab.press("From a file…");
  const file = (text) => ({ name: "mine.ini", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#variants-file", file(TOO_BIG));
  await tab.shows("#variants .error", "No game of this file can be played.");
  await page.setInputFiles("#variants-file", file(TOO_BIG + CAMELS));
  await tab.shows("#variants .error", "Added 1 game, but not the 1 below.");
  await tab.shows("#refusals", /^big: line 2: maxRank = 10: its start is refused/);
  await page.keyboard.press("Escape");
  await tab.start([], "engine", { side: "black" });
  await tab.says(/^Black to move/);
});

visit("other rules under a stored name need an answer, and a full browser says so", async (tab, page) => {
  const paste = async (text) => {
    if (!(await tab.count("#variants[open]"))) await tab.press("From a file…");
    await page.fill("#variants-text", text);
    await tab.press("Add");
  };
  const lists = (titles) => tab.shows("#cards .own b", titles);
  const game = (betza) => `[mine:chess]\ntitle = ${betza}\ncustomPiece1 = n:${betza}\n`;
  for (const text of [game("C"), game("C")]) {
    await paste(text);
    await page.waitForSelector("#variants", { state: "hidden" });
  }
  for (const [betza, answer, titles] of [
    ["Z", "Cancel", "C"],
    ["Z", "Replace", "Z"],
    ["W", "Keep both", "W Z, older"],
  ]) {
    await paste(game(betza));
    await tab.shows(".question p", "This browser has other rules for mine.");
    await tab.answer(answer);
    await page.waitForSelector("#variants:not([aria-busy])", { state: "attached" });
    await lists(titles);
  }
  await paste(Array.from({ length: 120 }, (_, index) => `[game${index}:chess]\nnMoveRule = ${index + 1}\n`).join(""));
  await page.waitForSelector("#variants", { state: "hidden" });
  await page.reload();
  await tab.press("Your files");
  await lists(/ W Z, older$/);
  await fillStorage(page);
  await paste(CAMELS);
  await tab.shows("#variants .error", /^Added for this visit only\. The browser cannot store these rules/);
});

visit("stored rules are read, edited and deleted after a restart", async (tab, page) => {
  const rules = "[my_house:crazyhouse+filesharing]\ntitle = Mine = 100% é\ncustomPiece1 = n:C\n";
  await tab.press("From a file…");
  await page.fill("#variants-text", rules);
  await tab.press("Add");
  await page.waitForSelector("#variants", { state: "hidden" });
  const name = await page.inputValue("#cards .own input");
  await page.reload();
  await tab.press("Your files");
  await tab.press("Edit Mine = 100% é");
  const text = await page.inputValue("#variants-text");
  await tab.press("Add");
  await page.waitForSelector("#variants", { state: "hidden" });
  assert.equal(await page.inputValue("#cards .own:has-text('Mine') input"), name);
  await tab.press("Edit Mine = 100% é");
  await page.fill("#variants-text", text.replace("n:C", "n:Z").replace("Mine = 100% é", "Zebras"));
  await tab.press("Add");
  await tab.answer("Replace");
  await tab.shows("#cards .own b", "Zebras");
  await tab.start([]);
  await tab.menu("New game");
  await tab.press("Delete Zebras");
  await tab.answer("Delete");
  await tab.shows("#chosen", "Chess");
  await page.reload();
  await tab.menu("New game");
  await tab.shows("#chosen", "Chess");
  await tab.shows(".shelves button", /^Inventors’ games .* Xiangqi$/);
});

visit("a game is found by its family or a search, and the last choices are remembered", async (tab, page) => {
  await tab.press("Shogi");
  await tab.shows("#cards .card b", /Kyoto Shogi/);
  await page.getByLabel("Search the games").fill("no such thing");
  await tab.shows("#cards .cards", "No game fits that.");
  await page.getByLabel("Search the games").fill("Crazy house");
  await page.keyboard.press("Enter");
  await tab.shows("#chosen", "Crazyhouse");
  await tab.start(["filesharing"], "engine", { side: "black", level: 2, clock: "5+3" });
  await tab.shows("#title", "Crazyhouse + File Sharing Chess");
  await page.reload();
  await tab.menu("New game");
  await tab.shows("#chosen", "Crazyhouse + File Sharing Chess");
  const choices = ["[name=mode]:checked", "[name=side]:checked", "#level", "[name=clock]"];
  assert.deepEqual(await Promise.all(choices.map((it) => page.inputValue(it))), ["engine", "black", "2", "5+3"]);
  await tab.press("Inventors’ games");
  await page.check("#cards .card [value=jockey]");
  await tab.shows("#chosen", "JockeyChess");
  await tab.press("Recent");
  await page.getByRole("radio", { name: "Crazyhouse + File Sharing Chess" }).check();
  await tab.shows("#chosen", "Crazyhouse + File Sharing Chess");
});

visit("a built-in game has its goal, and switches for the rules that it takes", async (tab) => {
  await tab.pickBase("berolina");
  await tab.shows(".additions label:visible", /Nimble/);
  assert.equal(await tab.count("[name=rule][value=filesharing]:visible"), 0);
  await tab.pickBase("3check");
  await tab.start([]);
  await tab.move("e2e4 e7e5 f1c4 b8c6 c4f7 e8f7 d1h5 f7e6");
  await tab.shows("[data-at=e6] .badge", "1");
  await tab.move("h5f5");
  await tab.says("White wins by the count of checks");
});
