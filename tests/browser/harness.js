// The real binary, which STEEPLECHASE names, and real Chromium, found on PATH or in CHROMIUM.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export async function startServer(port = 0) {
  const binary = process.env.STEEPLECHASE;
  assert(binary, "set STEEPLECHASE to the binary, or run: cargo test web -- --ignored");
  const server = spawn(binary, ["play", "--no-open", "--port", String(port)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [text] = await once(server.stdout, "data");
  const stop = () => server.kill() && once(server, "exit");
  return { url: String(text).match(/http\S+/)[0], stop };
}

export function startBrowser() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert(executablePath, "install chromium, or set CHROMIUM to its path");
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

  async start(games, mode = "friend", { side, level, clock } = {}) {
    const { page } = this;
    for (const game of games) await page.check(`#cards [value="${game}"]`);
    await page.check(`[name=mode][value=${mode}]`);
    if (side) await page.check(`[name=side][value=${side}]`);
    if (level !== undefined) await page.fill("#level", String(level));
    if (clock) await page.selectOption("[name=clock]", clock);
    await page.click("#lobby .primary");
    await page.waitForSelector("#lobby", { state: "hidden" });
  }

  async paste(text, game) {
    await this.page.waitForSelector("[data-square]");
    await this.page.keyboard.press("Escape");
    await this.page.click("#show-import");
    await this.page.fill("#import-text", text);
    if (game) await this.page.fill("#import-game", game);
    await this.page.click("#import .primary");
  }

  async load(text, game) {
    await this.paste(text, game);
    await this.page.waitForSelector("#import", { state: "hidden" });
  }

  square(name, state = "") {
    return this.page.locator(`[data-square=${name}]${state}`);
  }

  async centre(name, state) {
    const { x, y, width, height } = await this.square(name, state).boundingBox();
    return [x + width / 2, y + height / 2];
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
      await this.click(move.slice(0, 2), ".movable");
      await this.click(move.slice(2));
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.centre(from, ".movable")));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async type(text) {
    await this.page.fill("#typed", text);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until the texts of the elements at `selector`, with spaces between, match `expected`. */
  async shows(selector, expected) {
    const read = async () => (await this.page.locator(selector).allTextContents()).join(" ");
    const fits = (text) => (expected.test ? expected.test(text) : text === expected);
    const deadline = Date.now() + 20_000;
    for (let text; !fits((text = await read())); await this.page.waitForTimeout(25)) {
      assert(Date.now() < deadline, `${selector} shows "${text}", not ${expected}`);
    }
  }

  says(expected) {
    return this.shows("#status", expected);
  }

  lists(expected) {
    return this.shows("#moves button", expected);
  }

  /** Waits until a square is both named and drawn as holding `man`, such as "white pawn". */
  async has(name, man) {
    const [color, role] = man.split(/,? /);
    await this.square(name, `[aria-label^="${name}, ${man}"]`).waitFor();
    await this.page.waitForSelector(`[data-at=${name}] .${color} [href="#piece-${role}"]`, {
      state: "attached",
    });
  }

  count(selector) {
    return this.page.locator(selector).count();
  }
}
