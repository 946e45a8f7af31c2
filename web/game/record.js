// A session as PGN and as a link, and back.

/** @import { PgnStep, Read } from "../base/types.js" */
/** @import { Link } from "../shared/links.js" */

import { capitalised } from "../base/dom.js";
import * as api from "../shared/api.js";
import { linkTo } from "../shared/links.js";
import { markOf } from "../shared/marks.js";
import { endingText, numbered } from "../shared/moves.js";
import { Step } from "../shared/tree.js";
import { Session } from "./session.js";
import { withoutTermination } from "./store.js";

/** @param {Read} game */
export function sessionOf({ game, title, fen, tags, steps, outcome: ending, notes }) {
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
  const { root, info } = session;
  /** @type {PgnStep<string>[]} */
  const steps = [];
  /** @type {[Step, number | null][]} */
  const waiting = [[root, null]];
  for (const [step, parent] of waiting) {
    const { ply, preface, nags } = step.facts;
    const written = { parent, ply: ply?.uci, preface, comment: commentOn(step, session), nags };
    steps.push(written);
    // PGN has no place for what was tried after the last move, but in a variation that repeats it.
    // With no move to repeat, only a comment is left.
    const isBeyond = !step.next && step.branches.length > 0;
    if (isBeyond && !ply) {
      written.comment = [written.comment, ...step.branches.map(asText)].join(" ").trim();
      continue;
    }
    if (isBeyond) steps.push({ parent, ply: ply?.uci });
    for (const child of step.children) waiting.push([child, steps.length - 1]);
  }
  // The result is that of the main line, which may not be the line that ended the game.
  const result = root.last().facts.isEnd ? info.ending?.result : undefined;
  return api.pgn(session.lineTo(root), { steps, tags: tagsOf(session), result }, signal);
}

/** @param {Session} session */
function tagsOf({ root, info: { tags, terms, ending } }) {
  if (!ending) return tags;
  if (!root.last().facts.isEnd) return withoutTermination(tags);
  const termination = /\btime/.test(ending.reason) ? "time forfeit" : "normal";
  return terms ? [...tags, ["Termination", termination]] : tags;
}

/**
 * With the mover's clock, and with how the game ended if the tags do not say it all.
 * @param {Step} step
 * @param {Session} session
 */
function commentOn(step, { root, info: { terms, ending } }) {
  const { ply, clocks, comment, isEnd } = step.facts;
  const clock = ply?.from && clocks && `[%clk ${clockText(clocks[ply.color])}]`;
  const end = isEnd && ending && (step === root.last() ? terms && ending.reason : endingText(ending));
  return [clock, comment, end].filter(Boolean).join(" ");
}

/** @param {number} time in milliseconds */
function clockText(time) {
  const [hours, ...rest] = [3_600_000, 60_000, 1000].map((unit) => Math.floor(time / unit));
  return [hours, ...rest.map((count) => String(count % 60).padStart(2, "0"))].join(":");
}

/** A variation and all in it, in brackets. @type {(first: Step) => string} */
function asText(first) {
  const words = first.line().flatMap((step) => {
    const { ply, preface, nags = [], comment } = step.facts;
    const move = ply && numbered(ply, step === first).replace("…", "...");
    const others = step === first ? [] : (step.parent?.branches ?? []);
    return [preface, move, ...nags.map((nag) => markOf(nag).sign), comment, ...others.map(asText)];
  });
  return `(${words.filter(Boolean).join(" ")})`;
}

/**
 * A link to the whole game, at the move shown. A bare line of moves needs no PGN.
 * @param {Session} session
 * @param {string} pgn
 */
export function linkToGame(session, pgn) {
  const { root, cursor, info, view } = session;
  const isBare = root.all().every(({ branches, facts: { comment, preface, nags } }) => {
    return branches.length === 0 && !comment && !preface && !nags?.length;
  });
  const isAnonymous = info.tags.every(([name]) => name === "Date") && !info.ending;
  const content = isBare && isAnonymous ? session.lineTo(root.last()) : { pgn: pgn.trim() };
  const shown = cursor.path().filter((step) => step.isMain()).length - 1;
  const at = cursor === root.last() ? undefined : shown;
  return linkTo({ game: info.start.game, ...content, at, flipped: view.flipped });
}

/** @param {Link} link */
export async function followLink({ game = "chess", fen, moves = [], pgn, at, flipped = false }) {
  const text = pgn ?? (await api.pgn({ game, fen, moves }, {}));
  const session = sessionOf(await api.read(new Blob([text]), 0, game));
  if (!pgn) session.info.tags = [];
  session.cursor = session.root.line()[at ?? Infinity] ?? session.cursor;
  session.view.flipped = flipped;
  return session;
}
