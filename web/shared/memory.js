// Small things that the browser remembers, each under a key and with a version.

const VERSION = 1;

/**
 * What is kept under `name`, field by field, with `defaults` for what is missing or damaged.
 * @template {Record<string, unknown>} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function recall(name, defaults) {
  try {
    const kept = JSON.parse(localStorage.getItem(`steeplechase.${name}`) ?? "");
    const isSound = /** @param {string} key */ (key) =>
      kept.version === VERSION && kept[key]?.constructor === defaults[key]?.constructor;
    const fields = Object.keys(defaults).filter(isSound);
    return { ...defaults, ...Object.fromEntries(fields.map((key) => [key, kept[key]])) };
  } catch {
    return defaults;
  }
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} fields
 * @returns {boolean} whether the browser took them
 */
export function remember(name, fields) {
  try {
    localStorage.setItem(`steeplechase.${name}`, JSON.stringify({ version: VERSION, ...fields }));
    return true;
  } catch {
    return false;
  }
}
