// The screen for play and analysis: joins the board and the panel to the game that is open.

/** @import { Catalogue, Mistake, Option } from "../base/types.js" */
/** @import { Session } from "./session.js" */

import { keepingFocus, part } from "../base/dom.js";
import { Board } from "../board/board.js";
import { connection } from "../shared/api.js";
import { withSketches } from "../shared/marks.js";
import { MoveList } from "../shared/moves.js";
import { showRules } from "../shared/rulebook.js";
import { playMove, playSound } from "../shared/sounds.js";
import { Analysis } from "./analysis.js";
import { Notes } from "./notes.js";
import { showClocks, showPanel } from "./panel.js";
import { Play } from "./play.js";
import { Retry } from "./retry.js";
import { Reviewer } from "./review.js";
import { compareTurn, rememberTurn, showAddress } from "./tab.js";
import { viewOf } from "./view.js";

const TICK_MS = 100;
/** How often a running clock is stored. */
const STORE_MS = 500;

/** All that lasts as long as one game is open. */
export class OpenGame {
  /** @type {Retry | null} */
  retry = null;
  #control = new AbortController();
  #timer = 0;

  /**
   * @param {Screen} screen
   * @param {Session} session
   */
  constructor(screen, session) {
    const { signal } = this.#control;
    this.screen = screen;
    this.session = session;
    this.play = new Play(session, signal);
    this.analysis = new Analysis(session, signal, () => screen.board.advise(viewOf(this)));
    this.reviewer = new Reviewer(session, signal, (faults) => this.#startRetry(faults));
    this.heard = { cursor: session.cursor, live: session.live };
    const update = () => this.update();
    session.addEventListener("change", update, { signal });
    connection.addEventListener("change", update, { signal });
    document.addEventListener("visibilitychange", update, { signal });
    this.ticker = setInterval(() => {
      if (!session.stopwatch.isRunning) return;
      this.play.watchFlag();
      showClocks(this);
    }, TICK_MS);
    this.keeper = setInterval(() => session.stopwatch.isRunning && rememberTurn(session), STORE_MS);
    const compare = (/** @type {StorageEvent} */ { key }) =>
      key === session.slot.turn.key && compareTurn(session);
    window.addEventListener("storage", compare, { signal });
  }

  leave() {
    this.#control.abort();
    clearInterval(this.ticker);
    clearInterval(this.keeper);
    clearTimeout(this.#timer);
  }

  update() {
    const { session } = this;
    if (this.retry && this.retry.step !== session.cursor) this.endRetry();
    this.play.update();
    this.screen.board.show(viewOf(this));
    this.#sound();
    showAddress(session);
    // The frame that shows a move does not wait for the rest.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => keepingFocus(() => this.#showTheRest()));
  }

  /** @param {Option} option chosen by a person */
  move(option) {
    if (this.retry) this.retry.attempt(option);
    else this.session.play(option, "human");
  }

  endRetry() {
    this.retry?.judge.stop();
    this.retry = null;
  }

  /** @param {Mistake[]} faults */
  #startRetry(faults) {
    this.endRetry();
    this.retry = new Retry(this.session, faults, this.#control.signal);
    this.retry.ask(0);
    part("board").scrollIntoView({ block: "nearest" });
  }

  #showTheRest() {
    const { session, retry, reviewer, screen } = this;
    // A hidden tab leaves the processor, and the server's few searches, to the others.
    const mayRun = !document.hidden && reviewer.progress === null;
    this.analysis.update(session.view.analysing && !retry, mayRun);
    if (session.info.terms?.clock) rememberTurn(session);
    reviewer.show();
    showPanel(this);
    screen.notes.show(!session.live && !retry);
    const ending = session.endingAt(session.root.last());
    screen.list.show(session.root, session.cursor, ending, session.info.ending);
    screen.board.advise(viewOf(this));
  }

  #sound() {
    const [{ cursor, live, info }, before] = [this.session, this.heard];
    this.heard = { cursor, live };
    if (cursor.facts.ply && cursor.parent === before.cursor) playMove(cursor.facts.ply);
    if (cursor !== before.cursor)
      this.screen.board.announce(cursor.facts.ply?.spoken ?? "The start");
    if (before.live && info.ending) playSound("end");
  }
}

export class Screen {
  board = new Board(part("board"), {
    onMove: (option) => this.game.move(option),
    onRefusal: (reason) => this.session.complain(reason),
    onSketch: (sketches) => {
      const { cursor } = this.session;
      const comment = withSketches(cursor.facts.comment, sketches) || undefined;
      this.session.annotate(cursor, { comment });
    },
  });
  list = new MoveList(part("moves"), (step) => this.session.go(step));
  notes = new Notes(() => this.session);

  /**
   * @param {Catalogue} catalogue
   * @param {Session} session
   */
  constructor(catalogue, session) {
    this.catalogue = catalogue;
    this.game = new OpenGame(this, session);
    this.#show();
  }

  /** @returns {Session} */
  get session() {
    return this.game.session;
  }

  /** @param {Session} session */
  open(session) {
    this.game.leave();
    this.board.cancel();
    this.game = new OpenGame(this, session);
    this.#show();
  }

  #show() {
    const { game, fen } = this.session.info.start;
    showRules(this.catalogue, game, "lessons/", fen);
    this.game.update();
  }
}
