// Links that carry a game or a position. All of it is after the `#`, which no server sees.

/**
 * @typedef {object} Link
 * @property {string} [game] its name; chess if there is none
 * @property {string} [fen]
 * @property {string[]} [moves] in coordinates or SAN
 * @property {string} [pgn] in place of those three
 * @property {number} [at] the plies of the main line to show; all if there is none
 * @property {boolean} [flipped]
 * @property {boolean} [review] whether to review the game at once
 * @property {boolean} [play] whether to offer a new game from the position
 */

const FLAGS = /** @type {const} */ (["flipped", "review", "play"]);

const OFF = [null, "0", "false", "no"];

/** Whether the page's address leads nowhere from another computer. */
export const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);

/** @param {string} path from the site's root, which may be a folder of its host */
export const address = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * @param {Link} link
 * @param {string} page from the site's root
 */
export function linkTo(link, page = "index.html") {
  const { game, fen, moves, pgn, at } = link;
  const fields = Object.entries({ game, fen, moves: moves?.join(" "), pgn, at: at?.toString() });
  const query = new URLSearchParams();
  for (const [name, value] of fields) if (value) query.set(name, value);
  for (const flag of FLAGS) if (link[flag]) query.set(flag, "1");
  return address(`${page}#${String(query).replaceAll("%2F", "/")}`);
}

/**
 * What the address carries, if anything.
 * @returns {Link | null}
 */
export function readLink(hash = location.hash) {
  const query = new URLSearchParams(hash.slice(1));
  const [game, fen, moves, pgn] = ["game", "fen", "moves", "pgn"].map(
    (name) => query.get(name) ?? undefined,
  );
  if (!(game || fen || moves || pgn)) return null;
  const at = /^\d+$/.test(query.get("at") ?? "") ? Number(query.get("at")) : undefined;
  const flags = Object.fromEntries(FLAGS.map((flag) => [flag, !OFF.includes(query.get(flag))]));
  // A plus that was typed between two names arrives as a space.
  const name = game?.trim().replace(/[\s+]+/g, "+");
  return { game: name, fen, moves: moves?.split(/[\s,]+/).filter(Boolean), pgn, at, ...flags };
}
