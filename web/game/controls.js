// The buttons, the keys and the field for typing a move.

/** @import { Session } from "./session.js" */

import * as api from "../shared/api.js";
import { find, part } from "../shared/dom.js";

/** @type {Record<string, string>} the button that each key presses */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "first",
  Home: "first",
  ArrowDown: "last",
  End: "last",
  f: "flip",
  h: "hint",
  l: "analyse",
  z: "undo",
};

/** @type {(session: Session, name: keyof Session["view"]) => void} */
function toggle(session, name) {
  session.view[name] = !session.view[name];
  session.changed();
}

/** @param {Session} session */
function takeBack(session) {
  const count = session.retractable?.all().length ?? 0;
  if (session.live || count <= 2 || confirm(`Delete ${count} moves?`)) session.takeBack();
}

/** @type {Record<string, (session: Session) => void>} by the button's id */
const ACTIONS = {
  first: (session) => session.go(session.root),
  back: (session) => session.go(session.cursor.parent),
  forward: (session) => session.go(session.cursor.children[0]),
  last: (session) => session.go(session.cursor.last()),
  flip: (session) => toggle(session, "flipped"),
  analyse: (session) => toggle(session, "analysing"),
  pause: (session) => toggle(session, "paused"),
  undo: takeBack,
  promote: (session) => session.promote(),
  resign: (session) => session.resign(),
};

/** Whether `event` is for the page as a whole, and not for a dialog or a field with text in it. */
export function isForPage(/** @type {Event} */ { target }) {
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  return !isTyping && !document.querySelector("dialog[open]");
}

/** @param {() => Session} current */
export function attachControls(current) {
  for (const [id, action] of Object.entries(ACTIONS)) {
    part(id).addEventListener("click", () => action(current()));
  }
  const field = find("typed", HTMLInputElement);
  document.addEventListener("keydown", (event) => {
    const steps = event.target === field && !field.value && event.key.startsWith("Arrow");
    if (event.ctrlKey || event.metaKey || event.altKey || !(steps || isForPage(event))) return;
    const id = KEYS[event.key];
    if (id in ACTIONS) ACTIONS[id](current());
    else if (id) part(id).click();
    else if (event.key === "/") field.focus();
    else return;
    event.preventDefault();
  });
  part("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) playTyped(current(), field).catch((error) => current().complain(error));
  });
}

/**
 * @param {Session} session
 * @param {HTMLInputElement} field
 */
async function playTyped(session, field) {
  const [step, text] = [session.cursor, field.value];
  field.select();
  await session.load(step);
  if (!session.mayMove) throw new Error("It is not your turn in this position.");
  const ply = await api.move(session.lineTo(step), text);
  if (session.cursor !== step || !session.mayMove) return;
  if (field.value === text) field.value = "";
  session.playPly(ply, "human");
}
