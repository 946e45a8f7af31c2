// What a reload keeps of a tab: its game, in the address, and its view of that game. The
// time of a turn is kept for all tabs.

import { StoredItem } from "../shared/storage.js";
import { Session } from "./session.js";
import { Slot } from "./store.js";

const NOTHING = { id: "", view: {}, spent: 0, size: 0, at: -1 };
const storage = new StoredItem("tab", 1, NOTHING, "sessionStorage");
/** Two tabs that differ by less agree on the time. */
const SLACK_MS = 1000;

/** @param {Session} session */
export function showAddress({ slot }) {
  if (slot.known && location.hash !== `#${slot.id}`) history.replaceState(null, "", `#${slot.id}`);
}

/** @param {Session} session */
export function rememberTurn({ slot, live, root, stopwatch }) {
  if (!slot.isCurrent) return;
  if (live?.clock) slot.turn.save({ plies: root.line().length - 1, spent: stopwatch.read() });
  else slot.turn.remove();
}

/** The time of this turn, as the last tab to look knew it. @param {Session} session */
function storedTurn({ slot, root }) {
  const { plies, spent } = slot.turn.load();
  return plies === root.line().length - 1 ? spent : 0;
}

/** When another tab has stored its time. A hidden tab does so seldom, so the higher time holds. */
export function compareTurn(/** @type {Session} */ session) {
  const { stopwatch, slot } = session;
  if (!stopwatch.isRunning || !slot.isCurrent) return;
  const lag = storedTurn(session) - stopwatch.read();
  if (lag > SLACK_MS) stopwatch.add(lag);
  else if (lag < -SLACK_MS) rememberTurn(session);
}

/** @param {Session} session */
export function rememberView(session) {
  const { slot, view, stopwatch, root, cursor } = session;
  rememberTurn(session);
  const [id, steps, spent] = [slot.id, root.all(), stopwatch.read()];
  storage.save({ id, view, spent, size: steps.length, at: steps.indexOf(cursor) });
}

/** A stored game, as this tab last showed it. By default it is the one that the address names. */
export function reopen(slot = new Slot(location.hash.slice(1))) {
  const session = Session.restore(slot);
  if (!session) return null;
  const [{ id, view, spent, size, at }, steps] = [storage.load(), session.root.all()];
  const isOwn = id === slot.id && size === steps.length;
  if (isOwn) {
    Object.assign(session.view, view);
    session.cursor = steps[at] ?? session.cursor;
  }
  session.stopwatch.reset(Math.max(isOwn ? spent : 0, storedTurn(session)));
  return session;
}
