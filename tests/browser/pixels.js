// What is really drawn. A piece can be right in the DOM, and not be seen.

import { PNG } from "pngjs";

export const COLOURS = {
  white: [0xff, 0xfd, 0xf8],
  black: [0x34, 0x31, 0x2f],
  light: [0xee, 0xe0, 0xc2],
  dark: [0xb4, 0x8c, 0x66],
};

/** The share of a screenshot's pixels that `fits`: a test of red, green and blue, or a colour. */
export function shareOf(screenshot, fits) {
  const { data } = PNG.sync.read(Buffer.from(screenshot));
  const isNear = (...pixel) => pixel.every((value, index) => Math.abs(value - fits[index]) < 6);
  const test = Array.isArray(fits) ? isNear : fits;
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    count += Number(test(data[at], data[at + 1], data[at + 2]));
  return count / (data.length / 4);
}

/** The colour of the piece in a screenshot of one square, or "none". */
export function pieceIn(screenshot) {
  const [white, black] = [COLOURS.white, COLOURS.black].map((it) => shareOf(screenshot, it));
  if (Math.max(white, black) < 0.06) return "none";
  return white > black ? "white" : "black";
}

export const isPurple = (red, green, blue) => blue > green + 50 && red > green + 20;
export const isBlue = (red, green, blue) => blue > red + 10 && blue >= green;
export const isGreen = (red, green, blue) => green > red + 20 && green > blue + 15;
export const isRed = (red, green, blue) => red > green + 80 && red > blue + 80;
