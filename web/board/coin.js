// The coin of a set-up, tossed in view. It shows a result that the referee has already given.

/** @import { Ply } from "../base/types.js" */

import { html, sleep } from "../base/dom.js";

/** The flight, and a moment to read the face. */
const TOSS_MS = 1700;

/**
 * Resolves when the coin has been seen, and is gone.
 * @param {HTMLElement} board
 * @param {Ply} result
 * @param {Ply[]} faces all that could have come
 * @param {AbortSignal} [signal] takes the coin away at once
 */
export async function tossCoin(board, result, faces, signal) {
  const sides = [result, ...faces.filter(({ uci }) => uci !== result.uci)];
  const texts = sides.map(({ san }) => html("span", {}, san.replace("@", "")));
  const coin = board.appendChild(html("div", { class: "coin", "aria-hidden": true }, ...texts));
  signal?.addEventListener("abort", () => coin.remove());
  await sleep(TOSS_MS);
  coin.remove();
}
