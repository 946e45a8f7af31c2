// The service worker, which keeps the whole site for use offline. A new version takes over once the
// tabs of the old one are closed, so no tab gets files of both.

/** Each file's SHA-256, which the build fills in. @type {Record<string, string>} */
const FILES = /* FILES */ {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** Several sites may share an origin, as on GitHub Pages. */
const openCache = () => caches.open(`steeplechase ${ROOT}`);

/** A file that a new version leaves as it was is not fetched again. @param {string} file */
const keyOf = (file) => `${ROOT}${file}?${encodeURIComponent(FILES[file])}`;

/** A variant's network is kept once its game has been played. @param {string} file */
const isOnDemand = (file) => file.startsWith("core/networks/");

/** @param {string} file */
async function keep(file) {
  const cache = await openCache();
  if (await cache.match(keyOf(file))) return;
  const integrity = `sha256-${FILES[file]}`;
  const response = await fetch(ROOT + file, { cache: "no-cache", integrity });
  // A copy does not tell of a redirect, which a browser would refuse for a page.
  await cache.put(keyOf(file), new Response(response.body, response));
}

async function dropOldFiles() {
  const [cache, wanted] = [await openCache(), Object.keys(FILES).map(keyOf)];
  const old = (await cache.keys()).filter(({ url }) => !wanted.includes(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

/** @type {(file: string, request: Request) => Promise<Response>} */
async function respond(file, request) {
  if (isOnDemand(file)) await keep(file);
  return (await (await openCache()).match(keyOf(file))) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(Object.keys(FILES).filter((file) => !isOnDemand(file)).map(keep)));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldFiles().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const file = path.startsWith(ROOT) ? path.slice(ROOT.length) : "";
  if (Object.hasOwn(FILES, file)) event.respondWith(respond(file, request));
  // A page's own links are relative to its folder.
  else if (Object.hasOwn(FILES, `${file}/index.html`)) event.respondWith(Response.redirect(`${path}/`));
});
