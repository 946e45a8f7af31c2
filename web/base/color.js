/** @import { Color } from "./types.js" */

/** @type {(color: Color) => Color} */
export const opponent = (color) => (color === "white" ? "black" : "white");
