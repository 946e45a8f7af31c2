// One worker, as the page sees it.

/** @import { Question, Reply } from "../worker.js" */

import { Interrupted, reportFault } from "./connection.js";
import { address } from "./links.js";

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
  });
}

export class EngineWorker {
  #worker = new Worker(address("worker.js"), { type: "module" });
  #end = new AbortController();

  constructor() {
    this.#worker.onerror = () => this.#break("its script has not arrived");
  }

  get isBroken() {
    return this.#end.signal.aborted;
  }

  /**
   * The values of the answer. Throws the cause of a refusal, or `Interrupted`.
   * @param {Question} question
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<any>}
   */
  async *ask(question, signal) {
    const { port1: ours, port2: theirs } = new MessageChannel();
    /** @type {ReadableStreamDefaultReader<Reply>} */
    const replies = new ReadableStream({
      start: (queue) => void (ours.onmessage = ({ data }) => queue.enqueue(data)),
    }).getReader();
    const either = AbortSignal.any([signal, this.#end.signal]);
    this.#worker.postMessage(question, [theirs]);
    try {
      for (;;) {
        const { value: reply = {} } = await unlessAborted(replies.read(), either);
        if (reply.json) yield JSON.parse(reply.json);
        else if (reply.refusal) throw new Error(reply.refusal);
        else if (reply.failure) throw this.#break(reply.failure);
        else return;
      }
    } finally {
      ours.close();
    }
  }

  /** Gives up this worker. Its questions are asked again, of another. */
  #break(/** @type {string} */ cause) {
    const error = new Interrupted(`The engine cannot run: ${cause}.`);
    this.#worker.terminate();
    this.#end.abort(error);
    reportFault(error.message);
    return error;
  }
}
