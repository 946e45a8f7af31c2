// Every size of window, forced colours, the focus, and the weight of a first visit.

import assert from "node:assert/strict";
import { COLOURS, shareOf } from "../pixels.js";
import { openGame, site, visit } from "./visit.js";

const SIZES = [
  [1366, 768],
  [768, 1024],
  [390, 844],
  [320, 568],
  [844, 390],
  [568, 320],
];

/** Those of `selectors` that are not wholly in the window, or that something covers. */
function hidden(page, selectors) {
  return page.evaluate((selectors) => {
    const isInView = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const isInside =
        Math.min(left, top) >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
      return (
        isInside &&
        element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2))
      );
    };
    const overflow = document.documentElement.scrollWidth > innerWidth ? ["the page's width"] : [];
    return [
      ...overflow,
      ...selectors.filter((selector) => !isInView(document.querySelector(selector))),
    ];
  }, selectors);
}

visit(
  "a game and its dialog can be used in a window of any size",
  async (tab, page) => {
    await openGame(tab, { game: "nimble", clock: { time: 600_000, increment: 0 } });
    await tab.move("g1f3");
    const widths = {};
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      const needed = [
        "#board",
        "#top .clock",
        "#bottom .clock",
        "#status",
        "#resign",
        "#undo",
        "#back",
      ];
      assert.deepEqual(await hidden(page, needed), [], `${width}×${height}`);
      widths[width] = (await page.locator("#board").boundingBox()).width;
      await tab.has("f3", "white knight");
      await tab.press("New game");
      for (const choice of ["#cards .card:last-of-type", "#cards [type=search]", "[value=analysis]", "[name=clock]"]) {
        await page
          .locator(choice)
          .evaluate((element) => element.scrollIntoView({ block: "center" }));
        assert.deepEqual(
          await hidden(page, [choice, "#lobby footer .primary"]),
          [],
          `${width}×${height}`,
        );
      }
      await tab.press("Close");
    }
    assert(widths[768] > 1.5 * widths[390], JSON.stringify(widths));
  },
  { path: null },
);

visit(
  "the other screens fit a window of any size",
  async (tab, page) => {
    for (const path of ["editor/#game=nimble", "lessons/#nimble", "puzzles/"]) {
      await page.goto(site.url + path);
      await tab.says(/\w/);
      for (const [width, height] of SIZES) {
        await page.setViewportSize({ width, height });
        assert.deepEqual(
          await hidden(page, ["#board", "#status"]),
          [],
          `${path} ${width}×${height}`,
        );
      }
    }
  },
  { path: null },
);

visit(
  "forced colours leave the squares and the pieces",
  async (tab) => {
    await openGame(tab, {});
    await tab.has("e1", "white king");
    await tab.has("e8", "black king");
    assert(shareOf(await tab.picture("e4"), COLOURS.light) > 0.9);
    assert(shareOf(await tab.picture("d4"), COLOURS.dark) > 0.9);
  },
  { path: null, forcedColors: "active" },
);

visit("the focus stays when a button is switched off, or goes", async (tab, page) => {
  const focused = () => page.evaluate(() => document.activeElement.id);
  await tab.load("1. e4 (1. d4) *");
  await page.focus("#back");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#back[aria-disabled=true]");
  assert.equal(await focused(), "back");
  for (const key of ["ArrowRight", "v"]) await page.keyboard.press(key);
  await tab.shows(".voice", "white pawn d2 to d4");
  await page.locator("#promote:visible").focus();
  await page.keyboard.press("Enter");
  await page.waitForSelector("#promote", { state: "hidden" });
  assert.equal(await focused(), "actions");
});

visit(
  "a first visit is under 300 KB as sent, with no lesson or puzzle in it",
  async (tab, page, t) => {
    const sent = [];
    page.on("requestfinished", (request) => sent.push(request));
    await page.goto(site.url);
    await tab.press("New game");
    await tab.start(["nimble"]);
    await tab.move("g1f3");
    await tab.says("Black to move");
    const sizes = await Promise.all(sent.map((request) => request.sizes()));
    const weight = sizes.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
    t.diagnostic(`${sent.length} answers, ${weight} bytes`);
    assert(weight > 30_000 && weight < 300_000, `${weight} bytes`);
    assert.deepEqual(
      sent.map((request) => request.url()).filter((url) => /lessons|puzzles|editor/.test(url)),
      [],
    );
    // Any option gives a test a window, and so a cache, of its own.
  },
  { path: null, locale: "en-GB", isAboutHttp: true },
);
