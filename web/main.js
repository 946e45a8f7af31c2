// Starts the page, and joins its parts to the game that is open.

import { Analysis } from "./game/analysis.js";
import * as api from "./shared/api.js";
import { Board } from "./board/board.js";
import { attachControls, isForPage } from "./game/controls.js";
import { find, html, part } from "./shared/dom.js";
import { showExport } from "./dialogs/export.js";
import { drawIcons } from "./shared/icons.js";
import { Importer } from "./dialogs/import.js";
import { showLibrary } from "./dialogs/library.js";
import { attachLobby } from "./dialogs/lobby.js";
import { MoveList } from "./shared/moves.js";
import { showClocks, showPanel } from "./game/panel.js";
import { Referee } from "./game/referee.js";
import { explain, outermost } from "./shared/cards.js";
import { Session } from "./game/session.js";
import { recall, rememberView, showAddress } from "./game/tab.js";

const catalogue = await api.games();
const recalled = recall();
let session = recalled ?? (await emptyBoard());
const board = new Board(part("board"), {
  onMove: (option) => session.play(option, "human"),
  onRefusal: (reason) => session.complain(reason),
});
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
  const [list, analysis] = [new MoveList(part("moves"), (step) => session.go(step)), new Analysis(session, board)];
  const referee = new Referee(session, () => showClocks(session));
  const showTheRest = () => {
    showPanel(session);
    analysis.update();
    list.show(session.root, session.cursor, session.sheet.ending);
  };
  let timer = 0;
  const update = () => {
    referee.update();
    const { position, men, facts } = session.cursor;
    const [player, { flipped }] = [session.mayMove, session.view];
    const last = facts.ply ?? null;
    if (men) board.show({ position: position ?? { men }, last, flipped, player: player ? "both" : null });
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

drawIcons();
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
