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
export function rememberView({ slot, view, spent, root, cursor }) {
  const [id, steps] = [slot.id, root.all()];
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

/** The game that the address names, as this tab last showed it. */
export function recall() {
  const session = Session.restore(new Slot(location.hash.slice(1)));
  if (!session) return null;
  const [state, steps] = [JSON.parse(sessionStorage.getItem(KEY) ?? "{}"), session.root.all()];
  if (state.version === VERSION && state.id === session.slot.id && state.size === steps.length) {
    Object.assign(session, { view: state.view, spent: state.spent, cursor: steps[state.at] });
  }
  return session;
}
