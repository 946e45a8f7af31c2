// Answers the page's questions with WebAssembly, each on the port that comes with it.

import start, { ask, supplyNetwork } from "./core/core.js";

/**
 * @typedef {object} Question
 * @property {string} name with any query
 * @property {string | Blob} body
 * @property {{network: Blob, lifeline: string}} [search] it stops once that URL is revoked
 */

/**
 * One value of the answer, why there is none, or why this worker is of no more use. An empty
 * reply ends the answer.
 * @typedef {{json?: string, refusal?: string, failure?: string}} Reply
 */

/** A look at the lifeline is a trip to the browser's own process. */
const LOOK_MS = 50;

const started = start({ module_or_path: new URL("core/core_bg.wasm", import.meta.url) });
/** @type {Promise<void> | undefined} */
let supplied;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {string} url */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** The search that needs it is under way, and waits. @param {string} name */
function variantNetwork(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`core/networks/${name}.nnue`, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  return new Uint8Array(request.response);
}

/** @param {string} [lifeline] */
function watch(lifeline) {
  let [isCut, nextLook] = [false, performance.now() + LOOK_MS];
  return () => {
    if (lifeline && !isCut && performance.now() > nextLook) {
      [isCut, nextLook] = [isRevoked(lifeline), performance.now() + LOOK_MS];
    }
    return isCut;
  };
}

/**
 * @param {Question} question
 * @param {(reply: Reply) => void} reply
 */
async function answer({ name, body, search }, reply) {
  await started;
  if (search) await (supplied ??= bytesOf(search.network).then((it) => supplyNetwork(it, variantNetwork)));
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : await bytesOf(body).catch(() => null);
  if (!bytes) return reply({ refusal: "the file cannot be read: choose it again" });
  if (search && isRevoked(search.lifeline)) return;
  const send = (/** @type {string} */ json) => reply({ json });
  Object.assign(globalThis, { steeplechaseHost: { send, wantsStop: watch(search?.lifeline) } });
  reply({ refusal: ask(name, bytes) });
}

addEventListener("message", ({ data, ports: [port] }) => {
  const reply = (/** @type {Reply} */ reply) => port.postMessage(reply);
  answer(data, reply).catch((error) => reply({ failure: error.message }));
});
