// The home page: ways to start a game, and one of three views, which the address names after its `#`.

/** @import { History } from "./types.js" */

import { onPress, part, sleep } from "../base/dom.js";
import * as api from "../shared/api.js";
import { frontSections } from "../shared/front.js";
import { warn } from "../shared/masthead.js";
import { attachAccount } from "./account.js";
import * as calls from "./calls.js";
import { showHistory, showLeaders, showLobby } from "./lists.js";
import { showOnlineMasthead } from "./masthead.js";
import { newGameDialog, playEngine } from "./new-game.js";
import { unseenResults } from "./results.js";
import { sentence } from "./words.js";

const REFRESH_MS = 3000;

/** @type {History | undefined} */
let history;

/** @type {Record<string, () => Promise<void>>} */
const VIEWS = {
  play: async () => {
    const lobby = await calls.lobby();
    showLobby(lobby, await unseenResults(lobby.own));
  },
  games: async () => showHistory((history = await calls.history(null))),
  leaders: async () => showLeaders(await calls.leaders()),
};

const viewName = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "play";

/**
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} whether it was done. If not, the warning says why.
 */
async function attempt(work) {
  const warning = await work().then(() => "", sentence);
  warn(warning);
  return !warning;
}

async function showView() {
  await attempt(VIEWS[viewName()]);
  for (const name of Object.keys(VIEWS)) {
    const link = document.querySelector(`nav [href="/#${name}"]`);
    part(`${name}-view`).hidden = name !== viewName();
    if (link) link.ariaCurrent = name === viewName() ? "page" : null;
  }
}

async function showOlder() {
  const [newer, older] = [history?.games ?? [], await calls.history(history?.next ?? null)];
  showHistory((history = { ...older, games: [...newer, ...older.games] }));
}

async function start() {
  const [{ name }, catalogue] = await Promise.all([calls.lobby(), api.games()]);
  attachAccount(name);
  part("guest-note").hidden = name !== null;
  const showDialog = newGameDialog(catalogue, name !== null);
  for (const card of part("play-view").querySelectorAll("button")) {
    onPress(card, () => showDialog(card.dataset.way ?? ""));
  }
  part("more").before(...frontSections(catalogue, (game) => attempt(() => playEngine(game))));
}

showOnlineMasthead();
while (!(await attempt(start))) await sleep(REFRESH_MS);
onPress(part("older"), () => attempt(showOlder));
window.addEventListener("hashchange", showView);
await showView();
// A hidden tab asks seldom, for the count of games in its title.
for (let count = 1; ; count++) {
  await sleep(REFRESH_MS);
  if (viewName() === "play" && (!document.hidden || count % 20 === 0)) await attempt(VIEWS.play);
}
