// The plainest host for static files: it serves a folder under a sub-path, with no special header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PREFIX = "/some/where/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** `before` is awaited with each file's name, and may hold it up or give other contents. */
export async function startHost(folder, before = () => {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.replace(/\/$/, "/index.html").slice(PREFIX.length);
    try {
      if (!pathname.startsWith(PREFIX)) throw new Error("outside the site");
      const contents = (await before(name)) ?? (await readFile(join(folder, name)));
      response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${PREFIX}`, stop };
}
