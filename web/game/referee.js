// All that happens with no hand on the board: forced plies, the coin, the engine, the clock.

/** @import { Position } from "../shared/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Step } from "../shared/tree.js" */

import * as api from "../shared/api.js";
import { html, part } from "../shared/dom.js";
import { Task } from "../shared/task.js";

/** Long enough for the eye to follow. */
const PAUSE_MS = 450;
const TOSS_MS = 1000;
const TICK_MS = 100;

export class Referee {
  /**
   * @param {Session} session
   * @param {() => void} onTick
   */
  constructor(session, onTick) {
    this.session = session;
    this.mover = new Task((error) => session.complain(error));
    this.adviser = new Task((error) => session.complain(error));
    this.timer = setInterval(() => this.#tick() && onTick(), TICK_MS);
  }

  update() {
    const { front, live, view, cursor } = this.session;
    this.session.load(cursor);
    this.session.load(front);
    const { position } = front;
    const isDue = position && (position.automatic || live?.engine.includes(position.turn));
    const isOpen = front.children.length === 0 && !position?.ending;
    const isStopped = view.paused || (this.session.sheet.ending && front.isMain());
    this.mover.follow(isDue && isOpen && !isStopped ? front : null, (step, signal) =>
      this.#move(step, signal),
    );
  }

  stop() {
    this.mover.stop();
    this.adviser.stop();
    clearInterval(this.timer);
  }

  hint() {
    const { session } = this;
    this.adviser.stop();
    this.adviser.follow(session.cursor, async (step, signal) => {
      const { best } = await api.search(session.lineTo(step), { time: 400 }, signal);
      if (session.cursor !== step) return;
      [session.hint, session.notice] = [best, ""];
      session.changed();
    });
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #move(step, signal) {
    const { position } = step;
    const ply = await (position?.automatic ? chance(position, signal) : this.#think(step, signal));
    signal.throwIfAborted();
    if (ply) this.session.playPly(ply, position?.automatic ?? "engine", step);
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #think(step, signal) {
    const { live } = this.session;
    const time = step.position && this.session.clocks()?.[step.position.turn];
    const isTimed = this.session.ticking !== null && time !== undefined;
    const clock = isTimed && live?.clock ? { ...live.clock, time } : undefined;
    const pause = api.sleep(Math.min(PAUSE_MS, (clock?.time ?? Infinity) / 200));
    const { best } = await api.search(
      this.session.lineTo(step),
      { level: live?.level, clock },
      signal,
    );
    await pause;
    return best;
  }

  /** Ends the game if the running clock is out, and tells whether there is one. */
  #tick() {
    const { session } = this;
    session.runClock();
    const side = session.ticking;
    if (!side) return false;
    const timeout = session.front.position?.timeout;
    if (timeout && session.clocks()?.[side] === 0) session.end(timeout);
    return true;
  }
}

/**
 * The ply that nobody chooses. A coin is tossed in view, with a square on each face.
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function chance({ moves, automatic }, signal) {
  const { ply } = moves[Math.floor(Math.random() * moves.length)];
  if (automatic === "coin") {
    const others = moves.map((option) => option.ply).filter((other) => other !== ply);
    const faces = [ply, ...others].map(({ san }) => html("span", {}, san.replace("@", "")));
    const coin = html("div", { class: "coin", "aria-hidden": true }, ...faces);
    part("board").append(coin);
    signal.addEventListener("abort", () => coin.remove());
    await api.sleep(TOSS_MS + PAUSE_MS);
  }
  await api.sleep(PAUSE_MS);
  return ply;
}
