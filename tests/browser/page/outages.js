// A server that stops, hangs, or breaks off an answer.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, startServer } from "../harness.js";
import { openGame, storedGames, visit } from "./visit.js";

/** A test with a server of its own, which it can stop, start again and signal. */
function outage(name, use) {
  const run = async (tab, page, t) => {
    let own = await startServer();
    const { url } = own;
    const start = async () => (own = await startServer(new URL(url).port));
    t.after(() => own.stop());
    await use(tab, page, { url, start, stop: () => own.stop(), signal: (it) => own.signal(it) });
  };
  visit(name, run, { path: null, isAboutHttp: true });
}

outage(
  "a jumper is drawn with no server, and its game goes on afterwards",
  async (tab, page, server) => {
    await openGame(tab, { game: "nimble" }, server.url);
    await tab.says("White to move");
    await server.stop();
    await tab.move("g1f3");
    await tab.has("f3", "white knight, 1 jump");
    await tab.says("Waiting for the server");
    await tab.shows("#warning", new RegExp(`steeplechase play --port ${new URL(server.url).port}`));
    await server.start();
    await tab.move("g8f6");
    await tab.shows("#warning", "");
    await tab.press("Flip the board");
    await page.reload();
    await tab.lists("Nf3 Nf6");
    await tab.has("f3", "white knight, 1 jump");
    assert.equal(await page.getAttribute("[data-square]", "data-square"), "h1");
  },
);

for (const how of ["stopped", "suspended"]) {
  outage(
    `a clock waits for a server that is ${how} on a person's turn`,
    async (tab, page, server) => {
      await openGame(tab, { clock: { time: 3_600_000, increment: 0 } }, server.url);
      await tab.move("e2e4");
      await tab.shows("#top .clock.running", /^59:/);
      await (how === "stopped" ? server.stop() : server.signal("SIGSTOP"));
      const before = await page.textContent("#top .clock");
      await tab.shows("#warning", /not answering/);
      await tab.says("Black to move. The clock waits for the server.");
      const waiting = await page.textContent("#top .clock");
      assert(waiting >= before || waiting === "1:00:00", `${before} became ${waiting}`);
      await sleep(1100);
      assert.equal(await page.textContent("#top .clock"), waiting);
      await (how === "stopped" ? server.start() : server.signal("SIGCONT"));
      await tab.shows("#top .clock.running", /^59:/);
      await tab.says("Black to move");
    },
  );
}

outage(
  "a dialog says that the server is down, and does nothing later",
  async (tab, page, server) => {
    await page.goto(`${server.url}index.html`);
    await page.dblclick("#lobby footer .primary");
    await tab.move("e2e4");
    await tab.lists(/^e4 \S+$/);
    await tab.says(/^White to move/);
    assert.equal(await storedGames(page), 1);
    await server.stop();
    await tab.menu("New game");
    await tab.press("Start");
    await tab.shows("#lobby .error", /not answering/);
    await tab.paste("1. d4 *");
    await tab.shows("#import .error", /not answering/);
    await tab.press("Close");
    await tab.menu("Export");
    await tab.shows("#export .error", /not answering/);
    await server.start();
    await tab.shows("#warning", "");
    await tab.press("Try again");
    await eventually(() => page.inputValue("#pgn-text"), /1\. e4/);
    await tab.lists(/^e4 \S+$/);
    assert.equal(await storedGames(page), 1);
  },
);

visit(
  "each answer that is cut off is asked for again",
  async (tab, page) => {
    const cut = new Set();
    await page.route("**/api/*", async (route) => {
      const question = route.request().url().split("/").at(-1);
      if (cut.has(question)) return route.continue();
      cut.add(question);
      const whole = await (await route.fetch()).text();
      await route.fulfill({
        body: whole.slice(0, question === "search" ? whole.indexOf("\n") + 1 : -9),
      });
    });
    await openGame(tab, { engine: ["black"] });
    await tab.move("e2e4");
    await tab.lists(/^e4 \S+$/);
    await tab.says(/^White to move/);
    assert(["games", "referee", "search"].every((question) => cut.has(question)));
  },
  { path: null, isAboutHttp: true },
);
