// A game's socket, which connects again whenever it is lost.

/** @import { Board, Notice, Status } from "./types.js" */

import { ROOT, Refusal, call } from "./calls.js";

/** @typedef {Status & Partial<Board>} State */
/** @typedef {State | Notice} Incoming */

/** The server sends a pulse every two seconds. */
const SILENCE_MS = 5000;
const CONNECT_MS = 16_000;
const RETRY_MS = 500;
const LONGEST_RETRY_MS = 2000;

/**
 * @typedef {object} Handlers
 * @property {(message: Incoming) => void} onMessage
 * @property {() => void} onLoss of the connection, which is tried again
 * @property {(refusal: Refusal) => void} onGone there is no such game
 */

export class GameSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;

  /**
   * @param {string} id
   * @param {Handlers} handlers
   */
  constructor(id, handlers) {
    this.id = id;
    this.handlers = handlers;
    this.connect();
    window.addEventListener("online", () => this.connect());
    // A page that is kept for the back button must not pass for a player who is there.
    window.addEventListener("pagehide", () => this.#close());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
  }

  /** Also after a change of session, since a socket keeps the one that it began with. */
  connect() {
    this.#close();
    const origin = location.origin.replace(/^http/, "ws");
    this.#socket = new WebSocket(`${origin}${ROOT}/games/${this.id}/socket`);
    this.#socket.onclose = () => this.#recover();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#after(SILENCE_MS, () => this.#recover());
      this.handlers.onMessage(JSON.parse(data));
    };
    this.#after(CONNECT_MS, () => this.#recover());
  }

  /** Says whether `message` could be sent. @param {object} message */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(message));
    return isOpen;
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  async #recover() {
    this.#close();
    this.handlers.onLoss();
    // Players do not all come back to a restarted server in the same instant.
    const wait = Math.min(RETRY_MS * ++this.#failures, LONGEST_RETRY_MS) * (1 - Math.random() / 2);
    this.#after(wait, () => this.connect());
    // A page is not told why a socket was refused.
    const error = await call(`games/${this.id}`).then(
      () => null,
      (error) => error,
    );
    if (!(error instanceof Refusal && error.status === 404)) return;
    this.#close();
    this.handlers.onGone(error);
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
