// Carries a position over to a game that has other pieces, or another board.

/** @import { Arrangement, CheckedDraft } from "../base/types.js" */

import { COLORS } from "../base/color.js";
import { pointOf, squareAt } from "../board/geometry.js";

/** @param {Arrangement} arrangement */
const keyOf = ({ men, turn, castling, hands }) =>
  JSON.stringify([Object.entries(men).sort(), turn, castling, hands]);

/** @type {(one: Arrangement, other: Arrangement) => boolean} */
export const isSame = (one, other) => keyOf(one) === keyOf(other);

/**
 * Each piece becomes the one of its name, or else of its letter. Those with neither, or with no
 * square, are left out.
 * @param {Arrangement} arrangement
 * @param {CheckedDraft} from any answer about its game
 * @param {CheckedDraft} to the start of the other game
 */
export function transfer(arrangement, from, to) {
  const roles = Object.keys(to.letters);
  const heirOf = (/** @type {string} */ old) =>
    roles.find((name) => name === old) ??
    roles.find((name) => to.letters[name] === from.letters[old]);
  const men = Object.entries(arrangement.men).flatMap(([square, { color, jumps, ...old }]) => {
    const role = heirOf(old.role);
    const { was } = to.pieces.find((it) => it.role === role && it.was?.role === old.was) ?? {};
    const man = { color, role, jumps, was: was?.role };
    return role && squareAt(pointOf(square, to), to) ? [[square, man]] : [];
  });
  let lost = Object.keys(arrangement.men).length - men.length;
  const { checks, hands } = structuredClone(to.arrangement);
  for (const color of arrangement.hands ? COLORS : []) {
    if (hands) hands[color] = {};
    for (const [old, count] of Object.entries(arrangement.hands?.[color] ?? {})) {
      const role = heirOf(old);
      if (hands && role) hands[color][role] = count;
      else lost += count;
    }
  }
  const isSameBoard = from.files === to.files && from.ranks === to.ranks;
  const enPassant = isSameBoard ? arrangement.enPassant : null;
  const moved = { ...arrangement, men: Object.fromEntries(men), checks, hands, enPassant };
  return { arrangement: moved, lost };
}
