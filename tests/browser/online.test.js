// `steeplechase serve`: two players and a watcher, each in a browser of their own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Tab, startBrowser } from "./harness.js";

const PASSWORD = "correct horse";
const folder = mkdtempSync(join(tmpdir(), "steeplechase-"));
let browser, site;
let tabs = [];

async function startSite(port = "0") {
  const flags = ["--port", port, "--db", join(folder, "site.db"), "--claim-after", "2"];
  const server = spawn(process.env.STEEPLECHASE, ["serve", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [text] = await once(server.stdout, "data");
  const kill = () => server.kill("SIGKILL") && once(server, "exit");
  return { url: String(text).match(/http\S+/)[0], kill, signal: (name) => server.kill(name) };
}

before(async () => ([site, browser] = await Promise.all([startSite(), startBrowser()])));

async function closeTabs() {
  const open = tabs;
  tabs = [];
  const errors = open.flatMap((tab) => tab.errors);
  await Promise.all(open.map((tab) => tab.page.context().close()));
  assert.deepEqual(errors, []);
}

// Chromium may never close a tab that a failed test left in the middle of a navigation.
afterEach(closeTabs, { timeout: 30_000 });

after(async () => {
  await Promise.all([browser.close(), site.kill()]);
  rmSync(folder, { recursive: true });
});

async function visit(url = site.url, options = {}) {
  tabs.push(await Tab.open(await browser.newContext({ reducedMotion: "reduce", ...options }), url));
  return tabs.at(-1);
}

/** Makes a challenge as White, and returns its link. */
async function challenge(tab, way, { game, base, time, isRated } = {}) {
  const { page } = tab;
  await page.click(`[data-way=${way}]`);
  if (base) await tab.pickBase(base);
  if (game) await page.check(`.cards [value=${game}]`);
  if (time) await page.selectOption("[name=clock]", { label: time });
  if (isRated) await page.check("[value=rated]");
  await page.check("[name=side][value=white]");
  await page.click("#new-game .primary");
  await page.waitForURL(/\/g\//);
  return page.url();
}

async function duel(terms) {
  const white = await visit();
  const link = await challenge(white, "friend", terms);
  await white.says(/Send a friend the link/);
  assert.equal(await white.page.inputValue("#link"), link);
  await white.shows("#local-note:visible", /only on this computer/);
  const black = await visit(link);
  await black.press("Accept the challenge");
  await black.shows("#bottom .name", /you/);
  return [white, black, link];
}

/** Clicks out moves such as "e2e4 e7e5", with `players` taking turns. */
async function play(players, moves) {
  for (const [index, move] of moves.split(" ").entries()) {
    await players[index % 2].says("Your move");
    await players[index % 2].move(move);
  }
}

async function confirm(tab, action) {
  await tab.press(action);
  await tab.page.click(".question .primary");
}

async function submitAccount(tab, name, way) {
  await tab.page.click("#account");
  await tab.page.check(`#sign-in [value=${way}]`);
  await tab.page.fill("#sign-in [name=name]", name);
  await tab.page.fill("#sign-in [name=password]", PASSWORD);
  await tab.page.click("#sign-in .primary");
}

async function signIn(tab, name, way) {
  await Promise.all([tab.page.waitForEvent("load"), submitAccount(tab, name, way)]);
  await tab.shows("#account", name.trim());
}

const everyone = (check) => Promise.all(tabs.map(check));

test("a game with hands, with a drop and a premoved drop, before a watcher", async () => {
  const [white, black, link] = await duel({ base: "crazyhouse" });
  const watcher = await visit(link, { viewport: { width: 390, height: 780 } });
  await play([white, black], "e2e4 d7d5 e4d5 d8d5");
  await watcher.page.waitForSelector('#top [data-slot="p@"][data-count="1"]');
  assert.equal(await watcher.page.evaluate("document.documentElement.scrollWidth"), 390);
  await black.page.click('#bottom [data-slot="p@"]');
  await black.click("h3");
  await white.page.click('#bottom [data-slot="P@"]');
  await white.place("e4");
  await everyone((tab) => tab.lists("e4 d5 exd5 Qxd5 P@e4 P@h3"));
  await everyone((tab) => tab.page.waitForSelector("[data-slot]", { state: "detached" }));
});

test("a whole game by a link, with a watcher, a premove, a rematch and a review", async () => {
  const [white, black, link] = await duel({ game: "dynamic" });
  const watcher = await visit(link, { viewport: { width: 390, height: 780 } });
  await watcher.says("White to move");
  await watcher.shows("#account", "Sign in");
  assert.equal(await watcher.page.evaluate("document.documentElement.scrollWidth"), 390);
  await play([white, black], "f2f3 e7e5");
  await black.lists("f3 e5");
  await black.click("d8", ".premovable");
  await black.click("h4");
  assert.equal(await watcher.count("#actions > *, .movable"), 0);
  await watcher.lists("f3 e5");
  await watcher.press("Previous move");
  await watcher.has("e7", "black pawn");
  await play([white], "g2g4");
  await everyone((tab) => tab.lists("f3 e5 g4 Qh4#"));
  await everyone((tab) => tab.says("Black wins by checkmate"));

  await white.press("Rematch");
  await black.shows("#offer span", "Your opponent offers a rematch");
  await black.press("Accept");
  await black.says("Your move");
  await white.press("Abort");
  await black.says("The game was aborted");

  await watcher.page.reload();
  await watcher.page.getByRole("link", { name: "Next game" }).waitFor();
  const download = watcher.page.waitForEvent("download");
  await watcher.page.getByRole("link", { name: "PGN" }).click();
  assert.equal((await download).suggestedFilename(), `${link.split("/").at(-1)}.pgn`);
  await watcher.press("Review");
  await watcher.page.waitForURL(/index\.html/);
  await watcher.lists(/^f3.* g4\?\? .*Qh4#/);
  await watcher.page.getByRole("link", { name: "Back to the online game" }).click();
  await watcher.page.waitForURL(link);
});

test("a whole game with a set-up, a take-back, a reload, a kill and a draw", async () => {
  const [white, black, link] = await duel({ game: "jockey" });
  await visit(link);
  const squares = [
    [white, "a1"],
    [black, "f8"],
    [black, "b8"],
    [white, "g1"],
    [black, "c8"],
    [white, "h1"],
  ];
  for (const [player, square] of squares) await player.place(square);
  await everyone((tab) => tab.lists(/^B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1 Q@[de]8$/));
  await white.page.waitForSelector(".coin", { state: "detached" });
  await play([white, black], "e2e4 e7e5 a2a3");
  await white.lists(/a3$/);
  await white.press("Take back");
  await black.press("Accept");
  await everyone((tab) => tab.lists(/e4 e5$/));

  await black.page.reload();
  await black.has("e5", "black pawn");
  await site.kill();
  await white.shows("#warning", /connection is lost/);
  await confirm(white, "Resign");
  await white.says(/^That was not sent/);
  await white.move("d2d4");
  await white.says("Black to move");
  site = await startSite(new URL(site.url).port);
  await everyone((tab) => tab.lists(/e4 e5 d4$/));
  await black.type("exd4");
  await white.has("d4", "black pawn");
  await confirm(white, "Offer a draw");
  await black.press("Accept");
  await everyone((tab) => tab.says("Draw by agreement"));
});

test("on a phone, each page's menu leads to every screen, and to the help", async () => {
  const tab = await visit(site.url, { viewport: { width: 320, height: 568 } });
  await tab.shows("#account", "Sign in");
  for (const arrive of [() => {}, () => challenge(tab, "engine")]) {
    await arrive();
    await tab.press("Menu");
    await tab.shows("#menu a:visible", "Board Lessons Puzzles Editor Play online Online history Leaders");
    await tab.press("Help");
    await tab.page.waitForSelector("#help[open]");
    await tab.press("Close");
    assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), 320);
  }
});

test("the clock counts down a placement, whatever the status says", async () => {
  const [white, black] = await duel({ game: "jockey", time: "10 min" });
  await white.place("a1");
  await black.place("f8");
  await white.lists("B@a1 B@f8 B@f1");
  await black.type("Q@z9");
  await black.page.waitForSelector("#status.notice");
  await black.shows("#bottom .clock.running", /^0:[1-5]\d$/);
  await white.shows("#top .clock.running", /^0:[1-5]\d$/);
  await white.shows("#bottom .clock", "10:00");
  await white.shows("#actions button", "Take back Abort");
  await black.press("Abort");
  await white.says("The game was aborted");
  await white.shows(".clock", "10:00 10:00");
});

test("a guest is asked before signing in to the account that it plays", async () => {
  const dee = await visit();
  await signIn(dee, "Dee", "register");
  const guest = await visit(await challenge(dee, "friend"));
  await guest.press("Accept the challenge");
  await play([dee, guest], "e2e4 e7e5");
  await submitAccount(guest, "Dee", "sign-in");
  await guest.answer("Cancel");
  await play([dee], "d2d4");
  await guest.lists("e4 e5 d4");
  await guest.page.click("#sign-in .primary");
  await Promise.all([guest.page.waitForEvent("load"), guest.answer("Resign and sign in")]);
  await guest.shows("#account", "Dee");
  await dee.says("White wins by resignation");
});

test("a game is claimed from an opponent who has gone", async () => {
  const [white, black] = await duel();
  await play([white, black], "e2e4 e7e5");
  await white.lists("e4 e5");
  await black.page.goto("about:blank");
  await white.press("Claim the game");
  await white.says("White wins by abandonment");
});

test("two accounts meet in the lobby, and play a rated game by correspondence", async () => {
  const [ann, bob] = [await visit(), await visit()];
  await signIn(ann, "Ann", "register");
  await signIn(bob, "Bob ", "register");
  await challenge(ann, "anyone", { game: "nimble", time: "3 days for each move", isRated: true });
  const guest = await visit(ann.page.url());
  await guest.says(/asks for a rated game/);
  await guest.shows("#actions", "Sign in to accept");
  await ann.page.goto("about:blank");
  await bob.shows("#challenges b", "Ann (1500?)");
  await bob.page.click("#challenges a");
  await bob.press("Accept the challenge");
  await bob.says("White to move");

  const phone = await visit();
  await signIn(phone, "Ann", "sign-in");
  await phone.shows("#due b", "Bob (1500?)");
  await phone.page.click("#due a");
  await play([phone, bob], "e2e4 e7e5");
  await confirm(bob, "Offer a draw");
  await guest.page.close();
  await ann.page.goto(site.url);
  await ann.shows("#due .call", /^Answer an offer/);
  const followed = await ann.page.evaluate(() => localStorage.getItem("steeplechase.followed"));
  assert.match(followed, /^\{"version":1,"sides":\{"[^"]+":"white"\}\}$/);
  await phone.press("Decline");
  await bob.says("Your offer of a draw was declined.");
  await bob.says("White to move");
  await confirm(bob, "Resign");
  await phone.shows("#status.won", "White wins by resignation");
  await ann.shows("#ended :is(b, small, span)", /^Bob .* White wins by resignation Won$/);
  await ann.page.click("#ended a");
  await ann.says("White wins by resignation");
  await ann.page.goto(site.url);
  await ann.page.waitForSelector("#play-view");
  assert.equal(await ann.count("#ended li"), 0);
  await phone.shows("#bottom .name", "Ann (1500? +162) · you");
  await phone.page.getByRole("link", { name: "Leaders" }).click();
  await phone.shows("#leaders-view b", "Ann Bob");

  await bob.page.click("#account");
  await bob.page.click("summary >> text=Delete the account");
  await bob.page.fill("details[open] input", PASSWORD);
  await Promise.all([bob.page.waitForEvent("load"), confirm(bob, "Delete the account")]);
  await bob.shows("#account", "Sign in");
  await phone.page.getByRole("link", { name: "Online history" }).click();
  await phone.shows("#finished :is(b, span)", "Anonymous Won");
});

test("the engine is an opponent, and a withdrawn challenge says so", async () => {
  const host = await visit();
  const friend = await visit(await challenge(host, "friend"));
  await friend.says(/challenges you: you play Black/);
  await host.press("Withdraw the challenge");
  await friend.shows("#warning", /withdrawn/);
  await challenge(host, "engine");
  await play([host], "e2e4");
  await host.lists(/^e4 \S+$/);
  await host.shows("#top .name", "Steeplechase level 5");
});

test("one click on the front page starts a game, and a recapture is premoved by two taps", async () => {
  const tab = await visit();
  await tab.press("Play File Sharing Chess");
  await tab.shows("#terms b", "File Sharing Chess");
  const [white, black, link] = await duel();
  await play([white, black], "e2e4 d7d5");
  await black.lists("e4 d5");
  await black.click("d8", ".premovable");
  await black.click("d5");
  await play([white], "e4d5");
  await tab.page.goto(`${link}/`);
  await tab.lists("e4 d5 exd5 Qxd5");
});

test("a player is told of a paused challenge, a hung server and the end of their session", async () => {
  const eve = await visit();
  await signIn(eve, "Eve", "register");
  const link = await challenge(eve, "anyone");
  await eve.page.goto(site.url);
  await eve.shows("#waiting span", /^Paused/);
  await eve.page.goto(link);
  const guest = await visit(link);
  await guest.press("Accept the challenge");
  await eve.says("Your move");
  site.signal("SIGSTOP");
  await eve.shows("#warning", /connection is lost/).finally(() => site.signal("SIGCONT"));
  await eve.shows("#warning", "");
  const other = await Tab.open(eve.page.context(), site.url);
  await other.page.click("#account");
  await other.press("Sign out");
  await eve.shows("#warning", /^Your session has ended/);
});
