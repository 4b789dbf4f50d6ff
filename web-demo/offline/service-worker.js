/* global FILES */
// Keeps a copy of the page's own files, so that a bookmark opens with no network. plugin.js defines FILES.
const CACHE = `scitok-page ${self.registration.scope}`;
const addressOf = (file) => new URL(file, self.registration.scope).href;
const OWN = new Set(FILES.map(addressOf));

async function forgetEarlierBuilds() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!OWN.has(request.url)) await cache.delete(request);
}

/** The network comes first, so a new build is never hidden by an old copy. */
async function answer(request, address) {
  try {
    return await fetch(request);
  } catch {
    const cache = await caches.open(CACHE);
    return (await cache.match(address, { ignoreVary: true })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(addressOf(file), { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(forgetEarlierBuilds().then(() => self.clients.claim())));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (OWN.has(address)) event.respondWith(answer(event.request, address));
});
