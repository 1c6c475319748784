/**
 * Keeps the static site usable offline.
 *
 * Each version has a cache of its own, which is filled whole or not at all. A page gets the newest version when it
 * loads and stays with that one, so a new version can take over at once. An old cache goes when its last page has.
 * A page that this worker did not serve, such as a portal in the same folder, is left to the network.
 */

declare const self: ServiceWorkerGlobalScope;
/** The built files' paths and digests, and a digest of that list; see `scripts/lib/precache.js`. */
declare const SITE: { version: string; files: Record<string, string> };

const { scope } = self.registration;
/** Several copies of the site may share an origin, and so its caches. */
const PREFIX = `tosca-designer ${scope} `;
const CACHE = PREFIX + SITE.version;
/** An empty entry under this address and a page's id says that the page runs on that cache. */
const PAGE = `${scope}?page=`;

async function fill(): Promise<void> {
  const download = async ([path, digest]: [string, string]): Promise<[string, Response]> => {
    // The digests refuse a site that is half uploaded. HTML has none, since some hosts add to it.
    const response = await fetch(scope + path, { cache: "no-cache", integrity: path.endsWith(".html") ? "" : digest });
    if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
    // A copy, since a response that was redirected may not answer a navigation.
    return [scope + path, new Response(await response.blob(), { headers: response.headers })];
  };
  const responses = await Promise.all(Object.entries(SITE.files).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
  await self.skipWaiting();
}

async function adopt(page: string): Promise<void> {
  await (await caches.open(CACHE)).put(PAGE + page, new Response());
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** Forgets the pages that have closed, and the versions that no page runs on. */
async function sweep(): Promise<void> {
  for (const name of await ownCaches()) {
    const cache = await caches.open(name);
    let isUsed = name === CACHE;
    for (const { url } of (await cache.keys()).filter(({ url }) => url.startsWith(PAGE))) {
      if (await self.clients.get(url.slice(PAGE.length))) isUsed = true;
      else await cache.delete(url);
    }
    // A cache without pages may also be the next version's, whose worker cannot take over while this event lasts.
    const { installing, waiting } = self.registration;
    if (!isUsed && !installing && !waiting) await caches.delete(name);
  }
}

async function open(event: FetchEvent): Promise<Response> {
  const page = await caches.match(`${scope}index.html`, { cacheName: CACHE });
  if (!page) return fetch(event.request);
  await adopt(event.resultingClientId);
  event.waitUntil(sweep());
  return page;
}

async function supply({ request, clientId }: FetchEvent, address: string): Promise<Response> {
  for (const cacheName of await ownCaches()) {
    if (await caches.match(PAGE + clientId, { cacheName }))
      return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The first visit came from the network, so its page asks.
self.addEventListener("message", (event) => {
  if (event.data === "adopt" && event.source instanceof Client) event.waitUntil(adopt(event.source.id));
});

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const address = url.replace(/[?#].*/, "");
  if (method !== "GET" || !address.startsWith(scope)) return;
  // A full disk must not take the site down.
  const orNetwork = (): Promise<Response> => fetch(event.request);
  if (mode !== "navigate") event.respondWith(supply(event, address));
  else if ([scope, `${scope}index.html`].includes(address)) event.respondWith(open(event).catch(orNetwork));
});

export {};
