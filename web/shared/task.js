/** Work in the background that is wanted only while some value stays the same. */
export class Task {
  /** @type {unknown} */
  #key = null;
  #control = new AbortController();

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.onError = onError;
  }

  /**
   * If `key` is new, stops the work for the old one, and starts `work` unless `key` is null.
   * @template T
   * @param {T | null} key
   * @param {(key: T, signal: AbortSignal) => Promise<unknown>} work
   */
  follow(key, work) {
    if (key === this.#key) return;
    this.stop();
    const { signal } = (this.#control = new AbortController());
    this.#key = key;
    if (key !== null) work(key, signal).catch((error) => signal.aborted || this.onError(error));
  }

  stop() {
    this.#control.abort();
    this.#key = null;
  }
}
