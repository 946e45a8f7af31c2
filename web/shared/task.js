/** Work in the background that is wanted only while some value stays the same. */
export class Task {
  /** @type {unknown} */
  #key = null;
  #control = new AbortController();

  /**
   * @param {(error: unknown) => void} onError
   * @param {AbortSignal} [end] stops it for good
   */
  constructor(onError, end) {
    this.onError = onError;
    this.end = end;
    end?.addEventListener("abort", () => this.stop());
  }

  /**
   * If `key` is new, stops the work for the old one, and starts `work` unless `key` is null.
   * @template T
   * @param {T | null} key
   * @param {(key: T, signal: AbortSignal) => Promise<unknown>} work
   */
  follow(key, work) {
    if (key === this.#key || this.end?.aborted) return;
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
