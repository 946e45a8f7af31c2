// The real binary, which STEEPLECHASE names, and real Chromium, found on PATH or in CHROMIUM.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startHost } from "./host.js";
import { pieceIn, shareOf } from "./pixels.js";

export async function startServer(port = 0) {
  const binary = process.env.STEEPLECHASE;
  assert(binary, "set STEEPLECHASE to the binary, or run: cargo test web -- --ignored");
  const server = spawn(binary, ["play", "--no-open", "--port", String(port)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [text] = await once(server.stdout, "data");
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  return { url: String(text).match(/http\S+/)[0], stop, signal: (name) => server.kill(name) };
}

/** The folder of the static site, if that is under test and not `play`. */
export const STATIC_SITE = process.env.STEEPLECHASE_SITE;

/** Serves the page under test at `url`. Tests that ask questions of their own do so at `api`. */
export async function startPage() {
  const server = await startServer();
  const host = STATIC_SITE ? await startHost(STATIC_SITE) : null;
  const stop = () => Promise.all([server.stop(), host?.stop()]);
  return { url: (host ?? server).url, api: `${server.url}api/`, stop };
}

/** The path of `program`, unless the environment's `variable` gives it. */
export function locate(program, variable) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? places.find(existsSync);
  assert(path, `install ${program}, or set ${variable} to its path`);
  return path;
}

export function startBrowser() {
  const executablePath = locate("chromium", "CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One tab, used as a person would use it. */
export class Tab {
  errors = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) tab.errors.push(message.text());
    });
    await tab.page.goto(url);
    return tab;
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Presses one of the masthead's buttons, which a narrow window keeps in a menu. */
  async menu(name) {
    await this.page.waitForSelector("[data-square]", { state: "attached" });
    await this.page.waitForSelector("#status:not(:empty)");
    if (await this.count("#lobby[open]")) await this.page.keyboard.press("Escape");
    if (name !== "New game" && (await this.page.isVisible(".opener"))) await this.press("Menu");
    await this.page.locator(".masthead").getByRole("button", { name, exact: true }).click();
  }

  /** Gives an answer to the question that is open. */
  answer(name) {
    return this.page.locator(".question").getByRole("button", { name, exact: true }).click();
  }

  /** Finds a game by its name, and picks it. */
  async pickBase(game) {
    await this.page.getByLabel("Search the games").fill(game);
    await this.page.check(`#cards .card [value="${game}"]`);
  }

  async start(games, mode = "friend", { side, level, clock } = {}) {
    const { page } = this;
    for (const game of games) await page.check(`#cards [value="${game}"]:visible`);
    await page.check(`[name=mode][value=${mode}]`);
    if (side) await page.check(`[name=side][value=${side}]`);
    if (level !== undefined) await page.fill("#level", String(level));
    if (clock) await page.selectOption("[name=clock]", clock);
    await page.click("#lobby footer .primary");
    await page.waitForSelector("#lobby", { state: "hidden" });
  }

  async paste(text, game) {
    await this.menu("Import");
    await this.page.fill("#import-text", text);
    if (game) await this.page.fill("#import-game", game);
    await this.page.click("#import .primary");
  }

  async load(text, game) {
    await this.paste(text, game);
    await this.page.waitForSelector("#import", { state: "hidden" });
  }

  /** The PGN that Export gives, on one line. */
  async exported() {
    await this.menu("Export");
    await eventually(() => this.page.inputValue("#pgn-text"), /Result/);
    const pgn = await this.page.inputValue("#pgn-text");
    await this.press("Close");
    return pgn.replaceAll("\n", " ").trim();
  }

  square(name, state = "") {
    return this.page.locator(`[data-square=${name}]${state}`);
  }

  async centre(name, state) {
    return this.square(name, state).evaluate((cell) => {
      cell.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
  }

  async click(name, state) {
    await this.page.mouse.click(...(await this.centre(name, state)));
  }

  place(name) {
    return this.click(name, ".reachable");
  }

  /** Clicks out moves such as "e2e4 e7e5". */
  async move(moves) {
    for (const move of moves.split(" ")) {
      const [from, to] = move.match(/[a-z]\d+/g);
      await this.click(from, ".movable");
      await this.click(to);
    }
  }

  async drag(from, to, state = ".movable") {
    await this.page.mouse.move(...(await this.centre(from, state)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async type(text) {
    await this.page.fill("#typed", text);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until the texts of the elements at `selector`, with spaces between, match `expected`. */
  shows(selector, expected) {
    const read = async () => (await this.page.locator(selector).allTextContents()).join(" ");
    return eventually(read, expected, selector);
  }

  says(expected) {
    return this.shows("#status", expected);
  }

  lists(expected) {
    return this.shows("#moves button", expected);
  }

  /** Waits until a square is named as holding `man`, such as "white pawn", and its pixels agree. */
  async has(name, man, shape = undefined) {
    const [color, role] = man.split(/,? /);
    await this.square(name, `[aria-label^="${name}, ${man}"]`).waitFor();
    const drawn = `[href="#piece-${shape ?? role}"]`;
    await this.page.waitForSelector(`[data-at=${name}] .${color} ${drawn}`, { state: "attached" });
    await eventually(async () => pieceIn(await this.picture(name)), color, `the pixels of ${name}`);
  }

  async picture(name) {
    await this.square(name).scrollIntoViewIfNeeded();
    return this.page.screenshot({ clip: await this.square(name).boundingBox() });
  }

  /** Waits until some of a square has the colour that `fits`. */
  draws(name, fits) {
    const isDrawn = async () => shareOf(await this.picture(name), fits) > 0.02;
    return eventually(isDrawn, true, `the sign on ${name}`);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }
}

/** What `read` gives, or null if a navigation cuts it short. */
async function unlessLeaving(read) {
  try {
    return await read();
  } catch (error) {
    if (!error.message.includes("Execution context was destroyed")) throw error;
    return null;
  }
}

/** Waits until `read` gives `expected`, or text that it matches. */
export async function eventually(read, expected, what = "it") {
  const fits = (value) =>
    value !== null && (expected.test ? expected.test(value) : value === expected);
  const deadline = Date.now() + 30_000;
  for (let value; !fits((value = await unlessLeaving(read))); await sleep(40)) {
    assert(Date.now() < deadline, `${what} shows "${value}", not ${expected}`);
  }
}
