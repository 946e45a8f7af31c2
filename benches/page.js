// The time from a click to the frame that shows its move, while the engine analyses.
// Run: STEEPLECHASE=target/release/steeplechase node benches/page.js

import { Tab, startBrowser, startServer } from "../tests/browser/harness.js";

const MOVES = `e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 d2d3 f8c5 c2c3 d7d6 a2a4 a7a5 h2h3 h7h6 e1g1 e8g8
  f1e1 c8e6 c4e6 f7e6 c1e3 c5e3 e1e3 d8d7 b1d2 a8d8 d1b3 b7b6 a1e1 g8h8`.split(/\s+/);

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
try {
  const tab = await Tab.open(await browser.newContext(), server.url);
  await tab.start(["filesharing"], "analysis");
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const work = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  const times = { elapsed: [], "processor time of the page": [] };
  await tab.page.evaluate(timeClicks);
  for (const move of MOVES) {
    await tab.shows("#depth", /Depth/);
    await tab.click(move.slice(0, 2), ".movable");
    const [target, before] = [await tab.centre(move.slice(2)), await work()];
    await tab.page.mouse.click(...target);
    times.elapsed.push(await tab.page.evaluate(() => window.drawn));
    times["processor time of the page"].push((await work()) - before);
  }
  await tab.lists(/Kh8$/);
  for (const [name, list] of Object.entries(times)) {
    list.sort((one, other) => one - other);
    const [median, worst] = [list[list.length >> 1], list.at(-1)].map((time) => time.toFixed(0));
    console.log(`${name}: median ${median} ms, worst ${worst} ms, of ${list.length} moves`);
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

/** Times each press until the next frame is done. */
function timeClicks() {
  window.addEventListener("pointerdown", ({ timeStamp }) => {
    window.drawn = new Promise((done) => {
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    });
  });
}
