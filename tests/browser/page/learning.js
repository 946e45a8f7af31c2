// The lessons and the puzzles.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { GAMES } from "../../../web/lessons/games.js";
import { JUMPERS } from "../../../web/lessons/jumpers.js";
import { isGreen } from "../pixels.js";
import { site, visit } from "./visit.js";

test("every step of every lesson can be done, and its game afterwards started", async () => {
  const ask = async (line) => {
    const answer = await fetch(`${site.api}position`, {
      method: "POST",
      body: JSON.stringify(line),
    });
    assert(answer.ok, `${JSON.stringify(line)}: ${await answer.clone().text()}`);
    return answer.json();
  };
  for (const lesson of [...GAMES, ...JUMPERS]) {
    await ask({ game: lesson.game ?? lesson.name, fen: lesson.start });
    for (const { game, fen, moves, script, forbidden, task } of lesson.steps) {
      const line = {
        game: game ?? lesson.game ?? lesson.name,
        fen,
        moves: moves?.split(" ") ?? [],
      };
      const { objections } = await ask(line);
      assert(script || objections.some(({ from, to }) => (from ?? "") + to === forbidden), task);
      let lines = [line];
      for (const word of script?.split(" ") ?? []) {
        const next = [];
        for (const before of lines) {
          const legal = (await ask(before)).moves.map(({ ply }) => ply.uci);
          const due = word === "*" ? legal.slice(0, 1) : legal.filter((uci) => word.split("|").includes(uci));
          assert(due.length > 0, `${task} ${word}`);
          next.push(...due.map((uci) => ({ ...before, moves: [...before.moves, uci] })));
        }
        const isPlayed = (uci) => next.some(({ moves }) => moves.at(-1) === uci);
        assert(word === "*" || word.split("|").every(isPlayed), `${task} ${word}`);
        lines = next;
      }
    }
  }
});

visit(
  "a lesson is played through, with its coin, and is remembered",
  async (tab, page) => {
    await page.getByRole("link", { name: /^JockeyChess/ }).click();
    await tab.place("b1");
    await tab.says("Black’s bishop faces yours.");
    await tab.has("b8", "black bishop");
    await tab.press("Next");
    await tab.says("Try the bishop on c1.");
    await tab.place("a1");
    await tab.says(/^Not that one/);
    await tab.click("c1");
    await tab.shows("#status.ending", /c- or f-file/);
    await tab.press("Next");
    await tab.says("Place Black’s second bishop.");
    await tab.place("f8");
    await tab.says("Each side has a bishop on each colour.");
    await tab.press("Next");
    await tab.says(/^Place the knights/);
    for (const square of ["b8", "g1", "c8", "h1"]) await tab.place(square);
    await page.waitForSelector(".coin");
    await tab.says(/^The coin has placed the queens/);
    await page.goto(`${site.url}lessons/#cannon`);
    await tab.says(/^Get behind your pawn/);
    await tab.press("Show me");
    await tab.draws("d1", isGreen);
    await tab.type("Ce1");
    await tab.move("e1e8");
    await tab.has("e8", "white cannon, 1 jump");
    await page.goto(`${site.url}lessons/`);
    await tab.shows("#overview a:has([aria-label=done]) b", "JockeyChess");
    await tab.press("Help");
    await tab.shows("#help kbd", /← →.*\?/);
    await page.locator("#help").getByRole("link").click();
    await tab.shows("#nimble", "Jack-be-Nimble Chess");
  },
  { path: "lessons/" },
);

visit(
  "puzzles are solved, missed and shown, and progress is remembered",
  async (tab, page) => {
    const file = await readFile(
      new URL("../../../web/puzzles/filesharing.jsonl", import.meta.url),
      "utf8",
    );
    const puzzles = file
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const long = puzzles.find(
      ({ moves }) => moves.length > 1 && moves.every((uci) => uci.length === 4),
    );
    const number = puzzles.indexOf(long) + 1;
    await page.goto(`${site.url}puzzles/#filesharing/${long.id}`);
    await tab.says(/to move and (win|mate)/);
    await tab.move(long.moves.filter((_, index) => index % 2 === 0).join(" "));
    await tab.says("Solved!");
    await tab.shows("#point", long.point);
    await tab.press("Next");
    await tab.says(/to move and (win|mate)/);
    const { game, fen, moves } = puzzles[number];
    const position = await (
      await page.request.post(`${site.api}position`, { data: { game, fen } })
    ).json();
    const wrong = position.moves.find(({ ply }) => ply.uci !== moves[0] && !ply.san.endsWith("#"));
    await tab.type(wrong.ply.uci);
    await tab.says(/^That is not the move/);
    await tab.press("Hint");
    await tab.draws(moves[0].slice(0, 2), isGreen);
    await tab.press("Answer");
    await tab.says("That was the solution.");
    await page.goto(`${site.url}puzzles/`);
    await tab.shows("#grades .solved", String(number));
    await tab.shows("#grades .missed", String(number + 1));
    await tab.shows("#sets [aria-current] small", `1 of ${puzzles.length}`);
  },
  { path: null },
);

visit(
  "a puzzle of a later version is not set",
  async (tab, page) => {
    await page.route("**/*.jsonl", async (route) => {
      const text = await (await route.fetch()).text();
      await route.fulfill({ body: text.replaceAll('"version":1', '"version":2') });
    });
    await page.goto(`${site.url}puzzles/`);
    await tab.says(/cannot read puzzles of version 2/);
  },
  { path: null, isAboutHttp: true },
);

visit(
  "a lesson keeps its step through a reload, and is not done by skipping",
  async (tab, page) => {
    for (let count = 0; count < 2; count++) await tab.press("Next");
    await page.reload();
    await tab.shows("#count", "Step 3 of 6");
    await tab.move("g1h3");
    await tab.has("a6", "black pawn");
    await tab.move("h3g5");
    await tab.shows("#status.ending", /clear a rook/);
    for (let count = 0; count < 3; count++) await tab.press("Next");
    await tab.says("Jump over your bishop.");
    await tab.move("g1e2");
    await tab.says("The bishop ducked.");
    assert.equal(await tab.count("[aria-label=done]"), 0);
    await page.goto(`${site.url}puzzles/#nimble/nonesuch`);
    await tab.shows("#warning", /^There is no such puzzle/);
  },
  { path: "lessons/#nimble" },
);
