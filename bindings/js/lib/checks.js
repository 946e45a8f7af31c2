// WebAssembly would take a value of the wrong kind for some other value, or crash on it.

/** @type {(name: string, value: unknown) => string} */
export function text(name, value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, not ${value === null ? value : typeof value}`);
}

/** @type {(name: string, value: unknown) => string | undefined} */
export const optional = (name, value) => (value === undefined ? value : text(name, value));

/** @type {(name: string, value: number, least: number, most: number) => number} */
export function whole(name, value, least, most) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
