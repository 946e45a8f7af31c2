// The field in which a move is typed.

/** @import { Board } from "../board/board.js" */
/** @import { Line } from "../base/types.js" */

import * as api from "./api.js";
import { attachKeys } from "./keys.js";

/**
 * Hands the move to `board`, as if it had been made there. The key `/` goes to the field.
 * @param {HTMLInputElement} field in a form of its own
 * @param {Board} board
 * @param {{line: () => Line | Promise<Line>, onRefusal: (error: unknown) => void}} handlers
 *   `line` gives the game that is on the board
 */
export function attachTyping(field, board, { line, onRefusal }) {
  const play = async (/** @type {string} */ text) => {
    field.select();
    if (api.connection.fault) throw new Error("Typing needs the server, which is not answering.");
    const [game, position] = [await line(), board.open];
    if (!position) throw new Error("It is not your turn in this position.");
    const { choices } = await api.move(game, text);
    if (board.open !== position) return;
    if (field.value === text) field.value = "";
    const options = position.moves?.filter(({ ply }) => choices.some(({ uci }) => uci === ply.uci));
    if (options?.length) board.offer(options);
  };
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) play(field.value).catch(onRefusal);
  });
  attachKeys(["/"], () => field.focus());
}
