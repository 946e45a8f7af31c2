// The main flows in Firefox, over WebDriver BiDi. It is found on PATH, or in FIREFOX.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { eventually, locate, startPage } from "./harness.js";
import { pieceIn } from "./pixels.js";

let browser, server, page;
const errors = [];
before(async () => {
  const executablePath = locate("firefox-esr", "FIREFOX");
  server = await startPage();
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 720 });
});
afterEach(() => assert.deepEqual(errors, []));
after(() => Promise.all([browser?.close(), server?.stop()]));

function shows(selector, expected) {
  const read = () => page.$$eval(selector, (all) => all.map((it) => it.textContent).join(" "));
  return eventually(read, expected, selector);
}

async function boxOf(selector) {
  await eventually(
    () => page.$$eval(selector, ([it]) => Boolean(it?.checkVisibility())),
    true,
    selector,
  );
  return page.$eval(selector, (element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  });
}

async function centre(selector) {
  const { x, y, width, height } = await boxOf(selector);
  return [x + width / 2, y + height / 2];
}

const click = async (selector) => page.mouse.click(...(await centre(selector)));
const square = (name) => `[data-square=${name}]`;

async function drag(move) {
  await page.mouse.move(...(await centre(`${square(move.slice(0, 2))}.movable`)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(square(move.slice(2, 4)))), { steps: 2 });
  await page.mouse.up();
}

function draws(name, color) {
  const look = async () => pieceIn(await page.screenshot({ clip: await boxOf(square(name)) }));
  return eventually(look, color, `the pixels of ${name}`);
}

test("a game against the engine is played, kept over a reload, and resigned", async () => {
  await page.goto(`${server.url}index.html`);
  await click("#cards [value=nimble]");
  await click("#lobby footer .primary");
  await shows("#title", "Jack-be-Nimble Chess");
  await drag("g1f3");
  await shows("#moves button", /^Nf3 \S+$/);
  await page.reload();
  await draws("f3", "white");
  await draws("g1", "none");
  await draws("e8", "black");
  await click("#resign");
  await click(".question .primary");
  await shows("#status", "Black wins by resignation");
});

test("a game is imported, analysed, reviewed and exported whole", async () => {
  await click("#show-import");
  await page.type("#import-text", '[Variant "chess"] 1. f3 (1. e4 {a}) e5 2. g4 *');
  await click("#import .primary");
  await shows("#lines b", /^#-1 \S+ \S+$/);
  await click("#review");
  await shows("#moves .blunder", /g4\?\?/);
  await click("#show-export");
  await eventually(() => page.$eval("#pgn-text", (it) => it.value), /\(1\. e4\s\{a\}.*g4\s\$4/s);
});

test("the editor hands over a position, in which a pawn promotes", async () => {
  await page.goto(`${server.url}editor/#fen=7k/8/8/8/8/8/1P6/K7+w+-+-`);
  await eventually(() => page.$eval("#fen", (it) => it.value), /^7k/);
  await drag("b2b7");
  await click("#analyse[aria-disabled=false]");
  await eventually(() => page.url(), /index\.html/);
  await page.waitForSelector("#moves");
  await drag("b7b8");
  await click(".picker [aria-label=rook]");
  await shows("#moves button", "b8=R+");
  await draws("b8", "white");
});

test("a step of a lesson is done, and a puzzle solved", async () => {
  await page.goto(`${server.url}lessons/#dynamic`);
  await drag("b4d5");
  await shows("#status", "The pawn has reached the centre.");
  const file = await readFile(new URL("../../web/puzzles/nimble.jsonl", import.meta.url), "utf8");
  const puzzles = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { id, moves } = puzzles.find((it) => it.moves.every((uci) => uci.length === 4));
  await page.goto(`${server.url}puzzles/#nimble/${id}`);
  for (const move of moves.filter((_, index) => index % 2 === 0)) await drag(move);
  await shows("#status", "Solved!");
});
