/**
 * A file of this package. Node's `fetch` reads no files, and an import of `node:fs` would trouble
 * bundlers.
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function bytesAt(url) {
  if (url.protocol === "file:") {
    return Reflect.get(globalThis, "process").getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
