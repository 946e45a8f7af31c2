// The rules of every game, with chess.js's habits, and the engine.

import start, { games as namesIn } from "../core/core.js";
import { optional } from "./checks.js";
import { bytesAt } from "./files.js";

await start({ module_or_path: bytesAt(new URL("../core/core_bg.wasm", import.meta.url)) });

/**
 * The built-in games, or those that can be played in the text of a file of games.
 * @param {string} [variants]
 */
export const games = (variants) => namesIn(optional("variants", variants));

export { Chess } from "./chess.js";
export { Engine } from "./engine.js";
export { Move } from "./move.js";

/** @typedef {import("./move.js").Color} Color */
/** @typedef {import("./chess.js").Piece} Piece */
/** @typedef {import("./engine.js").Limits} Limits */
/** @typedef {import("./engine.js").Line} Line */
