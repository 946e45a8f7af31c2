// Starts the screen for play and analysis, and joins the dialogs and the address to it.

import { find, html, messageOf, part } from "./base/dom.js";
import { Exporter } from "./dialogs/export.js";
import { Importer } from "./dialogs/import.js";
import { Library } from "./dialogs/library.js";
import { Lobby } from "./dialogs/lobby.js";
import { attachColumns } from "./game/columns.js";
import { attachControls } from "./game/controls.js";
import { followLink } from "./game/record.js";
import { Screen } from "./game/screen.js";
import { Session } from "./game/session.js";
import { Slot } from "./game/store.js";
import { rememberView, reopen } from "./game/tab.js";
import * as api from "./shared/api.js";
import { definesGames } from "./shared/own-games.js";
import { frontSections } from "./shared/front.js";
import { drawIcons } from "./shared/icons.js";
import { isForPage } from "./shared/keys.js";
import { linkTo, readLink } from "./shared/links.js";
import { showMasthead, warn } from "./shared/masthead.js";

const UNREADABLE = "This game is damaged, or from a later release. It stays stored as it is.";

drawIcons();
const [newGame, ...actions] = [
  html("button", { id: "show-lobby", class: "primary" }, "New game"),
  html("button", { id: "show-library", class: "plain" }, "My games"),
  html("button", { id: "show-import", class: "plain" }, "Import"),
  html("button", { id: "show-export", class: "plain" }, "Export"),
];
showMasthead("Board", actions, newGame);

const catalogue = await api.patiently(api.games);
const chess = await api.patiently(() => api.start(catalogue.games[0].name));
const reopened = reopen();
const screen = new Screen(catalogue, reopened ?? emptyBoard());
const current = () => screen.session;
const lobby = new Lobby(catalogue, current, keepAndOpen);
const importer = new Importer(catalogue, keepAndOpen);
const exporter = new Exporter(current);
const library = new Library(open, afterDeleting);

/** What stands behind the dialog on a first visit. It is stored once something is done on it. */
function emptyBoard() {
  const empty = new Session({ start: chess, terms: null, tags: [], ending: null });
  empty.view.analysing = false;
  return empty;
}

/** @param {"front" | "screen"} shown */
function switchTo(shown) {
  for (const id of ["front", "screen"]) part(id).hidden = id !== shown;
}

/** What the site's bare address shows, until a game is opened. */
function showFront() {
  const play = (/** @type {string} */ game) => lobby.playEngine(game).catch((error) => warn(messageOf(error)));
  const offer = html("div", { class: "resume" }, ...lobby.offerToResume());
  const [lead] = part("front").children;
  part("front").replaceChildren(lead, offer, ...frontSections(catalogue, play));
  switchTo("front");
  offer.querySelector("button")?.focus();
}

/** @param {Session} session */
function open(session) {
  switchTo("screen");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // The game that is open is newer than its stored form, and its clock has run.
  if (session.slot.id === current().slot.id && session.slot.known === current().slot.known) return;
  rememberView(current());
  screen.open(session);
}

/** @param {Session} session */
function keepAndOpen(session) {
  if (!session.slot.known) session.save();
  if (!session.slot.known) history.replaceState(null, "", location.pathname);
  open(session);
}

/** @param {string[]} ids */
function afterDeleting(ids) {
  if (!ids.includes(current().slot.id)) return storeAgain();
  history.replaceState(null, "", location.pathname);
  screen.open(emptyBoard());
}

/** There may be room now for a game that the browser had none for. */
function storeAgain() {
  if (current().isStored) return;
  current().save();
  current().changed();
}

/** Opens what the address names: a stored game, the game of a link, or nothing. */
async function followAddress(stored = reopen()) {
  const [link, address] = [readLink(), location.hash];
  if (stored) return open(stored);
  switchTo("screen");
  if (new Slot(address.slice(1)).known !== null) return current().complain(UNREADABLE);
  if (!link && address.length > 1) return current().complain("This browser has no such game.");
  if (!link) return location.pathname.endsWith("/") ? showFront() : lobby.show({ resume: true });
  try {
    if (link.play && !link.fen && !link.moves && !link.pgn) {
      // The picker knows a game only by the server's name for it.
      const { game: name } = link;
      const start = name ? await api.patiently(() => api.start(name)) : undefined;
      return location.hash === address ? lobby.show({ game: start?.game }) : undefined;
    }
    const session = await api.patiently(() => followLink(link));
    if (location.hash !== address) return;
    open(session);
    if (link.review) screen.game.reviewer.start();
    if (link.play) lobby.show({ here: true });
  } catch (error) {
    current().complain(`The link cannot be opened: ${messageOf(error)}`);
  }
}

/**
 * Reads a file that was dropped on the page, or text that was pasted there.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (!file && !(text && isForPage(event))) return;
  event.preventDefault();
  if (file ? /\.ini$/i.test(file.name) : definesGames(text ?? "")) {
    lobby.show();
    return void lobby.picker.own.read(file ?? new Blob([text ?? ""]));
  }
  importer.show(current().info.start.game, text);
  if (file) importer.read(file);
}

/** The editor starts from the position shown. */
function aimEditor() {
  const { info, cursor, view } = current();
  const fen = cursor.position?.unplaced.length === 0 ? cursor.position.fen : undefined;
  const link = { game: info.start.game, fen, flipped: view.flipped };
  find("to-editor", HTMLAnchorElement).href = linkTo(link, "editor/");
}

attachColumns();
attachControls(screen);
part("rematch").onclick = () => lobby.rematch();
part("share").onclick = () => exporter.show();
part("show-lobby").onclick = () => lobby.show();
part("show-library").onclick = () => library.show();
part("show-import").onclick = () => importer.show(current().info.start.game);
part("show-export").onclick = () => exporter.show();
for (const type of ["pointerdown", "focus", "click"]) {
  find("to-editor", HTMLAnchorElement).addEventListener(type, aimEditor);
}
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
window.addEventListener("storage", storeAgain);
window.addEventListener("pagehide", () => {
  rememberView(current());
  current().stopwatch.run(false);
});
window.addEventListener("pageshow", () => current().changed());
window.addEventListener("hashchange", () => followAddress());
if (!reopened) followAddress(null);
