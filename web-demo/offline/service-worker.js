/* global FILES */
// Keeps a copy of the page's own files, so that a bookmark opens without its host. plugin.js defines FILES: the eager
// ones are kept at once, and the lazy ones when they are first used. Each has a hash of its content in its name.
const CACHE = `scitok-page ${self.registration.scope}`;
const PATIENCE_MS = 3000;

const addressOf = (file) => new URL(file, self.registration.scope).href;
const PAGE = addressOf("./");
const [EAGER, LAZY] = [FILES.eager.map(addressOf), FILES.lazy.map(addressOf)];
const ASSETS = new Set([...EAGER, ...LAZY]);

const withoutHash = (address) => address.replace(/-[\w-]{8}(?=\.\w+$)/, "");
const copyOf = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** A host may have no index for the folder, or redirect either address. A browser shows no stored redirect. */
async function fetchPage() {
  for (const address of [addressOf("index.html"), PAGE]) {
    const response = await fetch(address, { cache: "no-cache" }).catch(() => undefined);
    if (response?.ok) return new Response(await response.blob(), { headers: response.headers });
  }
  throw new Error("the host did not give the page");
}

/** The page goes in last, so that an install that fails leaves the earlier release whole. */
async function install() {
  const cache = await caches.open(CACHE);
  const used = new Set((await cache.keys()).map(({ url }) => withoutHash(url)));
  await cache.addAll([...EAGER, ...LAZY.filter((address) => used.has(withoutHash(address)))]);
  await cache.put(PAGE, await fetchPage());
  await self.skipWaiting();
}

/** Some hosts answer for a missing file with a page. */
async function keep(address, response) {
  if (response.ok && !response.headers.get("content-type")?.includes("html"))
    await (await caches.open(CACHE)).put(address, response);
}

async function activate() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) if (url !== PAGE && !ASSETS.has(url)) await cache.delete(url);
  await self.clients.claim();
  // What was used before we were there is in the browser's own cache.
  const wasFetched = { cache: "only-if-cached", mode: "same-origin" };
  await Promise.allSettled(LAZY.map(async (address) => keep(address, await fetch(address, wasFetched))));
}

/** The host comes first, so that an old copy hides no new release, unless the host fails or hangs. */
async function page(request) {
  const [fresh, copy] = [fetch(request).catch(() => Response.error()), await copyOf(PAGE)];
  if (!copy) return fresh;
  const response = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy))]);
  return response.ok || response.type === "opaqueredirect" ? response : copy;
}

async function asset(event, address) {
  const copy = await copyOf(address);
  if (copy) return copy;
  const response = await fetch(event.request);
  event.waitUntil(keep(address, response.clone()));
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (address === PAGE) event.respondWith(page(event.request));
  else if (ASSETS.has(address)) event.respondWith(asset(event, address));
});
