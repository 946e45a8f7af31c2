/** @import { Color } from "./types.js" */

export const COLORS = /** @type {const} */ (["white", "black"]);

/** @type {(color: Color) => Color} */
export const opponent = (color) => (color === "white" ? "black" : "white");
