// Carries a position over to a game that has other pieces, or another board.

/** @import { Arrangement, CheckedDraft } from "../base/types.js" */

import { pointOf, squareAt } from "../board/geometry.js";

/** @param {Arrangement} arrangement */
const keyOf = ({ men, turn, castling }) =>
  JSON.stringify([Object.entries(men).sort(), turn, castling]);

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
  const men = Object.entries(arrangement.men).flatMap(([square, man]) => {
    const role =
      roles.find((name) => name === man.role) ??
      roles.find((name) => to.letters[name] === from.letters[man.role]);
    return role && squareAt(pointOf(square, to), to) ? [[square, { ...man, role }]] : [];
  });
  const { checks } = to.arrangement;
  const isSameBoard = from.files === to.files && from.ranks === to.ranks;
  const enPassant = isSameBoard ? arrangement.enPassant : null;
  return {
    arrangement: { ...arrangement, men: Object.fromEntries(men), checks, enPassant },
    lost: Object.keys(arrangement.men).length - men.length,
  };
}
