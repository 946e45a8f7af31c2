// Starts the page, and joins its parts to the game that is open.

import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { attachControls, isForPage } from "./controls.js";
import { find, html, part } from "./dom.js";
import { showExport } from "./export.js";
import { attachHands } from "./hands.js";
import { Importer } from "./import.js";
import { showLibrary } from "./library.js";
import { attachLobby } from "./lobby.js";
import { MoveList } from "./moves.js";
import { showClocks, showPanel } from "./panel.js";
import { Referee } from "./referee.js";
import { explain, outermost } from "./rules.js";
import { Session } from "./session.js";
import { recall, rememberView, showAddress } from "./tab.js";

const catalogue = await api.games();
const recalled = recall();
let session = recalled ?? (await emptyBoard());
const board = new Board(() => session);
const importer = new Importer(catalogue, open);
let leave = join();

/** What stands behind the dialog on a first visit. */
async function emptyBoard() {
  const start = await api.start(catalogue.games[0].name);
  const empty = new Session({ start, terms: null, tags: [], ending: null });
  empty.view.analysing = false;
  return empty;
}

/** Shows `session` and keeps it going, until the function that is returned is called. */
function join() {
  const control = new AbortController();
  const [list, analysis] = [new MoveList(session), new Analysis(session)];
  const referee = new Referee(session, () => showClocks(session));
  const showTheRest = () => {
    showPanel(session);
    analysis.update();
    list.show();
  };
  let timer = 0;
  const update = () => {
    referee.update();
    board.show();
    showAddress(session);
    // The frame that shows a move does not wait for the rest.
    clearTimeout(timer);
    timer = setTimeout(showTheRest);
  };
  session.addEventListener("change", update, control);
  api.connection.addEventListener("change", update, control);
  document.addEventListener("visibilitychange", update, control);
  part("hint").addEventListener("click", () => referee.hint(), control);
  const rules = outermost(catalogue.games, session.sheet.start.game.split("+"));
  part("rules").replaceChildren(
    ...rules.map((entry) => html("div", { class: "card" }, ...explain(entry))),
  );
  update();
  showTheRest();
  return () => {
    control.abort();
    clearTimeout(timer);
    referee.stop();
    analysis.stop();
  };
}

/** @param {Session} next */
function open(next) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!next.slot.known) next.save();
  leave();
  session = next;
  leave = join();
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
  importer.show(session.sheet.start.game, text);
  // A FEN does not say which game it is of, so text waits for a look at the dialog.
  if (file) importer.read(file);
}

attachHands(board);
attachControls(() => session);
attachLobby(catalogue, () => session, open);
part("show-lobby").onclick = () => find("lobby", HTMLDialogElement).showModal();
part("show-import").onclick = () => importer.show(session.sheet.start.game);
part("show-export").onclick = () => showExport(session).catch((error) => session.complain(error));
part("show-library").onclick = () => showLibrary(open);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
}
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
window.addEventListener("pagehide", () => rememberView(session));
window.addEventListener("hashchange", () => open(recall() ?? session));
if (!recalled) part("show-lobby").click();
