// What the browser stores, and My games.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Tab, eventually } from "../harness.js";
import { fillStorage, openGame, site, storedGames, visit } from "./visit.js";

const sample = async (name) =>
  JSON.parse(await readFile(new URL(`../../data/board-${name}.json`, import.meta.url), "utf8"));

/** Stores each of `items` under its key: text as it is, and all else as JSON. */
function store(page, items, area = "localStorage") {
  const put = ([items, area]) => {
    for (const [key, value] of Object.entries(items))
      window[area].setItem(key, typeof value === "string" ? value : JSON.stringify(value));
  };
  return page.evaluate(put, [items, area]);
}

visit("two tabs on one game each keep their own moves", async (tab, page) => {
  await tab.start([]);
  await tab.move("e2e4");
  await tab.lists("e4");
  const twin = await Tab.open(page.context(), page.url());
  await twin.move("c7c5");
  await twin.lists("e4 c5");
  await tab.move("e7e5");
  await tab.lists("e4 e5");
  await tab.shows("#warning", /this is now a copy/);
  await Promise.all([page.reload(), twin.page.reload()]);
  await Promise.all([tab.lists("e4 e5"), twin.lists("e4 c5")]);
});

visit("a game stored in version 1 still opens", async (tab, page) => {
  const stored = await sample("game-1");
  await page.waitForSelector("#lobby[open]");
  await store(page, { "steeplechase.game.old": stored, "steeplechase.game.damaged": "{" });
  await page.goto(`${site.url}#old`);
  await tab.lists("Q@g8 e4 e5");
  await tab.says("Black wins by resignation");
  await tab.menu("My games");
  assert.equal(await tab.count("#library-list li"), 1);
});

visit(
  "all that is stored in version 2 opens",
  async (tab, page) => {
    await store(page, await sample("storage-2"));
    await page.goto(`${site.url}index.html`);
    await tab.menu("My games");
    await page.getByRole("button", { name: /^Club night/ }).click();
    await tab.lists(/^e4! e5 Bc4 Nc6 Qh5 Nf6\?\? 3… /);
    await tab.shows(".side.black .blunder", "1 blunder");
    await tab.says("White wins by checkmate");
    assert.equal(await page.getAttribute("[aria-label=Sound]", "aria-pressed"), "false");
    await page.goto(`${site.url}lessons/`);
    await tab.shows("#games a:has([aria-label=done]) b", "Dynamic Chess");
    await page.goto(`${site.url}puzzles/`);
    await tab.shows("#sets [aria-current]", /^Jack-be-Nimble Chess1 of/);
  },
  { path: "logo.svg" },
);

visit(
  "a game from a file opens as it was stored, with its tab's view, and from its link",
  async (tab, page) => {
    const { link, localStorage, sessionStorage } = await sample("variants-1");
    await store(page, localStorage);
    await store(page, sessionStorage, "sessionStorage");
    for (const hash of [`#${sessionStorage["steeplechase.tab"].id}`, link]) {
      await page.goto(`${site.url}logo.svg`);
      await page.goto(site.url + hash);
      await tab.lists("e4 e5 e5/s Nc5");
      await tab.shows("#moves [aria-current]", "e5/s");
      await tab.shows("#bottom .name", "Black");
      await tab.has("b8", "black camel", "token");
    }
    await tab.menu("New game");
    await tab.press("Your files");
    await tab.shows("#cards .own b", "Camels");
  },
  { path: "logo.svg" },
);

visit(
  "the time of a turn opens as it was stored",
  async (tab, page) => {
    await openGame(tab, { clock: { time: 600_000, increment: 0 } });
    await tab.move("e2e4");
    await tab.says("Black to move");
    await page.goto(`${site.url}logo.svg`);
    await store(page, { "steeplechase.turn.own": await sample("turn-1") });
    await page.goto(`${site.url}#own`);
    await tab.shows("#top .clock.running", /^4:/);
  },
  { path: null },
);

visit(
  "a damaged game stays stored, and stops neither the page nor another game",
  async (tab, page) => {
    const game = await sample("game-1");
    const withStep = (fields) => ({ steps: game.steps.with(2, { ...game.steps[2], ...fields }) });
    const faults = [
      ...[{ parent: 9 }, { parent: -1 }, { ply: null }, { comment: 1 }, { nags: 1 }].map(withStep),
      ...[{ terms: {} }, { tags: [1] }, { ending: {} }, { review: {} }, { version: 99 }],
    ];
    const damaged = Object.fromEntries(
      faults.map((fault, id) => [`steeplechase.game.${id}`, JSON.stringify({ ...game, ...fault })]),
    );
    await store(page, { ...damaged, "steeplechase.game.whole": game });
    await page.goto(`${site.url}#0`);
    await tab.says(/^This game is damaged/);
    await tab.move("d2d4");
    await tab.menu("My games");
    await tab.shows("#library-list b", "Chess, analysis Queen-swap Chess, two friends");
    const kept = await page.evaluate(() => ({ ...localStorage }));
    for (const [key, text] of Object.entries(damaged)) assert.equal(kept[key], text);

    for (const view of ["{", { version: 1, id: "whole", size: 4, at: 9, view: null }]) {
      await page.goto(`${site.url}logo.svg`);
      await store(page, { "steeplechase.tab": view }, "sessionStorage");
      await page.goto(`${site.url}#whole`);
      await tab.says("Black wins by resignation");
    }
  },
  { path: "logo.svg" },
);

visit("the bare address offers the game in progress", async (tab, page) => {
  await tab.start(["dynamic"]);
  await tab.move("b2b4");
  await tab.load("1. d4 *");
  await page.goto(site.url);
  await tab.shows("#front .resume :is(b, small)", /^Dynamic Chess, two friends 1\. b4 In play/);
  await page.keyboard.press("Enter");
  await tab.has("b4", "white pawn");
  await tab.says("Black to move");
});

visit("games are told apart, renamed, and deleted together for good", async (tab, page) => {
  for (const moves of ["1. e4 e5", "1. d4", "1. c4"]) await tab.load(moves);
  await tab.menu("My games");
  await tab.shows("#library-list b + small", "1. c4 1. d4 1. e4 e5");
  await page
    .getByRole("button", { name: /^Rename/ })
    .nth(1)
    .click();
  await page.keyboard.type("<b>Mine</b>\n");
  await tab.shows("#library-list b", "Chess, analysis <b>Mine</b> Chess, analysis");
  await page.getByLabel("Select all").check();
  await page.getByLabel("Select <b>Mine</b>").uncheck();
  await tab.press("Delete 2 games");
  await tab.answer("Delete");
  await tab.shows("#library-list b", "<b>Mine</b>");
  await tab.press("Close");
  await tab.lists("");
  await page.reload();
  await tab.menu("My games");
  await tab.shows("#library-list b", "<b>Mine</b>");
});

visit("a game that found no room is stored once others are deleted", async (tab, page) => {
  await tab.load(`1. d4 {${"long ".repeat(400)}}`);
  await fillStorage(page);
  await tab.load("1. e4 e5");
  await tab.shows("#warning", /cannot store this game/);
  await tab.menu("My games");
  await page.getByRole("button", { name: /^Delete Chess/ }).click();
  await tab.answer("Delete");
  await tab.shows("#warning", "");
  await eventually(() => storedGames(page), 1);
  await page.reload();
  await tab.lists("e4 e5");
});
