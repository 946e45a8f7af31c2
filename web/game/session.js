// The game in this tab, and all that can be done to it.

/** @import { Color, Ending, Line, Option, Ply } from "../shared/types.js" */
/** @import { Sheet } from "./store.js" */
/** @import { Facts } from "../shared/tree.js" */

import * as api from "../shared/api.js";
import { capitalised, messageOf } from "../shared/dom.js";
import { Slot } from "./store.js";
import { Step } from "../shared/tree.js";

/** @type {(color: Color) => Color} */
export const opponent = (color) => (color === "white" ? "black" : "white");

/** Fires `change` whenever anything has changed. */
export class Session extends EventTarget {
  /** What the tab shows, which a reload keeps. */
  view = { flipped: false, analysing: false, paused: false };
  /** The milliseconds that the side to move has used. */
  spent = 0;
  /** Why the last thing that the user tried did not happen. */
  notice = "";
  /** @type {Ply | null} */
  hint = null;
  isStored = true;
  /** @type {WeakMap<Step, Promise<void>>} */
  #loads = new WeakMap();
  #lastTick = performance.now();

  /**
   * @param {Sheet} sheet
   * @param {Step} root
   */
  constructor(sheet, root = new Step(), slot = new Slot()) {
    super();
    this.sheet = sheet;
    this.root = root;
    this.slot = slot;
    this.cursor = root.last();
    this.view.flipped = sheet.terms?.engine.join() === "white";
    this.view.analysing = !sheet.terms;
  }

  /** @param {Slot} slot */
  static restore(slot) {
    const stored = slot.load();
    if (!stored) return null;
    const { start, terms, tags, ending, steps } = stored;
    return new Session({ start, terms, tags, ending }, Step.restore(steps), slot);
  }

  /** The terms, while the game is being played. Afterwards the board is free for analysis. */
  get live() {
    return this.sheet.ending ? null : this.sheet.terms;
  }

  /** Where the next move is awaited. */
  get front() {
    return this.live ? this.root.last() : this.cursor;
  }

  /** Whether a person may move on the board as it is shown. */
  get mayMove() {
    const { position, children } = this.cursor;
    if (!position || this.cursor !== this.front) return false;
    if (position.automatic && children.length === 0) return false;
    return !this.live?.engine.includes(position.turn);
  }

  /**
   * @param {Step} step
   * @returns {Line}
   */
  lineTo(step) {
    const { game, fen } = this.sheet.start;
    return { game, fen, moves: step.path().flatMap(({ facts }) => facts.ply?.uci ?? []) };
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {unknown} cause */
  complain(cause) {
    this.notice = messageOf(cause);
    this.changed();
  }

  /**
   * Asks the server, once, for the position at `step`.
   * @param {Step} step
   */
  load(step) {
    const ask = async () => {
      step.position = await api.position(this.lineTo(step));
      step.men = step.position.men;
      const { ending } = step.position;
      if (ending && !this.sheet.ending && step === this.root.last()) this.end(ending);
      else this.changed();
    };
    const load = this.#loads.get(step) ?? ask().catch((error) => this.complain(error));
    this.#loads.set(step, load);
    return load;
  }

  /** @param {Step | null | undefined} step */
  go(step) {
    if (!step) return;
    [this.cursor, this.hint, this.notice] = [step, null, ""];
    this.changed();
  }

  /**
   * @param {Option} option
   * @param {Facts["by"]} by
   */
  play({ ply, changes }, by, from = this.front) {
    let step = from.children.find(({ facts }) => facts.ply?.uci === ply.uci);
    if (!step) {
      const isAfterTheEnd = this.sheet.ending !== null && from === this.root.last();
      this.runClock();
      const clocks = this.#clocksAfterMove();
      step = from.add({ ply, by, clocks }, !from.next && !isAfterTheEnd);
      step.men = { ...from.men, ...changes };
      this.spent = 0;
      this.save();
    }
    if (this.cursor === from) this.go(step);
    else this.changed();
  }

  /**
   * @param {Ply} ply
   * @param {Facts["by"]} by
   */
  playPly({ uci }, by, from = this.front) {
    const option = from.position?.moves.find(({ ply }) => ply.uci === uci);
    if (option) this.play(option, by, from);
  }

  /** Deletes the move shown, or in a game the last one of a person's, and all after it. */
  takeBack() {
    const step = this.retractable;
    if (!step) return;
    if (step.isMain()) [this.sheet.ending, this.spent] = [null, 0];
    step.remove();
    // A game that is open again must not run into the analysis that followed it.
    if (this.live && step.parent) step.parent.branches = [];
    this.save();
    this.go(step.parent);
  }

  get retractable() {
    const isPlayed = this.sheet.terms && (this.live || this.cursor.isMain());
    const path = (isPlayed ? this.root.last() : this.cursor).path();
    /** @type {(step: Step) => boolean} */
    const isChosen = ({ parent, facts: { by } }) =>
      parent !== null && (by === "human" || (!by && !parent.position?.automatic));
    return path.findLast(isChosen);
  }

  /** Makes the variation that is shown the main line. */
  promote() {
    this.cursor.promote();
    Object.assign(this.sheet, { terms: null, ending: this.root.last().position?.ending ?? null });
    this.save();
    this.changed();
  }

  /** Against the engine the person resigns, and between friends the side to move. */
  resign() {
    const winner = this.live?.engine[0] ?? opponent(this.front.position?.turn ?? "white");
    const result = winner === "white" ? "1-0" : "0-1";
    this.end({ result, reason: `${capitalised(winner)} wins by resignation` });
  }

  /** @param {Ending} ending */
  end(ending) {
    const tip = this.root.last();
    if (this.ticking) tip.facts.clocks = this.clocks();
    [this.sheet.ending, this.notice, this.hint] = [ending, "", null];
    this.save();
    this.changed();
  }

  /** The side whose clock runs. The set-up and the first move are free. */
  get ticking() {
    const { ply } = this.front.facts;
    return this.live?.clock && ply?.from ? opponent(ply.color) : null;
  }

  /** Charges the running clock with the time since the last call. It waits for an absent server. */
  runClock() {
    const [before, now] = [this.#lastTick, performance.now()];
    this.#lastTick = now;
    if (this.ticking && !this.view.paused && api.connection.isUp) this.spent += now - before;
  }

  /** The milliseconds left: now in a game, and afterwards at the move shown. */
  clocks() {
    const time = this.sheet.terms?.clock?.time;
    if (time === undefined) return undefined;
    const known = this.front.path().findLast(({ facts }) => facts.clocks)?.facts.clocks;
    const [clocks, side] = [{ white: time, black: time, ...known }, this.ticking];
    if (side) clocks[side] = Math.max(0, Math.round(clocks[side] - this.spent));
    return clocks;
  }

  #clocksAfterMove() {
    const [clocks, side] = [this.live ? this.clocks() : undefined, this.ticking];
    if (clocks && side) clocks[side] += this.live?.clock?.increment ?? 0;
    return clocks;
  }

  save() {
    try {
      this.slot.save(this.sheet, this.root.store());
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }
}
