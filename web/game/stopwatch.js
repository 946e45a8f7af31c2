/** Measures a turn. What the time means for the game is for the referee to say. */
export class Stopwatch {
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #confirmed = 0;

  /** In whole milliseconds. */
  read() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  get isRunning() {
    return this.#since !== null;
  }

  /** @param {boolean} isOn */
  run(isOn) {
    if (isOn === this.isRunning) return;
    [this.#banked, this.#since] = [this.read(), isOn ? performance.now() : null];
  }

  /** Stops it, and sets it. */
  reset(time = 0) {
    [this.#banked, this.#confirmed, this.#since] = [time, time, null];
  }

  /** Adds time that was fairly spent elsewhere. @param {number} time */
  add(time) {
    this.#banked += time;
    this.#confirmed += time;
  }

  /** The time so far was fairly spent. */
  confirm() {
    this.#confirmed = this.read();
  }

  /** Gives back the time since that was last so. */
  refund() {
    this.reset(this.#confirmed);
  }
}
