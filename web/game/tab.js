// What a reload keeps of a tab: its game, in the address, and its view of that game.

import { Memory } from "../shared/memory.js";
import { Session } from "./session.js";
import { Slot } from "./store.js";

const NOTHING = { id: "", view: {}, spent: 0, size: 0, at: -1 };
const memory = new Memory("tab", 1, NOTHING, "sessionStorage");

/** @param {Session} session */
export function showAddress({ slot }) {
  if (slot.known && location.hash !== `#${slot.id}`) history.replaceState(null, "", `#${slot.id}`);
}

/** @param {Session} session */
export function rememberView({ slot, view, stopwatch, root, cursor }) {
  const [id, steps, spent] = [slot.id, root.all(), stopwatch.read()];
  memory.remember({ id, view, spent, size: steps.length, at: steps.indexOf(cursor) });
}

/** A stored game, as this tab last showed it. By default it is the one that the address names. */
export function reopen(slot = new Slot(location.hash.slice(1))) {
  const session = Session.restore(slot);
  if (!session) return null;
  const [{ id, view, spent, size, at }, steps] = [memory.recall(), session.root.all()];
  if (id === slot.id && size === steps.length) {
    Object.assign(session.view, view);
    session.cursor = steps[at] ?? session.cursor;
    session.stopwatch.reset(spent);
  }
  return session;
}
