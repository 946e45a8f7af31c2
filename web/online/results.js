// Correspondence games that ended while their player was away. The lobby lists one until it is opened.

/** @import { Color } from "../base/types.js" */
/** @import { Lobby, Summary } from "./types.js" */

import { StoredItem } from "../shared/storage.js";
import { Refusal, call } from "./calls.js";

/** The visitor's side in each such game whose end they have not seen, by its id. */
const followed = new StoredItem("followed", 1, { sides: /** @type {Record<string, Color>} */ ({}) });
/** @type {Map<string, Summary>} those that are known to be over */
const ended = new Map();

/**
 * Notes a game that the visitor is shown.
 * @param {Summary} game
 * @param {Color | null} side
 */
export function follow({ id, terms, ending, isOpen }, side) {
  if (ending) return forget(id);
  const { sides } = followed.load();
  if (side && !isOpen && "days" in terms.pace && !sides[id]) followed.save({ sides: { ...sides, [id]: side } });
}

/** @param {string} id */
function forget(id) {
  const { [id]: side, ...sides } = followed.load().sides;
  if (side) followed.save({ sides });
}

/**
 * @param {Lobby["own"]} own the visitor's unfinished games
 * @returns {Promise<(Summary & {side: Color})[]>}
 */
export async function unseenResults(own) {
  for (const game of own) follow(game, game.side);
  const gone = Object.entries(followed.load().sides).filter(([id]) => !own.some((it) => it.id === id));
  for (const [id] of gone.filter(([id]) => !ended.has(id))) {
    /** @type {Summary | null} */
    const game = await call(`games/${id}`).catch((error) => {
      if (error instanceof Refusal && error.status === 404) return null;
      throw error;
    });
    // One that goes on is no longer this visitor's.
    if (game?.ending) ended.set(id, game);
    else forget(id);
  }
  return gone.flatMap(([id, side]) => {
    const game = ended.get(id);
    return game ? [{ ...game, side }] : [];
  });
}
