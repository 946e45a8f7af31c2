// Writing on the move shown: its marks and its comments.

/** @import { Mark } from "../shared/marks.js" */
/** @import { Step } from "../shared/tree.js" */
/** @import { Session } from "./session.js" */

import { button, find, html, part, setEnabled } from "../base/dom.js";
import { MOVE_MARKS, POSITION_MARKS, withWords, wordsOf } from "../shared/marks.js";
import { numbered } from "../shared/moves.js";

const FIELDS = /** @type {const} */ (["preface", "comment"]);

export class Notes {
  isOpen = false;
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {Step | undefined} */
  #step;
  /** What each field last put at the end of its comment. */
  #typed = { preface: "", comment: "" };

  /** @param {() => Session} current */
  constructor(current) {
    this.current = current;
    for (const group of [MOVE_MARKS, POSITION_MARKS]) {
      const buttons = group.map(({ nag, sign, name, kind }) => {
        const attributes = { class: kind, title: name, "aria-label": name };
        const element = button(attributes, () => this.#toggle(nag, group), sign);
        this.#buttons.set(nag, element);
        return element;
      });
      part("marks").append(html("div", { class: "buttons" }, ...buttons));
    }
    for (const name of FIELDS) {
      const field = find(name, HTMLTextAreaElement);
      field.addEventListener("input", () => {
        const step = this.#step;
        // A command that is still in the field must not be kept twice.
        const [old, typed] = [step?.facts[name] ?? "", this.#typed[name]];
        const rest = typed && old.endsWith(typed) ? old.slice(0, -typed.length) : old;
        const text = withWords(rest, field.value) || undefined;
        this.#typed[name] = field.value.trim();
        if (step) current().annotate(step, { [name]: text });
      });
      field.addEventListener("keydown", ({ key }) => key === "Escape" && part("write").focus());
    }
  }

  /** @param {boolean} isAllowed */
  show(isAllowed) {
    const { cursor } = this.current();
    const { ply, nags = [], preface } = cursor.facts;
    part("notes").hidden = !(this.isOpen && isAllowed);
    part("write").setAttribute("aria-pressed", String(this.isOpen));
    for (const [nag, element] of this.#buttons) {
      element.setAttribute("aria-pressed", String(nags.includes(nag)));
      setEnabled(element, ply);
    }
    for (const name of FIELDS) {
      const field = find(name, HTMLTextAreaElement);
      const isTyping = field === document.activeElement && cursor === this.#step;
      if (!isTyping) [field.value, this.#typed[name]] = [wordsOf(cursor.facts[name]), ""];
    }
    const move = ply && numbered(ply, true);
    const startsVariation = cursor.parent?.branches.includes(cursor);
    find("comment", HTMLTextAreaElement).placeholder = `Comment on ${move ?? "the start"}`;
    find("preface", HTMLTextAreaElement).placeholder = `Comment before ${move}`;
    if (cursor !== this.#step) part("preface").hidden = !(startsVariation || preface);
    this.#step = cursor;
  }

  /**
   * @param {number} nag
   * @param {Mark[]} group whose other marks give way
   */
  #toggle(nag, group) {
    const session = this.current();
    const old = session.cursor.facts.nags ?? [];
    const others = old.filter((other) => !group.some((mark) => mark.nag === other));
    const nags = old.includes(nag) ? others : [...others, nag].sort((one, other) => one - other);
    session.annotate(session.cursor, { nags });
  }
}
