// Keeps the page up to date: by a stream of server-sent events and, failing that, by polling.

const { isClockSet, now, setClock, showCountdowns } = window.cccjLive;
const { request, requestPage, server, settings, show } = window.cccjStatus;
const { patch, steadily } = window.cccjPatch;
const queue = window.cccjQueue;

const POLL_MS = 2000;
const RECONNECT_MS = 3000;
const SILENCE_MS = 25_000; // The server speaks every ten seconds.
const SLOW_MS = 1000;
const PATIENCE_MS = 5000;

const main = document.querySelector("main");
const address = () => location.pathname + location.search;
const liveParts = () => document.querySelectorAll("[id][data-live]");
const since = (moment) => performance.now() - moment;

let stream = null;
let subscribed = "";
let heardAt = 0;
let isStreaming = false;
let connectAt = 0;
let pollAt = performance.now() + POLL_MS;
let fetchAt = 0;
let latest = main.dataset.version; // The newest version that the server has named.
let upToDateAt = performance.now();
let isReachable = true;
let isWaiting = false; // The server has said that a newer page is on its way.

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function setGone(isGone, why = "") {
  main.hidden = isGone;
  show("gone", isGone && !why);
  show("why", why, why);
}

function apply(html, seen = []) {
  const page = parse(html);
  const { version, tables, staleAt = "" } = page.querySelector("main").dataset;
  for (const element of document.querySelectorAll("[id][data-live], #frozen")) {
    if (!element.isConnected || element.parentElement.closest("[id][data-live]")) continue;
    const model = page.getElementById(element.id);
    if (model) patch(element, model);
    else if (main.contains(element)) element.hidden = true;
  }
  setGone(false);
  Object.assign(main.dataset, { version, tables, staleAt });
  queue.markSeen(seen);
  showCountdowns();
  document.dispatchEvent(new Event("cccj:updated"));
  if (seen.length) queue.announce();
}

function isBehind() {
  if (!liveParts().length) return false;
  const isPastItsTime = main.dataset.staleAt && isClockSet() && now() / 1000 > +main.dataset.staleAt + 1;
  return latest !== main.dataset.version || isPastItsTime || queue.answered().length > 0;
}

async function fetchPage() {
  // A deal may be stored though its answer was lost. Settle that first, or it would count twice.
  await queue.flush();
  const [asked, named, seen] = [address(), latest, queue.answered()];
  const { response, text } = await requestPage(asked);
  const isSignedOut = response.status === 403 || new URL(response.url).pathname === settings.signIn;
  if (asked !== address()) return;
  show("sign-in", isSignedOut);
  if (response.status === 404) setGone(true, parse(text).querySelector("[data-why]")?.textContent);
  if (response.redirected && "public" in main.dataset) location.replace(response.url);
  if (!response.ok || response.redirected) throw new Error("The page is not there");
  if (queue.isSending() || queue.answered().length > seen.length) return;
  steadily(() => apply(text, seen));
  document.dispatchEvent(new CustomEvent("cccj:fetched", { detail: { response, text } }));
  if (latest === named) latest = main.dataset.version;
}

async function catchUp() {
  if (performance.now() < fetchAt || !isBehind()) return;
  fetchAt = Infinity;
  const pause = await fetchPage().then(() => 0, () => POLL_MS);
  fetchAt = performance.now() + pause;
}

function hear(news) {
  isReachable = true;
  server.isAway = false;
  if (news.now) setClock(news.now);
  if (news.version) latest = news.version;
  if (news.version || news.behind) isWaiting = !news.version;
  if (news.main && subscribed === address()) steadily(() => apply(news.main));
  catchUp();
}

async function poll() {
  pollAt = Infinity;
  const asked = address();
  try {
    const { response, text } = await request(`${settings.news}?version=${latest}&tables=${main.dataset.tables}`);
    if (!response.ok) throw new Error("The server is away");
    if (asked === address()) hear({ now: Number(response.headers.get("X-Server-Time")), ...(text && JSON.parse(text)) });
  } catch {
    isReachable = false;
  }
  pollAt = performance.now() + POLL_MS;
}

function disconnect() {
  stream?.close();
  stream = null;
  isStreaming = isWaiting = false;
}

function connect() {
  disconnect();
  const query = new URLSearchParams({ version: main.dataset.version, tables: main.dataset.tables });
  if ("public" in main.dataset) query.set("page", address());
  subscribed = address();
  heardAt = performance.now();
  stream = new EventSource(`${settings.news}?${query}`);
  stream.onmessage = ({ data }) => {
    heardAt = performance.now();
    isStreaming = true;
    hear(JSON.parse(data));
  };
  stream.onerror = () => {
    disconnect();
    // At random, so that a whole hall does not come back in the same instant.
    connectAt = performance.now() + RECONNECT_MS * (0.5 + Math.random());
    if (pollAt !== Infinity) poll();
  };
}

function watch() {
  const isWanted = document.querySelector("[data-live], [data-countdown]");
  // A browser allows six connections to one host, so a hidden tab gives its own back.
  if (document.hidden || !isWanted) {
    disconnect();
    upToDateAt = performance.now();
    return;
  }
  const isDue = stream ? subscribed !== address() || since(heardAt) > SILENCE_MS : since(connectAt) > 0;
  if (isDue) connect();
  if (!isStreaming && since(pollAt) > 0) poll();
  catchUp();
  if (isReachable && !isBehind()) upToDateAt = performance.now();
  const isStale = !main.hidden && since(upToDateAt) > PATIENCE_MS;
  show("stale", isStale);
  show("behind", !isStale && !main.hidden && (isWaiting || (latest !== main.dataset.version && since(upToDateAt) > SLOW_MS)));
}

// Another page has taken this one's place, without a load.
document.addEventListener("cccj:page", () => {
  disconnect();
  setGone(false);
  latest = main.dataset.version;
  connectAt = 0;
  if (server.isAway) [isReachable, upToDateAt] = [false, -Infinity]; // It is a stored copy.
});
document.addEventListener("cccj:queue", () => setTimeout(catchUp));
document.addEventListener("visibilitychange", watch);
addEventListener("pagehide", disconnect);
addEventListener("offline", disconnect);
addEventListener("online", () => (connectAt = 0));
addEventListener("DOMContentLoaded", watch);
setInterval(watch, 200);
