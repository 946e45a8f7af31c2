// Small things that the browser remembers, each under a key and with a version of its own.

/** @param {string} what */
export const noRoomFor = (what) =>
  `The browser cannot store ${what}. Delete some games in “My games”.`;

/** @template {Record<string, unknown>} T */
export class StoredItem {
  /**
   * @param {string} name
   * @param {number} version of its fields
   * @param {T} defaults
   * @param {"localStorage" | "sessionStorage"} area by name, since even asking for it may throw
   */
  constructor(name, version, defaults, area = "localStorage") {
    this.key = `steeplechase.${name}`;
    this.version = version;
    this.defaults = defaults;
    this.area = area;
  }

  /** @returns {T} what is kept, field by field, with the defaults for what is missing or damaged */
  load() {
    const defaults = structuredClone(this.defaults);
    try {
      const kept = JSON.parse(window[this.area].getItem(this.key) ?? "");
      const isSound = /** @param {string} key */ (key) =>
        kept.version === this.version && kept[key]?.constructor === defaults[key]?.constructor;
      const fields = Object.keys(defaults).filter(isSound);
      return { ...defaults, ...Object.fromEntries(fields.map((key) => [key, kept[key]])) };
    } catch {
      return defaults;
    }
  }

  /**
   * @param {T} fields
   * @returns {boolean} whether the browser took them
   */
  save(fields) {
    try {
      window[this.area].setItem(this.key, JSON.stringify({ version: this.version, ...fields }));
      return true;
    } catch {
      return false;
    }
  }

  remove() {
    try {
      window[this.area].removeItem(this.key);
    } catch {
      // A browser that allows no storage has nothing to remove.
    }
  }
}
