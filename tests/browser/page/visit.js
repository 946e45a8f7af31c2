// The browser and the server that the page's tests share.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { STATIC_SITE, Tab, startBrowser, startPage } from "../harness.js";

export const site = { browser: null, url: "", api: "" };
/** A window takes longer to open than most tests do, so those that can share one. */
let server, shared, porter;
before(async () => {
  [site.browser, server] = await Promise.all([startBrowser(), startPage()]);
  [site.url, site.api] = [server.url, server.api];
  shared = await site.browser.newContext({ reducedMotion: "reduce" });
  porter = await shared.newCDPSession(await shared.newPage());
});
after(() => Promise.all([site.browser?.close(), server?.stop()]));

/** A test with a tab at `path`, in a browser that has stored nothing. No script may fail in it. */
export function visit(name, use, { path = "index.html", isAboutHttp = false, ...options } = {}) {
  const skip = isAboutHttp && STATIC_SITE && "the static site asks nothing over HTTP";
  test(name, { skip }, async (t) => {
    const isApart = Object.keys(options).length > 0;
    const context = isApart
      ? await site.browser.newContext({ reducedMotion: "reduce", ...options })
      : shared;
    t.after(async () => {
      if (isApart) return context.close();
      await Promise.all(
        shared
          .pages()
          .slice(1)
          .map((page) => page.close()),
      );
      const origin = new URL(site.url).origin;
      await porter.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage" });
    });
    const tab = await Tab.open(context, path === null ? "about:blank" : site.url + path);
    await use(tab, tab.page, t);
    assert.deepEqual(tab.errors, []);
  });
}

/** Opens a game with terms that the dialog does not offer, such as a clock of a few seconds. */
export async function openGame(tab, { fen, game = "chess", ...terms }, url = site.url) {
  const answer = await tab.page.request.post(`${site.api}start`, { data: { game } });
  const stored = {
    version: 2,
    saved: Date.now(),
    start: { ...(await answer.json()), ...(fen && { fen }) },
    terms: { engine: [], level: 0, clock: null, ...terms },
    tags: [],
    ending: null,
    steps: [{ parent: -1, isNext: false }],
  };
  await tab.page.goto(`${url}logo.svg`);
  await tab.page.evaluate(
    (text) => localStorage.setItem("steeplechase.game.own", text),
    JSON.stringify(stored),
  );
  await tab.page.goto(`${url}#own`);
}

export const storedGames = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".game.")).length);

/** Leaves the browser no room for one more letter. */
export const fillStorage = (page) =>
  page.evaluate(() => {
    for (let [size, count] = [1 << 22, 0]; size >= 1; count++) {
      try {
        localStorage.setItem(`filler${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
