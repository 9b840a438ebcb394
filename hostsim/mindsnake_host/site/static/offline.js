// The service worker, before which the builder puts SITE. It takes over only once it holds a whole
// release. An open tab has all of its own release in memory, and chooses when to change.

const worker = /** @type {any} */ (self);
const TOP = worker.registration.scope;
const CACHE = TOP + SITE.folder; // other sites on this host have caches too
const cachesBefore = async () =>
  (await caches.keys()).filter((name) => name.startsWith(`${TOP}game-`) && name !== CACHE);

/** @param {string} name */
async function fetchPart(name) {
  const response = await fetch(CACHE + name, { cache: "force-cache" });
  const { size } = await response.clone().blob();
  if (!response.ok || size !== (SITE.sizes[name] ?? size)) throw new Error(`${name} is not whole`);
  return response;
}

// A tab stores the voices that it uses, and a new release gets the same ones.
async function usedVoices() {
  const used = [];
  for (const cacheName of await cachesBefore())
    for (const name of Object.values(SITE.voices))
      if (await caches.match(cacheName + name, { cacheName })) used.push(name);
  return used;
}

async function install() {
  const cache = await caches.open(CACHE);
  const names = new Set([...SITE.files, ...(await usedVoices())]);
  await Promise.all([...names].map(async (it) => cache.put(CACHE + it, await fetchPart(it))));
  await cache.addAll([`${TOP}manifest.json`, `${TOP}icon.png`]);
  const page = await (await fetch(`${TOP}index.html`, { cache: "no-cache" })).text();
  if (!page.includes(SITE.folder)) throw new Error("The host has only a part of this release");
  await cache.put(TOP, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function activate() {
  await worker.clients.claim();
  for (const name of await cachesBefore()) await caches.delete(name);
  for (const tab of await worker.clients.matchAll()) tab.postMessage(SITE.folder);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const isWanted = request.cache !== "reload" || request.mode === "navigate";
  return (isWanted && (await caches.match(address, { cacheName: CACHE }))) || fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
