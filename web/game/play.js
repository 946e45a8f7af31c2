// Keeps a game going: tells the referee what happens, follows its rulings, and asks the engine.

/** @import { Clocks, Color, GameEvent } from "../base/types.js" */
/** @import { Step } from "../shared/tree.js" */
/** @import { Session } from "./session.js" */

import { sleep } from "../base/dom.js";
import * as api from "../shared/api.js";
import { PAUSE_MS, automaticPly } from "../shared/automatic.js";
import { Task } from "../shared/task.js";

const HINT_MS = 400;
/** The engine takes a draw when it is worse, or level from this move on. */
const DRAW = { worse: 0.42, level: 0.55, fromMove: 30 };

export class Play {
  /** @type {{step: Step, ticking: Color | null} | null} the last ruling on a game that goes on */
  #ruled = null;
  #isFlagTold = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal ends all of it
   */
  constructor(session, signal) {
    this.session = session;
    this.signal = signal;
    const task = () => new Task((error) => session.complain(error), signal);
    this.teller = task();
    this.mover = task();
    this.adviser = task();
    const { stopwatch } = session;
    signal.addEventListener("abort", () => stopwatch.run(false));
    // A server is missed only some seconds after it has gone, and nobody pays for those.
    api.connection.addEventListener("heard", () => stopwatch.confirm(), { signal });
    const refund = () => api.connection.fault && stopwatch.refund();
    api.connection.addEventListener("change", refund, { signal });
  }

  /** The side whose clock runs, or would but for a pause. */
  get ticking() {
    const { live, front } = this.session;
    return live && this.#ruled?.step === front ? this.#ruled.ticking : null;
  }

  /** The clocks: now in a game, and afterwards at the move shown. */
  clocks() {
    const { front, stopwatch } = this.session;
    const [clocks, { ply, spent }] = [this.#clocksAt(front), front.facts];
    const side = spent === undefined ? this.ticking : ply?.color;
    if (clocks && side) clocks[side] = Math.max(0, clocks[side] - (spent ?? stopwatch.read()));
    return clocks;
  }

  update() {
    const { front, live, view, cursor, stopwatch } = this.session;
    api.connection.isNeeded = live !== null;
    stopwatch.run(this.ticking !== null && !view.paused && !api.connection.fault);
    this.session.load(cursor);
    const isRuled = !live || this.#ruled?.step === front;
    this.teller.follow(isRuled ? null : front, (_, signal) =>
      api.patiently(() => this.tell([], signal), signal),
    );
    const { position } = front;
    const isDue = position && (position.automatic || live?.engine.includes(position.turn));
    const isOpen = front.children.length === 0 && !this.session.endingAt(front);
    this.mover.follow(isRuled && isDue && isOpen && !view.paused ? front : null, (step, signal) =>
      position?.automatic ? this.#place(step, signal) : this.#think(step, signal),
    );
  }

  /** Tells the referee if the running clock shows no time. Only its ruling ends the game. */
  async watchFlag() {
    const { ticking, session } = this;
    if (!ticking || this.#isFlagTold || !session.stopwatch.isRunning) return;
    if (session.stopwatch.read() <= (this.#clocksAt(session.front)?.[ticking] ?? Infinity)) return;
    this.#isFlagTold = true;
    // If it gets no answer, the next look at the clock tells it again.
    await this.tell(["flag"]).catch(() => {});
    this.#isFlagTold = false;
  }

  /**
   * Tells the referee of `events`, after any move that it has not yet ruled on.
   * @param {GameEvent[]} events
   */
  async tell(events, signal = this.signal) {
    const { session } = this;
    const { front: tip, live } = session;
    const { ply, spent } = tip.facts;
    const before = spent !== undefined && tip.parent ? tip.parent : tip;
    const turn = {
      clock: live?.clock,
      left: this.#clocksAt(before),
      spent: spent ?? session.stopwatch.read(),
      events: before !== tip && ply ? [{ move: ply.uci }, ...events] : events,
    };
    const ruling = await api.referee(session.lineTo(before), turn, signal);
    if (!session.live || session.front !== tip) return;
    const step = ruling.played.length > 0 ? tip : before;
    if (step !== tip) tip.remove();
    if (ruling.clocks && (before !== tip || ruling.ending)) step.facts.clocks = ruling.clocks;
    delete step.facts.spent;
    step.position ??= ruling.position;
    this.#ruled = ruling.ending ? null : { step, ticking: ruling.ticking };
    if (ruling.ending) return session.end(ruling.ending);
    if (before !== tip) session.save();
    session.changed();
  }

  /**
   * Offers the engine a draw, and tells whether it took it.
   * @param {Color} engine
   * @param {Color} person
   */
  async offerDraw(engine, person) {
    const { session } = this;
    const step = session.front;
    const { score } = await api.search(session.lineTo(step), { time: HINT_MS }, this.signal);
    const share = engine === "white" ? score.share : 1 - score.share;
    const isLate = (step.facts.ply?.number ?? 0) >= DRAW.fromMove;
    if (share > (isLate ? DRAW.level : DRAW.worse)) return false;
    await this.tell([{ offerDraw: person }, { acceptDraw: engine }]);
    return true;
  }

  hint() {
    const { session } = this;
    this.adviser.stop();
    this.adviser.follow(session.cursor, async (step, signal) => {
      const { best } = await api.search(session.lineTo(step), { time: HINT_MS }, signal);
      if (session.cursor !== step) return;
      [session.hint, session.notice] = [best, ""];
      session.changed();
    });
  }

  /**
   * @param {Step} step
   * @returns {Clocks | undefined}
   */
  #clocksAt(step) {
    const time = this.session.info.terms?.clock?.time;
    const known = step.path().findLast(({ facts }) => facts.clocks)?.facts.clocks;
    return time === undefined ? undefined : { white: time, black: time, ...known };
  }

  /**
   * Shows the ply that nobody chooses.
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #place(step, signal) {
    const { position } = step;
    const option = position && (await automaticPly(this.session.lineTo(step), position, signal));
    if (option) this.session.play(option, position.automatic ?? undefined, step);
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #think(step, signal) {
    const { session } = this;
    const clock = () => {
      const time = this.ticking ? this.clocks()?.[this.ticking] : undefined;
      return session.live?.clock && time !== undefined
        ? { ...session.live.clock, time }
        : undefined;
    };
    const pause = sleep(Math.min(PAUSE_MS, (clock()?.time ?? Infinity) / 200));
    const limits = () => ({ level: session.live?.level, clock: clock() });
    const ask = () => api.search(session.lineTo(step), limits(), signal);
    const { best } = await api.patiently(ask, signal);
    await pause;
    signal.throwIfAborted();
    if (best) session.playPly(best, "engine", step);
  }
}
