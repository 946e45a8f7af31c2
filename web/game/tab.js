// What a reload keeps of a tab: its game, in the address, and its view of that game.

import { Session } from "./session.js";
import { Slot } from "./store.js";

const KEY = "steeplechase.tab";
const VERSION = 1;

/** @param {Session} session */
export function showAddress({ slot }) {
  if (slot.known && location.hash !== `#${slot.id}`) history.replaceState(null, "", `#${slot.id}`);
}

/** @param {Session} session */
export function rememberView({ slot, view, stopwatch, root, cursor }) {
  const [id, steps, spent] = [slot.id, root.all(), stopwatch.read()];
  const state = {
    version: VERSION,
    id,
    view,
    spent,
    size: steps.length,
    at: steps.indexOf(cursor),
  };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    // The game itself is kept elsewhere.
  }
}

/** A stored game, as this tab last showed it. By default it is the one that the address names. */
export function reopen(slot = new Slot(location.hash.slice(1))) {
  const session = Session.restore(slot);
  if (!session) return null;
  const [state, steps] = [JSON.parse(sessionStorage.getItem(KEY) ?? "{}"), session.root.all()];
  if (state.version === VERSION && state.id === session.slot.id && state.size === steps.length) {
    Object.assign(session, { view: state.view, cursor: steps[state.at] });
    session.stopwatch.reset(state.spent);
  }
  return session;
}
