// The online site's routes.

/** @import { History, Lobby, Standing, Terms } from "./types.js" */

export const ROOT = "/api/online";

export class Refusal extends Error {
  /**
   * @param {string} cause
   * @param {number} status
   */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** @type {(route: string, body?: object) => Promise<Response>} */
async function request(route, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${ROOT}/${route}`, options).catch(() => null);
  if (response?.ok) return response;
  // A proxy answers for a server that is down, and not in JSON.
  const refusal = await response?.json().catch(() => null);
  throw new Refusal(refusal?.error ?? "the server cannot be reached", response?.status ?? 0);
}

/** @type {(route: string, body?: object) => Promise<any>} a POST if there is a body */
export const call = async (route, body) => (await request(route, body)).json();

/** @type {() => Promise<Lobby>} */
export const lobby = () => call("lobby");

/** @type {() => Promise<Standing[][]>} */
export const leaders = () => call("leaders");

/** @type {(before: number | null) => Promise<History>} */
export const history = (before) => call(before ? `history?before=${before}` : "history");

/** @type {(game: string, terms: Terms) => Promise<{id: string}>} */
export const challenge = (game, terms) => call("games", { game, ...terms });

/** @type {(id: string) => Promise<string>} */
export const pgn = async (id) => (await request(`games/${id}/pgn`)).text();

/** @type {(id: string) => string} */
export const pageOf = (id) => `/g/${id}`;
