// Serves the pages and files that offline.js has kept, when the server does not answer.
// It stores nothing itself. The view that serves it puts `RELEASE` before it.

const PATIENCE_MS = 4000;
const OLDEST_MS = 24 * 3600 * 1000;
const NO_NETWORK = "/no-network/";
const OF_A_COMPETITION = /^\/(events|seasons|competitions)\//;

async function forget(isUnwanted) {
  for (const name of await caches.keys()) if (isUnwanted(name)) await caches.delete(name);
}

async function copyOf(request) {
  const copy = await caches.match(request, { ignoreVary: true });
  return copy && Date.now() - Date.parse(copy.headers.get("Date")) < OLDEST_MS ? copy : null;
}

async function page(request) {
  const copy = await copyOf(request);
  const asked = fetch(request).then(async (response) => {
    if (!copy || response.ok) return response;
    if (response.status >= 500) return copy;
    // The sign-in has ended, or the table is gone.
    for (const name of await caches.keys()) {
      await (response.status === 404 ? (await caches.open(name)).delete(request) : caches.delete(name));
    }
    return response;
  });
  const late = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([asked, late]).catch(
    async () => copy ?? (await caches.match(NO_NETWORK, { ignoreVary: true })) ?? Response.error(),
  );
}

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => {
  event.waitUntil(forget((name) => !name.startsWith(RELEASE)).then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, searchParams } = new URL(request.url);
  if (request.mode !== "navigate") {
    // Such a file's address names its very content.
    const isFingerprinted = pathname.startsWith("/static/") && searchParams.has("v");
    if (isFingerprinted) event.respondWith(caches.match(request, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
  } else if (request.method === "GET") {
    event.respondWith(page(request));
  } else if (!OF_A_COMPETITION.test(pathname)) {
    // Signing in or out, or opening a staff link: the next person sees none of the last one's pages.
    event.waitUntil(forget(() => true));
  }
});
