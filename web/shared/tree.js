// The moves of a game, with their variations.

/** @import { Clocks, Ply, Position, Score } from "../base/types.js" */
/** @import { Men } from "../board/men.js" */

/**
 * @typedef {object} Facts what is stored of a step
 * @property {Ply} [ply] the move that leads here
 * @property {"human" | "engine" | "forced" | "coin"} [by]
 * @property {string} [comment] after the move, with any commands such as `[%clk 0:05:00]`
 * @property {string} [preface] a comment before the first move of a variation
 * @property {number[]} [nags] the move's marks, by their numbers in PGN
 * @property {Clocks} [clocks] after the move
 * @property {number} [spent] the milliseconds that it took, until the referee has ruled on it
 * @property {boolean} [isEnd] whether the game ended here
 */

/** @typedef {Facts & {parent: number, isNext: boolean}} StoredStep */

/** One position in the tree. */
export class Step {
  /** @type {Step | null} the continuation */
  next = null;
  /** @type {Step[]} the other moves from here */
  branches = [];
  /** @type {Position | undefined} */
  position;
  /** @type {Men | undefined} known as soon as a move is played, ahead of its position */
  men;
  /** @type {Score | undefined} */
  score;

  /**
   * @param {Step | null} parent
   * @param {Facts} facts
   */
  constructor(parent = null, facts = {}) {
    this.parent = parent;
    this.facts = facts;
  }

  get children() {
    return this.next ? [this.next, ...this.branches] : this.branches;
  }

  /**
   * @param {Facts} facts
   * @param {boolean} isNext
   */
  add(facts, isNext) {
    const child = new Step(this, facts);
    if (isNext) this.next = child;
    else this.branches.push(child);
    return child;
  }

  /** Deletes this step and all that follows it. */
  remove() {
    if (!this.parent) return;
    if (this.parent.next === this) this.parent.next = this.parent.branches.shift() ?? null;
    this.parent.branches = this.parent.branches.filter((branch) => branch !== this);
  }

  /** Makes the way to this step the main line. Each line that gives way comes next after it. */
  promote() {
    for (const step of this.path()) {
      if (!step.parent) continue;
      step.parent.branches = step.parent.children.filter((child) => child !== step);
      step.parent.next = step;
    }
  }

  /** The steps from the root to this one. */
  path() {
    /** @type {Step[]} */
    const steps = [this];
    for (let step = this.parent; step; step = step.parent) steps.push(step);
    return steps.reverse();
  }

  /** The plies that lead here, in coordinates. */
  moves() {
    return this.path().flatMap(({ facts }) => facts.ply?.uci ?? []);
  }

  /** This step and its continuation. */
  line() {
    /** @type {Step[]} */
    const steps = [this];
    for (let step = this.next; step; step = step.next) steps.push(step);
    return steps;
  }

  last() {
    return this.line().at(-1) ?? this;
  }

  isMain() {
    return this.path().every((step) => !step.parent || step.parent.next === step);
  }

  /** This step and all below it, each after its parent. */
  all() {
    /** @type {Step[]} */
    const steps = [this];
    for (const step of steps) steps.push(...step.children);
    return steps;
  }

  /** @returns {StoredStep[]} */
  store() {
    /** @type {Map<Step | null, number>} */
    const indices = new Map(this.all().map((step, index) => [step, index]));
    return this.all().map((step) => ({
      ...step.facts,
      parent: indices.get(step.parent) ?? -1,
      isNext: step.parent?.next === step,
    }));
  }

  /** @param {StoredStep[]} stored */
  static restore(stored) {
    /** @type {Step[]} */
    const steps = [];
    for (const { parent, isNext, ...facts } of stored) {
      steps.push(parent < 0 ? new Step(null, facts) : steps[parent].add(facts, isNext));
    }
    return steps[0];
  }
}
