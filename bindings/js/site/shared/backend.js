// The way to the engine's side on the static site: WebAssembly in workers. One answers about the
// rules, which need no network, and each search has another to itself.

import { Interrupted, reportFault } from "./connection.js";
import { EngineWorker, unlessAborted } from "./engine-worker.js";
import { address } from "./links.js";

const SEARCHES = ["search", "review"];

let referee = new EngineWorker();
/** @type {EngineWorker[]} those whose search is over, or is about to stop */
let idle = [];

/** @type {Promise<Blob> | undefined} */
let download;
let hasNetwork = false;
/** Whether the clocks are held until the network comes. */
let isAwaited = false;

/** The network. Once it is here, the rest of the site is fetched for use offline. */
function network() {
  const load = async () => {
    const response = await fetch(address("core/network.nnue"));
    if (!response.ok) throw new Error(`status ${response.status}`);
    const file = await response.blob();
    [hasNetwork, isAwaited] = [true, false];
    reportFault("");
    // Only a secure page has one, and a browser may refuse it. The site then works online alone.
    navigator.serviceWorker?.register(address("offline.js")).catch(console.warn);
    return file;
  };
  return (download ??= load().catch((cause) => {
    download = undefined;
    throw new Interrupted("The engine has not arrived. Check your connection.", { cause });
  }));
}

const fetchAhead = () => void network().catch(() => {});

/**
 * The JSON values of an answer, as they come. Throws the cause of a refusal, or `Interrupted`.
 * @param {string} name the question's, with any query
 * @param {object | undefined} body sent as JSON, unless it is a Blob
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* ask(name, body, signal) {
  const question = { name, body: body instanceof Blob ? body : (JSON.stringify(body) ?? "") };
  if (!SEARCHES.includes(name)) {
    if (referee.isBroken) referee = new EngineWorker();
    yield* referee.ask(question, signal);
    if (!isAwaited) reportFault("");
    return fetchAhead();
  }
  if (!hasNetwork) {
    isAwaited = true;
    fetchAhead();
    reportFault("The engine is still on its way.");
    // The times in this question would be stale by then.
    if (body && "clock" in body && body.clock) throw new Interrupted();
  }
  const file = await unlessAborted(network(), signal);
  idle = idle.filter((worker) => !worker.isBroken);
  const searcher = idle.pop() ?? new EngineWorker();
  // A busy worker hears no message, and shared memory needs headers. But it can see this URL go.
  const lifeline = URL.createObjectURL(new Blob());
  try {
    yield* searcher.ask({ ...question, search: { network: file, lifeline } }, signal);
    reportFault("");
  } finally {
    URL.revokeObjectURL(lifeline);
    // The network may be what broke it.
    if (searcher.isBroken) download = undefined;
    else idle.push(searcher);
  }
}
