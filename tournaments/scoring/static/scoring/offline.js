// Keeps the list of tables and its pads on the phone, and moves between them without a load, so
// that changing table and Back need no network. Over HTTPS, worker.js also serves them on a reload.

const { requestPage, server, show } = window.cccjStatus;
const { cccjQueue: queue } = window;
const { steadily } = window.cccjPatch;

const PATIENCE_MS = 1500;
const REFRESH_MS = 30_000;
const OLD_MS = 600_000;
const MOST_PADS = 40;
const PAD = /\/tables\/\d+\/$/;
const NIGHT = /\/nights\/\d+\/$/;

const main = document.querySelector("main");
const marker = (page) => page.querySelector("[name=cccj-offline]");
const { content: holder, dataset: settings } = marker(document);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let list = settings.list;
let shown = location.pathname;

// Browsers withhold the caches, and workers, over plain HTTP. A tab's own storage then serves.
const STORE = "cccj:page:";
const cache = window.caches && navigator.serviceWorker && caches.open(holder);
const noteOf = (path) => JSON.parse(sessionStorage.getItem(`${STORE}${holder}${path}`));
const copyOf = async (path) => noteOf(path)?.text ?? (await (await cache)?.match(path))?.text();

async function keep(path, { response, text }, sign) {
  const name = `${STORE}${holder}${path}`;
  if (response.status >= 500) return;
  if (!response.ok || response.redirected || marker(parse(text))?.content !== holder) {
    sessionStorage.removeItem(name);
    await (await cache)?.delete(path);
    return;
  }
  sessionStorage.setItem(name, JSON.stringify({ at: Date.now(), sign, text: cache ? undefined : text }));
  const headers = ["Content-Type", "Content-Security-Policy", "Date"].map((each) => [each, response.headers.get(each)]);
  await (await cache)?.put(path, new Response(text, { headers }));
}

async function fetchAndKeep(path, sign) {
  const answer = await requestPage(path);
  await keep(path, answer, sign).catch(() => {}); // The storage may be full.
  return answer;
}

// The pads on the list, with what it says of each. In a very large hall, those near this table.
function padsIn(page) {
  const links = [...page.querySelectorAll("main a[href]")].filter((link) => PAD.test(link.getAttribute("href")));
  const pads = [...new Map(links.map((link) => [link.getAttribute("href"), link.parentElement.textContent]))];
  const first = Math.max(0, pads.findIndex(([path]) => path === shown) - MOST_PADS / 2);
  return pads.slice(first, first + MOST_PADS);
}

async function keepAll() {
  if (!noteOf(shown)) await fetchAndKeep(shown);
  if (!list) return;
  const pads = padsIn(parse((await fetchAndKeep(list)).text));
  // A season's pad is reached from its night's page. Only that night is kept, of the many on the list.
  const links = PAD.test(shown) ? [...main.querySelectorAll("a[href]")] : [];
  const night = links.find((link) => NIGHT.test(link.pathname));
  if (night) pads.push([night.pathname, pads.map(([, sign]) => sign).join()]);
  const wanted = [list, shown, ...pads.map(([path]) => path)].map((path) => `${STORE}${holder}${path}`);
  for (const name of Object.keys(sessionStorage)) {
    if (name.startsWith(STORE) && !wanted.includes(name) && !NIGHT.test(name)) sessionStorage.removeItem(name);
  }
  for (const [path, sign] of pads) {
    const note = noteOf(path);
    if (path !== shown && (note?.sign !== sign || Date.now() - note.at > OLD_MS)) await fetchAndKeep(path, sign);
  }
}

let refreshing = null;
function refresh() {
  if (!document.hidden) refreshing ??= keepAll().catch(() => {}).finally(() => (refreshing = null));
}

function put(html) {
  const page = parse(html);
  const model = page.querySelector("main");
  document.title = page.title;
  list = marker(page).dataset.list;
  shown = location.pathname;
  steadily(() => {
    document.querySelector(".masthead").replaceWith(page.querySelector(".masthead"));
    document.querySelector("footer").replaceWith(page.querySelector("footer"));
    Object.assign(main.dataset, model.dataset);
    main.className = model.className;
    main.replaceChildren(...model.childNodes);
    scrollTo(0, 0);
    for (const name of ["cccj:page", "cccj:updated"]) document.dispatchEvent(new Event(name));
  });
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
  queue.announce();
}

// The server's page if it comes soon, and else the copy.
let going = null;
async function go(path, isBack) {
  going = path;
  const copy = await copyOf(path);
  const asked = fetchAndKeep(path).catch(() => null);
  const answer = await (copy ? Promise.race([asked, pause(server.isAway ? 0 : PATIENCE_MS)]) : asked);
  const isAnswered = answer && answer.response.status < 500;
  const html = isAnswered ? answer.text : copy;
  if (going !== path) return;
  going = null;
  if (!html && !isBack) return refuse();
  if (!html || marker(parse(html))?.content !== holder) return isBack ? location.reload() : location.assign(path);
  if (path !== location.pathname) history.pushState({ cccjPage: true }, "", path);
  put(html);
  if (isAnswered) document.dispatchEvent(new CustomEvent("cccj:fetched", { detail: answer }));
}

let refusal = 0;
function refuse(event) {
  event?.preventDefault();
  show("needs-network", true);
  clearTimeout(refusal);
  refusal = setTimeout(() => show("needs-network", false), 4000);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.target || link.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.hash && link.pathname === shown) return;
  if (list && !link.search && (link.pathname === list || PAD.test(link.pathname) || NIGHT.test(link.pathname))) {
    event.preventDefault();
    go(link.pathname, false);
  } else if (server.isAway) refuse(event);
});

// On the window, so that the queue has taken its own forms first.
addEventListener("submit", (event) => !event.defaultPrevented && server.isAway && refuse(event));
addEventListener("popstate", () => {
  going = null; // A page that is still on its way is no longer wanted.
  if (location.pathname !== shown) go(location.pathname, true);
});

// With no worker, a reload off line would end on the browser's error page.
const isFragile = () => !navigator.serviceWorker?.controller;
const markFragile = () => document.documentElement.classList.toggle("fragile", isFragile());
addEventListener("beforeunload", (event) => {
  if (!isFragile() || !server.isAway) return;
  event.preventDefault();
  event.returnValue = true;
});

async function install() {
  for (const name of await caches.keys()) if (name !== holder) await caches.delete(name);
  const files = [...document.querySelectorAll("script[src], [rel=stylesheet], [rel=icon]")].map((tag) => tag.src || tag.href);
  for (const url of [...files, settings.reconnect, settings.noNetwork]) if (!(await (await cache).match(url))) await (await cache).add(url);
  await navigator.serviceWorker.register(settings.worker);
}

document.addEventListener("cccj:fetched", ({ detail }) => {
  keep(shown, detail).catch(() => {});
  if (shown === list && padsIn(document).some(([path]) => !noteOf(path))) refresh();
});
document.addEventListener("visibilitychange", refresh);
navigator.serviceWorker?.addEventListener("controllerchange", markFragile);
addEventListener("load", () => {
  fetchAndKeep(shown).then(refresh, () => {});
  if (cache) install().catch(() => {});
});
setInterval(refresh, REFRESH_MS);
markFragile();
