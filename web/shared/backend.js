// The way to the engine's side, over HTTP. The static site has another `ask` in this file's place.

import { sleep } from "../base/dom.js";
import { Interrupted, connection, reportFault } from "./connection.js";
import { address, isLocal } from "./links.js";

/** How often a server that is needed is asked for a sign of life, and how long it may take. */
const PROBE_MS = 800;
const SILENCE_MS = 4000;

const ADVICE = isLocal
  ? `Start it again with “steeplechase play --port ${location.port || 80}”.`
  : "Check your connection.";

/** Ends the questions under way when the server goes, so that none takes effect later. */
let outage = new AbortController();
let [unanswered, signsOfLife] = [0, 0];

/** @param {boolean} isUp */
function report(isUp) {
  reportFault(isUp ? "" : `The server is not answering. ${ADVICE}`);
  if (isUp) {
    signsOfLife++;
  } else {
    outage.abort();
    outage = new AbortController();
  }
}

/** A proxy gives these for a server that it cannot reach. */
const isFromServer = (/** @type {Response} */ { status }) => status !== 502 && status !== 504;

/** Whether a refusal is about the server's state, and not about the question. */
const mayPass = (/** @type {number} */ status) => status === 408 || status === 429 || status >= 500;

async function probe() {
  const [before, signal] = [signsOfLife, AbortSignal.timeout(SILENCE_MS)];
  const url = address("logo.svg");
  const response = await fetch(url, { method: "HEAD", cache: "no-store", signal }).catch(
    () => null,
  );
  if (response) report(isFromServer(response));
  else if (signsOfLife === before || !signal.aborted) report(false);
}

(async () => {
  for (;;) {
    await sleep(PROBE_MS);
    if (connection.fault || connection.isNeeded || unanswered > 0) await probe();
  }
})();

/**
 * The JSON values of an answer, as they come. Throws the cause of a refusal, or `Interrupted`.
 * @param {string} question its name, with any query
 * @param {object | undefined} body sent as JSON, unless it is a Blob
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* ask(question, body, signal) {
  const options = {
    method: body ? "POST" : "GET",
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.any([signal, outage.signal]),
  };
  let refusal;
  unanswered++;
  try {
    const response = await fetch(address(`api/${question}`), options);
    if (isFromServer(response)) report(true);
    if (response.ok) return yield* values(response);
    const { error } = await response.json();
    refusal = mayPass(response.status) ? new Interrupted(error) : new Error(error);
  } catch {
    signal.throwIfAborted();
    if (!connection.fault) await probe();
    refusal = new Interrupted(connection.fault || "The server’s answer was cut off.");
  } finally {
    unanswered--;
  }
  throw refusal;
}

/** @param {Response} response with a JSON value on each line */
async function* values(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    report(true);
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}
