// The buttons and keys that step through a game, and flip its board.

/** @import { Step } from "./tree.js" */

import { button, part, setEnabled } from "../base/dom.js";
import { drawIcon } from "./icons.js";
import { attachKeys } from "./keys.js";

/**
 * @typedef {object} StepButton
 * @property {string} label
 * @property {string} sign of its key
 * @property {string[]} keys
 * @property {(from: Step) => Step | null} [to] where it leads, if anywhere. The flip has none.
 */

/** @type {Record<string, StepButton>} by the id of the button, which is also its icon */
const WAYS = {
  flip: { label: "Flip the board", sign: "f", keys: ["f"] },
  first: {
    label: "First position",
    sign: "↑",
    keys: ["ArrowUp", "Home"],
    to: (from) => from.parent && from.path()[0],
  },
  back: { label: "Previous move", sign: "←", keys: ["ArrowLeft"], to: (from) => from.parent },
  forward: { label: "Next move", sign: "→", keys: ["ArrowRight"], to: (from) => from.children[0] },
  last: {
    label: "Last move",
    sign: "↓",
    keys: ["ArrowDown", "End"],
    to: (from) => from.next && from.last(),
  },
};

/** @param {{cursor: () => Step, go: (step: Step | null) => void, flip: () => void}} game */
export function attachSteps({ cursor, go, flip }) {
  for (const [id, { label, sign, keys, to }] of Object.entries(WAYS)) {
    const action = to ? () => go(to(cursor())) : flip;
    const attributes = { id, "aria-label": label, title: `${label} (${sign})` };
    part("steps").append(button(attributes, action, drawIcon(id)));
    attachKeys(keys, action);
  }
}

/** Switches off the buttons that lead nowhere from `cursor`. @param {Step} cursor */
export function showSteps(cursor) {
  for (const [id, { to }] of Object.entries(WAYS)) if (to) setEnabled(part(id), to(cursor));
}
