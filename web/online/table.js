// One online game as this page knows it. It fires `change`, and `news` after each word of the game.

/** @import { Color, Option, Ply, Position } from "../base/types.js" */
/** @import { Incoming, State } from "./socket.js" */
/** @import { Action } from "./types.js" */

import * as api from "../shared/api.js";
import { Step } from "../shared/tree.js";
import { pageOf } from "./calls.js";
import { GameSocket } from "./socket.js";
import { sentence } from "./words.js";

const LOST = "The connection is lost. Trying again…";
const UNSENT = "That was not sent, as the connection was down. Try it again.";

const DECLINED = {
  draw: "Your offer of a draw was declined.",
  "take-back": "Your request to take back was declined.",
  rematch: "There will be no rematch.",
};
const NOTICE_MS = 5000;

export class Table extends EventTarget {
  /** @type {State | undefined} */
  state;
  /** @type {Color | null} the visitor's, or null for a watcher */
  side = null;
  /** Whether the visitor was a player until their session ended. */
  isSignedOut = false;
  /** Whether the visitor is known to have no account. */
  isGuest = false;
  root = new Step();
  /** The step that is shown. */
  cursor = this.root;
  /** @type {{turn: number, option: Option} | null} the visitor's move, until the server has it */
  pending = null;
  /** Why the last action was refused, or other news, for a few seconds. */
  notice = "";
  /** What is wrong with the connection. */
  trouble = "";
  #heardAt = 0;
  #noticeTimer = 0;

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    this.socket = new GameSocket(id, {
      onMessage: (message) => this.#hear(message),
      onLoss: () => this.#change({ trouble: LOST }),
      onGone: (refusal) => this.#change({ trouble: sentence(refusal), state: undefined }),
    });
  }

  get isPlaying() {
    return Boolean(this.state && !this.state.isOpen && !this.state.ending);
  }

  /** @returns {Position | undefined} the game's present one */
  get position() {
    return this.state?.position;
  }

  /** What is left now of a time that came with the state. @param {number} time */
  left(time) {
    return Math.max(0, time - (performance.now() - this.#heardAt));
  }

  /** @param {Action} action */
  act(action) {
    const isSent = this.socket.send({ turn: this.state?.turn, ...action });
    // Only a move is sent again, once this trouble has passed: the rest may be unwanted by then.
    if (!isSent) this.trouble ||= LOST;
    this.complain(isSent || action.type === "move" ? "" : UNSENT);
  }

  /** Shows a move at once, and sees that the server gets it. @param {Option} option */
  play(option) {
    if (!this.state || this.pending) return;
    this.pending = { turn: this.state.turn, option };
    this.act({ type: "move", text: option.ply.uci });
  }

  /** @param {string} notice */
  complain(notice) {
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.complain(""), NOTICE_MS);
    this.#change({ notice });
  }

  /** @param {Step} step */
  lineTo(step) {
    return { game: this.state?.game ?? "", fen: this.state?.fen ?? "", moves: step.moves() };
  }

  /** @param {Step | null} step */
  async goTo(step) {
    if (!step) return;
    this.#change({ cursor: step });
    if (step.position) return;
    try {
      step.position = await api.patiently(() => api.position(this.lineTo(step)));
      this.#change({});
    } catch (error) {
      this.complain(sentence(error));
    }
  }

  /** @param {Partial<Table>} fields */
  #change(fields) {
    Object.assign(this, fields).dispatchEvent(new Event("change"));
  }

  /** @param {Incoming} message */
  #hear(message) {
    if (message.type === "you") {
      this.isSignedOut = !message.side && (this.isSignedOut || this.side !== null);
      this.side = message.side;
    }
    if (message.type === "refusal") {
      this.pending = null;
      this.complain(sentence(message.error));
    }
    if (message.type === "game") this.#update(message);
  }

  /** @param {State} news */
  #update(news) {
    const [before, wasLost] = [this.state, Boolean(this.trouble)];
    if (before?.ending && !before.rematch && news.rematch && this.side) {
      location.assign(pageOf(news.rematch));
    }
    const last = this.root.last();
    const played = news.plies ? this.#extend(news.kept ?? 0, news.plies) : [];
    if (news.position) this.root.last().position = news.position;
    [this.state, this.#heardAt] = [{ ...before, ...news }, performance.now()];
    const own = this.pending?.option.ply.uci;
    if (news.turn !== before?.turn || news.ending) [this.pending, this.notice] = [null, ""];
    const asked = before?.offer?.by === this.side ? before.offer : null;
    const isAsBefore = news.turn === before?.turn && !news.ending === !before.ending;
    if (asked && !news.offer && !news.rematch && isAsBefore) this.complain(DECLINED[asked.kind]);
    // A move that the server had after all is for a turn that has passed, and so is not sent again.
    if (wasLost && own && this.pending) this.act({ type: "move", text: own });
    const heard = played.filter(({ uci }, index) => index > 0 || uci !== own);
    const detail = {
      before,
      plies: before ? heard : [],
      coin: news.coin ?? [],
      isTakenBack: !last.isMain(),
    };
    this.dispatchEvent(new CustomEvent("news", { detail }));
    this.#change({ trouble: "" });
  }

  /**
   * Makes the line `kept` plies and then `plies`, and returns those that are new.
   * @param {number} kept
   * @param {Ply[]} plies
   */
  #extend(kept, plies) {
    let [step, known] = [this.root.line()[kept], 0];
    for (; step.next && step.next.facts.ply?.uci === plies[known]?.uci; known++) step = step.next;
    const hasChanged = step.next !== null || known < plies.length;
    const follows = this.side !== null || !this.cursor.next || step.next !== null;
    step.next = null;
    for (const ply of plies.slice(known)) step = step.add({ ply }, true);
    if (hasChanged && follows) this.cursor = step;
    return plies.slice(known);
  }
}
