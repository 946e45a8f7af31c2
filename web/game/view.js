// What the board is given to draw.

/** @import { View } from "../board/board.js" */
/** @import { Step } from "../shared/tree.js" */
/** @import { OpenGame } from "./screen.js" */
/** @import { Session } from "./session.js" */

import { opponent } from "../base/color.js";
import { markOf, sketchesOf } from "../shared/marks.js";

/**
 * Until its position is known, a step leaves the pieces as they are.
 * @param {OpenGame} game
 * @returns {Partial<View>}
 */
export function viewOf({ session, analysis, retry }) {
  const { cursor, view, hint, live } = session;
  const { ply, nags = [], comment } = cursor.facts;
  const position = cursor.position ?? (cursor.men && { men: cursor.men });
  if (!position) return { flipped: view.flipped, player: null };
  const { arrows, labels } = analysis.advice;
  const mark = nags.map(markOf).find(({ kind }) => kind);
  if (hint) arrows.push({ ...hint, kind: "hint" });
  if (ply && mark) labels.push({ square: ply.to, text: mark.sign, kind: `mark ${mark.kind}` });
  return {
    position,
    flipped: view.flipped,
    player: playerOf(session),
    last: ply ?? null,
    lit: placed(cursor),
    arrows,
    labels,
    sketches: live ? null : sketchesOf(comment),
    ...retry?.view,
  };
}

/**
 * Against the engine a person keeps their pieces out of turn, for premoves.
 * @param {Session} session
 * @returns {View["player"]}
 */
function playerOf({ live, cursor, front, mayMove }) {
  const mayPremove = live?.engine.length === 1 && cursor === front && !cursor.position?.automatic;
  return mayPremove ? opponent(live.engine[0]) : mayMove ? "both" : null;
}

/** The squares that a set-up ply has filled, on both sides. */
function placed(/** @type {Step} */ { facts, parent, position, men }) {
  const [before, after] = [parent?.position?.men, position?.men ?? men ?? {}];
  if (facts.ply?.from !== null || !before) return [];
  return Object.keys(after).filter((square) => after[square]?.role !== before[square]?.role);
}
