// What only the static site does. The page's own tests run against it too: see `scripts/bindings`.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { STATIC_SITE, Tab, eventually, startBrowser } from "../browser/harness.js";
import { startHost } from "../browser/host.js";

const NETWORK = "core/network.nnue";

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** A first visit to a host of its own, which passes each file's name to `intercept`. */
async function firstVisit(t, intercept, path = "index.html") {
  assert(STATIC_SITE, "set STEEPLECHASE_SITE to the site's folder");
  const host = await startHost(STATIC_SITE, intercept);
  const context = await browser.newContext({ reducedMotion: "reduce" });
  const tab = await Tab.open(context, host.url + path);
  t.after(async () => {
    await Promise.all([context.close(), host.stop()]);
    assert.deepEqual(tab.errors, []);
  });
  return { host, context, tab, page: tab.page };
}

const isKept = (page) =>
  eventually(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);

test("the site holds nothing that only a build needs", async () => {
  const files = await readdir(STATIC_SITE, { recursive: true });
  assert(files.includes("index.html") && !files.includes("tsconfig.json"), String(files));
});

test("the board works before the network has come, and no clock runs while it waits", async (t) => {
  let release;
  const held = new Promise((go) => (release = go));
  const { tab, page } = await firstVisit(t, (name) => (name === NETWORK ? held : undefined));
  await tab.start(["filesharing"]);
  await tab.move("e2e4 e7e5 e4e5");
  await tab.lists("e4 e5 e5/s");
  await tab.menu("New game");
  await page.selectOption("[name=clock]", { index: 1 });
  await tab.start([], "engine", { side: "black" });
  await tab.shows("#warning", /^The engine is still on its way/);
  const clock = await page.textContent("#top .clock");
  await sleep(1100);
  assert.equal(await page.textContent("#top .clock"), clock);
  release();
  await tab.says(/^Black to move/);
  await tab.shows("#warning", "");
});

test("files that fail to come, or come damaged, are fetched again", async (t) => {
  const due = new Set(["worker.js", "core/core_bg.wasm", NETWORK]);
  const { tab } = await firstVisit(t, (name) => {
    if (!due.delete(name)) return undefined;
    if (name === NETWORK) return "<p>Please sign in to the hotel's network.";
    throw new Error("lost");
  });
  await tab.start(["nimble"], "engine", { side: "black" });
  await tab.says(/^Black to move/);
  await tab.shows("#warning", "");
  assert.equal(due.size, 0);
});

test("a variant's network comes when its game is played, and is then kept", async (t) => {
  const sent = [];
  const { host, tab, page } = await firstVisit(t, (name) => void sent.push(name));
  const networks = () => sent.filter((name) => name.startsWith("core/networks/")).join();
  await isKept(page);
  assert.equal(networks(), "");
  await page.reload();
  await tab.pickBase("atomic");
  await tab.start([], "engine", { side: "black" });
  await tab.says(/^Black to move/);
  assert.equal(networks(), "core/networks/atomic.nnue");
  await host.stop();
  assert(await page.evaluate(async () => (await fetch("core/networks/atomic.nnue")).ok));
});

test("after one visit, every screen works with no host", async (t) => {
  const { host, context, page } = await firstVisit(t);
  await isKept(page);
  await page.close();
  await host.stop();
  const tab = await Tab.open(context, `${host.url}#game=dynamic&moves=f3+e5+g4+Qh4&review=1`);
  await tab.shows("#moves .blunder", /g4\?\?/);
  await tab.page.goto(`${host.url}puzzles`);
  await tab.says(/to move and (win|mate)/);
  await tab.page.goto(`${host.url}lessons/#dynamic`);
  await tab.move("b4d5");
  await tab.says("The pawn has reached the centre.");
  await tab.page.goto(`${host.url}editor/`);
  await eventually(() => tab.page.inputValue("#fen"), /^rnbqkbnr/);
  assert.deepEqual(tab.errors, []);
});

test("a new version comes whole, and without the files that it leaves alone", async (t) => {
  const [changed, sent] = [{}, []];
  const { host, context, page } = await firstVisit(t, (name) => sent.push(name) && changed[name]);
  await isKept(page);
  const read = (name) => readFile(join(STATIC_SITE, name), "utf8");
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const old = await read("index.html");
  changed["index.html"] = old.replace("<body>", "<body data-new>");
  changed["offline.js"] = (await read("offline.js")).replace(hash(old), hash(changed["index.html"]));
  sent.length = 0;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const isWaiting = async () => Boolean((await navigator.serviceWorker.ready).waiting);
  await eventually(() => page.evaluate(isWaiting), true);
  assert.deepEqual(new Set(sent), new Set(["offline.js", "index.html"]));
  await page.close();
  await eventually(async () => {
    await sleep(300);
    const tab = await Tab.open(context, host.url);
    return tab.count("body[data-new]").finally(() => tab.page.close());
  }, 1);
});

test("a search that is not wanted stops, and its worker serves the next", async (t) => {
  const { page } = await firstVisit(t, undefined, "editor/");
  const searched = await page.evaluate(async () => {
    const api = await import(new URL("../shared/api.js", location.href));
    const line = { game: "chess", moves: [] };
    // Left to run, either of these would hold its worker for longer than the last may wait.
    for (let count = 0; count < 2; count++) {
      const stopper = new AbortController();
      const onReport = ({ depth }) => depth >= 8 && stopper.abort();
      await api.search(line, { time: 60_000 }, stopper.signal, onReport).catch(() => {});
    }
    return (await api.search(line, { time: 100 })).best.color;
  });
  assert.equal(searched, "white");
  assert.equal(page.workers().length, 2);
});

test("the npm package runs in a browser as it is", async (t) => {
  const host = await startHost(process.env.STEEPLECHASE_NPM, (name) =>
    name === "index.html" ? "<!doctype html>" : undefined,
  );
  t.after(host.stop);
  const page = await browser.newPage();
  await page.goto(host.url);
  const mate = await page.evaluate(async () => {
    const { Chess, Engine } = await import(new URL("lib/index.js", location.href));
    return (await Engine.load()).play(new Chess("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), { depth: 4 }).san;
  });
  assert.equal(mate, "Ra8#");
});
