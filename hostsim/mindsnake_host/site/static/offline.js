// The service worker, before which the builder puts SITE. It takes over only once it holds a whole
// release. An open tab has all of its own release in memory, and chooses when to change.

const worker = /** @type {any} */ (self);
const TOP = worker.registration.scope;
const CACHE = TOP + SITE.folder; // other sites on this host have caches too
const HTML = { "Content-Type": "text/html; charset=utf-8" };
const cachesBefore = async () =>
  (await caches.keys()).filter((name) => name.startsWith(`${TOP}game-`) && name !== CACHE);

/**
 * @param {string} name
 * @param {RequestCache} cache
 */
async function fetchFile(name, cache) {
  const response = await fetch(CACHE + name, { cache, integrity: SITE.files[name] });
  const type = response.headers.get("Content-Type") ?? "";
  // A browser refuses a module or a style of the wrong type, so such a release would never start.
  if (/\.(js|css)$/.test(name) && !/javascript|css/.test(type)) throw new Error(`${name}: ${type}`);
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/**
 * Unpacked, as loader.js keeps it.
 * @param {string} name
 * @param {RequestCache} cache
 */
async function fetchPart(name, cache) {
  const { address, integrity } = SITE.parts[name];
  const { body } = await fetch(CACHE + address, { cache, integrity });
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

// Of the voices, a release gets only those that this browser has used.
async function wantedParts() {
  const wanted = new Set(Object.keys(SITE.parts));
  for (const name of Object.values(SITE.voices)) {
    wanted.delete(name);
    for (const cacheName of await cachesBefore())
      if (await caches.match(cacheName + name, { cacheName })) wanted.add(name);
  }
  return [...wanted];
}

// Gets whatever the cache lacks. The page comes last, so that it is never served without the rest.
async function fill() {
  const cache = await caches.open(CACHE);
  /** @type {(get: typeof fetchFile) => (name: string) => Promise<void>} */
  const keep = (get) => async (name) => {
    if (await cache.match(CACHE + name)) return;
    // The second try replaces a bad copy in the browser's own cache, such as a 404.
    await cache.put(CACHE + name, await get(name, "force-cache").catch(() => get(name, "reload")));
  };
  await Promise.all(Object.keys(SITE.files).map(keep(fetchFile)));
  await Promise.all((await wantedParts()).map(keep(fetchPart)));
  await cache.put(TOP, new Response(SITE.page, { headers: HTML }));
}

async function activate() {
  await worker.clients.claim();
  for (const name of await cachesBefore()) await caches.delete(name);
  for (const tab of await worker.clients.matchAll()) tab.postMessage(SITE.folder);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  if (address.startsWith(`${TOP}licences/`)) return fetch(request).catch(sayNotKept);
  const isWanted = request.cache !== "reload" || request.mode === "navigate";
  return (isWanted && (await caches.match(address, { cacheName: CACHE }))) || fetch(request);
}

function sayNotKept() {
  const head = `<meta name="viewport" content="width=device-width"><title>MindSnake 3D</title>
    <link rel="icon" href="${CACHE}icon.svg">`;
  return new Response(`<!doctype html>${head}${SITE.not_kept}`, { status: 503, headers: HTML });
}

// One statement at the end, so that a half-copied worker never does half of its work.
Object.assign(
  worker,
  /** @type {Record<string, (event: any) => void>} */ ({
    oninstall: (event) => event.waitUntil(fill().then(() => worker.skipWaiting())),
    onactivate: (event) => event.waitUntil(activate()),
    onfetch: (event) => event.respondWith(answer(event.request)),
    // A tab names its release. A browser may have emptied the cache, and kept the worker.
    onmessage: (event) => event.data === SITE.folder && event.waitUntil(fill()),
  }),
);
