// The ply that nobody chooses: the referee gives it, and the board shows it coming.

/** @import { Line, Position } from "../base/types.js" */

import { part, sleep } from "../base/dom.js";
import { tossCoin } from "../board/coin.js";
import * as api from "./api.js";

/** Long enough for the eye to follow. */
export const PAUSE_MS = 450;

/**
 * Resolves with the move when it is time to play it.
 * @param {Line} line
 * @param {Position} position at its end
 * @param {AbortSignal} signal
 */
export async function automaticPly(line, { automatic, moves }, signal) {
  const ask = () => api.referee(line, { events: ["automatic"] }, signal);
  const [ply] = (await api.patiently(ask, signal)).played;
  const faces = moves.map((option) => option.ply);
  await (automatic === "coin" ? tossCoin(part("board"), ply, faces, signal) : sleep(PAUSE_MS));
  signal.throwIfAborted();
  return moves.find((option) => option.ply.uci === ply.uci);
}
