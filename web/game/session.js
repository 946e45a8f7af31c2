// The game in this tab, and the changes that can be made to it.

/** @import { Ending, Line, Option, Ply } from "../base/types.js" */
/** @import { Facts } from "../shared/tree.js" */
/** @import { GameInfo } from "./store.js" */

import { capitalised, messageOf } from "../base/dom.js";
import * as api from "../shared/api.js";
import { Step } from "../shared/tree.js";
import { Stopwatch } from "./stopwatch.js";
import { Slot, withoutTermination } from "./store.js";

/** Fires `change` whenever anything has changed. */
export class Session extends EventTarget {
  /** What the tab shows, which a reload keeps. */
  view = { flipped: false, analysing: false, paused: false };
  stopwatch = new Stopwatch();
  /** Why the last thing that the user tried did not happen. */
  notice = "";
  /** @type {Ply | null} */
  hint = null;
  isStored = true;
  /** Whether another tab changed the game, so that this one went on with a copy. */
  isCopy = false;
  /** @type {WeakMap<Step, Promise<void>>} */
  #loads = new WeakMap();

  /**
   * @param {GameInfo} info
   * @param {Step} root
   */
  constructor(info, root = new Step(), slot = new Slot()) {
    super();
    this.info = info;
    this.root = root;
    this.slot = slot;
    this.cursor = root.last();
    this.view.flipped = info.terms?.engine.join() === "white";
    this.view.analysing = !info.terms;
  }

  /** @param {Slot} slot */
  static restore(slot) {
    const stored = slot.load();
    if (!stored) return null;
    const { start, terms, tags, ending, review, steps } = stored;
    return new Session({ start, terms, tags, ending, review }, Step.restore(steps), slot);
  }

  /** The terms, while the game is being played. Afterwards the board is free for analysis. */
  get live() {
    return this.info.ending ? null : this.info.terms;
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

  /** @param {Step} step */
  endingAt(step) {
    return (step.facts.isEnd ? this.info.ending : step.position?.ending) ?? null;
  }

  /**
   * @param {Step} step
   * @returns {Line}
   */
  lineTo(step) {
    const { game, fen } = this.info.start;
    return { game, fen, moves: step.moves() };
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {unknown} cause */
  complain(cause) {
    // A move keeps its case: "e4 is not legal here".
    this.notice = messageOf(cause).replace(/^[a-z]+ /, capitalised);
    this.changed();
  }

  /**
   * Asks, once, for the position at `step`. That of a move in play comes with its ruling.
   * @param {Step} step
   */
  async load(step) {
    if (step.position || step.facts.spent !== undefined) return;
    const ask = async () => {
      const position = await api.patiently(() => api.position(this.lineTo(step)));
      step.position ??= position;
      this.changed();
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
   * Shows a move at once. In a game, the referee then rules on it.
   * @param {Option} option
   * @param {Facts["by"]} by
   */
  play({ ply, changes }, by, from = this.front) {
    const known = from.children.length;
    const step = this.extend(from, [ply], by);
    step.men ??= { ...from.position?.men, ...changes };
    if (this.live && by !== "coin") step.facts.spent = this.stopwatch.read();
    if (this.live) this.stopwatch.reset();
    if (from.children.length > known) this.save();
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

  /**
   * Adds those of `plies` that the tree lacks after `from`, and gives the step of the last.
   * @param {Step} from
   * @param {Ply[]} plies
   * @param {Facts["by"]} [by]
   */
  extend(from, plies, by) {
    return plies.reduce((step, ply) => {
      const known = step.children.find(({ facts }) => facts.ply?.uci === ply.uci);
      // What is tried after the end of a game is no part of it.
      return known ?? step.add({ ply, by }, !step.next && !step.facts.isEnd);
    }, from);
  }

  /**
   * @param {Step} step
   * @param {Facts} facts
   */
  annotate(step, facts) {
    Object.assign(step.facts, facts);
    this.save();
    this.changed();
  }

  /** What Take back would delete: the move shown, or else the last before it that a person chose. */
  get retractable() {
    const { cursor } = this;
    /** @type {(step: Step) => boolean} */
    const isChosen = ({ parent, facts: { by } }) =>
      parent !== null && (by === "human" || (!by && !parent.position?.automatic));
    const mayBeTheEngines = !this.live && cursor.facts.by === "engine";
    return cursor.path().findLast(isChosen) ?? (mayBeTheEngines ? cursor : undefined);
  }

  /** Deletes `step` and all after it. A game that loses its end is open again. */
  remove(/** @type {Step} */ step) {
    const [wasMain, hadEnd] = [step.isMain(), step.all().some(({ facts }) => facts.isEnd)];
    step.remove();
    if (hadEnd) [this.info.ending, this.info.tags] = [null, withoutTermination(this.info.tags)];
    // Play cannot go on where analysis has taken the game's place.
    if ((hadEnd && !wasMain) || (this.live && step.parent?.next)) this.info.terms = null;
    this.stopwatch.reset();
    this.save();
    this.go(step.parent);
  }

  /** Makes the variation that is shown the main line. */
  promote() {
    this.cursor.promote();
    // The line on which the game ended stops there again.
    const end = this.cursor.line().find(({ facts }) => facts.isEnd);
    if (end) [end.branches, end.next] = [end.children, null];
    this.save();
    this.changed();
  }

  /** Ends the game, and shows how, whichever move was in view. */
  end(/** @type {Ending} */ ending) {
    const tip = this.root.last();
    [this.info.ending, tip.facts.isEnd] = [ending, true];
    this.save();
    this.go(tip);
  }

  save() {
    try {
      const { id, known } = this.slot;
      this.slot.save(this.info, this.root.store());
      this.isCopy ||= known !== null && this.slot.id !== id;
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }
}
