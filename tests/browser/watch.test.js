// The page of `match -watch`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Tab, startBrowser } from "./harness.js";

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** Runs `look` on the page of a match with these flags. */
function watch(name, flags, look, stays = true) {
  test(name, async () => {
    const cwd = await mkdtemp(join(tmpdir(), "watch-"));
    await writeFile(join(cwd, "black-mates.pgn"), "1. f3 e5 2. g4 *");
    const words = ["match", ...flags.split(" "), "-watch", `stay=${stays}`];
    const match = spawn(process.env.STEEPLECHASE, words, { cwd, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(match, "exit");
    const context = await browser.newContext();
    try {
      const [text] = await once(match.stdout, "data");
      const tab = await Tab.open(context, String(text).match(/http\S+/)[0]);
      await look(tab, tab.page, () => match.kill("SIGKILL"), exited);
      assert.deepEqual(tab.errors, []);
    } finally {
      match.kill();
      await Promise.all([exited, context.close()]);
      await rm(cwd, { recursive: true });
    }
  });
}

const engine = (name, nodes) => `-engine cmd=self name=${name} nodes=${nodes} option.Hash=1`;

watch(
  "games are live, with clocks and scores, until the match is gone",
  `-variant nimble ${engine("<i>a", 30000)} ${engine("b", 30000)} -each tc=3600 -rounds 999 -concurrency 2 -force-concurrency`,
  async (tab, page, kill) => {
    await tab.shows(".live .name", "b <i>a <i>a b");
    await tab.shows(".live:first-child .score", /^\S+\/\d+ \S+\/\d+$/);
    await tab.shows(".live:first-child .clock", /^\d\d:\d\d \d\d:\d\d$/);
    // In one call, so that no move comes between the caption and the men.
    const look = () =>
      page.$eval(".live", (game) => ({
        caption: game.querySelector(".caption").textContent,
        men: [...game.querySelectorAll("[data-at]")].map((it) => it.dataset.at).join(),
      }));
    const { caption, men } = await look();
    await page.locator(".caption").first().filter({ hasNotText: caption }).waitFor();
    assert.notEqual((await look()).men, men);
    kill();
    await tab.shows("#warning", /no longer running/);
    assert.equal(await tab.count(".clock.running"), 0);
  },
);

watch(
  "a test shows its path, and any game opens in analysis",
  `-variant filesharing ${engine("a", 20)} ${engine("b", 20)} -rounds 12 -maxmoves 3 -sprt elo0=0 elo1=5`,
  async (tab, page) => {
    await tab.shows("#count", "Over after 24 of 24 games");
    await tab.shows("#figures dd", /^\+0 =24 −0 too few games/);
    await tab.shows("#llr text", /^2\.94 0 -2\.94 H1 H0 0 24 games$/);
    assert.equal((await page.getAttribute("#llr polyline", "points")).split(" ").length, 25);
    await tab.press("Older");
    await tab.shows("#games .quiet", "4 3 2 1");
    const [analysis] = await Promise.all([
      page.context().waitForEvent("page"),
      page.click("#games li:last-child a"),
    ]);
    await analysis.waitForURL(/index\.html/);
    await analysis.locator("#moves .row button").nth(5).waitFor();
  },
);

watch(
  "a tournament has a crosstable",
  `${engine("a", 20)} ${engine("b", 20)} ${engine("c", 20)} -rounds 1 -maxmoves 1`,
  async (tab) => {
    await tab.shows("#crosstable tbody tr:first-child > *", "1 a too few games 2/4  1/2 1/2");
    assert.equal(await tab.count("#duel:visible, #test:visible"), 0);
  },
);

watch(
  "a crosstable says why an engine has no rating",
  `${engine("a", 99)} ${engine("b", 99)} ${engine("c", 99)} -rounds 1 -games 1 -openings file=black-mates.pgn`,
  (tab) => tab.shows("#crosstable tbody td:nth-child(3)", "all points no rating no points"),
);

const LONG = "a-name-that-goes-on-and-on-for-far-too-long-to-fit-on-a-phone";

watch(
  "the games still open once the match has exited, with their hands and their long names",
  `-variant crazyhouse ${engine(LONG, 20)} ${engine("b", 20)} -rounds 2 -maxmoves 30 -wait 1500`,
  async (tab, page, _, exited) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.waitForSelector(".live .hand");
    await exited;
    await tab.shows("#count", "Over after 4 of 4 games");
    const isCut = (all) => all.some((it) => it.scrollWidth > it.clientWidth + 1);
    assert(!(await page.$$eval("html, #games .name, #duel-title, #crosstable th", isCut)));
    await page.click("#games li:last-child a");
    await tab.shows("#replay :is(h2, .name)", `Game 1 b ${LONG}`);
    assert.equal(await tab.count("#replay .hand"), 2);
    await tab.press("First position");
    await page.waitForSelector("#replay [data-square=e2][aria-label*='white pawn']");
    await tab.press("Next move");
    assert.equal(await tab.count("#replay #moves [aria-current]"), 1);
    assert.match(await page.getAttribute("#replay [download]", "href"), /Crazyhouse/);
    await tab.shows("#warning", "");
  },
  false,
);
