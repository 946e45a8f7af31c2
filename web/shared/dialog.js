// Dialogs: the frame that they share, a question, and work that is started from one.

/** @import { Child } from "../base/dom.js" */

import { button, html, messageOf, setText } from "../base/dom.js";
import { drawIcon } from "./icons.js";

export class Dialog {
  /** Stays in view, however far the body is scrolled. */
  error = html("p", { class: "error", role: "alert" });
  /** @type {AbortController | null} */
  #work = null;

  /**
   * @param {string} id
   * @param {string} title
   * @param {Child[]} parts
   */
  constructor(id, title, ...parts) {
    const close = button({ class: "plain", "aria-label": "Close" }, () => this.close());
    close.append(drawIcon("close"));
    const header = html("header", {}, html("h2", { id: `${id}-title` }, title), close);
    const attributes = { id, class: "sheet", "aria-labelledby": `${id}-title` };
    this.element = document.body.appendChild(
      html("dialog", attributes, header, this.error, ...parts),
    );
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target === this.element) this.close();
    });
    this.element.addEventListener("close", () => this.element.open || this.stop());
  }

  show() {
    setText(this.error, "");
    if (!this.element.open) this.element.showModal();
  }

  close() {
    this.stop();
    this.element.close();
  }

  /** Gives up the work under way. */
  stop() {
    this.#work?.abort();
    this.#work = null;
    this.element.removeAttribute("aria-busy");
  }

  /**
   * Does `work` unless some is under way, and shows its error. Closing the dialog stops it.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async attempt(work) {
    if (this.#work || !this.element.open) return;
    const { signal } = (this.#work = new AbortController());
    this.element.setAttribute("aria-busy", "true");
    setText(this.error, "");
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) setText(this.error, messageOf(error));
    }
    if (!signal.aborted) this.stop();
  }
}

/**
 * Asks a question, with a button for each answer and one to cancel.
 * @param {string} question
 * @param {string[]} answers
 * @param {{detail?: string, refusal?: string, signal?: AbortSignal}} more `signal` withdraws it
 * @returns {Promise<string | null>} the answer given
 */
export function ask(question, answers, { detail, refusal = "Cancel", signal } = {}) {
  const buttons = answers.map((answer) =>
    button({ class: "primary" }, () => dialog.close(answer), answer),
  );
  const dialog = html(
    "dialog",
    { class: "sheet question", role: "alertdialog", "aria-label": question },
    html("h2", {}, question),
    detail && html("p", { class: "quiet" }, detail),
    html(
      "footer",
      {},
      button({ autofocus: true }, () => dialog.close(), refusal),
      ...buttons,
    ),
  );
  document.body.appendChild(dialog).showModal();
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue || null);
    });
  });
}
