// A session as PGN and as a link, and back.

/** @import { Annotated } from "../base/types.js" */
/** @import { Link } from "../shared/links.js" */
/** @import { Facts } from "../shared/tree.js" */

import { capitalised } from "../base/dom.js";
import * as api from "../shared/api.js";
import { linkTo } from "../shared/links.js";
import { Step } from "../shared/tree.js";
import { Session } from "./session.js";

/** @param {Annotated} game */
export function sessionOf({ game, title, fen, tags, steps, ending, notes }) {
  /** @type {Step[]} */
  const made = [];
  for (const { parent, ...facts } of steps) {
    made.push(
      parent === null ? new Step(null, facts) : made[parent].add(facts, !made[parent].next),
    );
  }
  if (ending) made[0].last().facts.isEnd = true;
  const session = new Session({ start: { game, title, fen }, terms: null, tags, ending }, made[0]);
  session.notice = capitalised(notes.join("; "));
  return session;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function pgnOf(session, signal) {
  const { root, sheet } = session;
  /** @type {object[]} */
  const steps = [];
  /** @type {(parent: number | null, facts: Facts) => number} */
  const write = (parent, { ply, preface, comment, nags }) =>
    steps.push({ parent, ply: ply?.uci, preface, comment, nags }) - 1;
  /** @type {[Step, number | null][]} */
  const waiting = [[root, null]];
  for (const [step, parent] of waiting) {
    let index = write(parent, step.facts);
    // PGN has no place for what was tried after the last move, but in a variation that repeats it.
    const isBeyond = parent !== null && !step.next && step.branches.length > 0;
    if (isBeyond) index = write(parent, { ply: step.facts.ply });
    for (const child of step.children) waiting.push([child, index]);
  }
  const details = { steps, tags: sheet.tags, result: sheet.ending?.result };
  return api.pgn(session.lineTo(root), details, signal);
}

/**
 * A link to the whole game, at the move shown. A bare line of moves needs no PGN.
 * @param {Session} session
 * @param {string} pgn
 */
export function linkToGame(session, pgn) {
  const { root, cursor, sheet, view } = session;
  const isBare = root.all().every(({ branches, facts: { comment, preface, nags } }) => {
    return branches.length === 0 && !comment && !preface && !nags?.length;
  });
  const isAnonymous = sheet.tags.every(([name]) => name === "Date") && !sheet.ending;
  const content = isBare && isAnonymous ? session.lineTo(root.last()) : { pgn: pgn.trim() };
  const shown = cursor.path().filter((step) => step.isMain()).length - 1;
  const at = cursor === root.last() ? undefined : shown;
  return linkTo({ game: sheet.start.game, ...content, at, flipped: view.flipped });
}

/** @param {Link} link */
export async function followLink({ game = "chess", fen, moves = [], pgn, at, flipped = false }) {
  const text = pgn ?? (await api.pgn({ game, fen, moves }, {}));
  const session = sessionOf(await api.tree(new Blob([text]), 0, game));
  if (!pgn) session.sheet.tags = [];
  session.cursor = session.root.line()[at ?? Infinity] ?? session.cursor;
  session.view.flipped = flipped;
  return session;
}
