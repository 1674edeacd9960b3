// Asking the server, and telling the person when that goes wrong. The words are in status.html.

const TIMEOUT_MS = 10_000;
const CONFLICT_MS = 20_000;

const box = document.getElementById("live-status");
const part = (name) => box.querySelector(`[data-part=${name}]`);
let listed = "";

const settings = box.dataset;
const server = { isAway: false };

// On poor Wi-Fi a request can hang for minutes without failing.
async function request(url, { headers, ...options } = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      cache: "no-store",
      signal: controller.signal,
      headers: { "X-Background": "1", ...headers },
      ...options,
    });
    const text = await response.text();
    server.isAway = [502, 504].includes(response.status);
    return { response, text };
  } catch (problem) {
    server.isAway = true;
    throw problem;
  } finally {
    clearTimeout(timer);
  }
}

// Back then shows this copy. Chromium drops the old one if a request is abandoned, and with "reload"
// if it fails, so the cache is left alone while the server is away.
const requestPage = (url) => request(url, { cache: server.isAway ? "no-store" : "no-cache" });

function show(name, isShown, text) {
  part(name).hidden = !isShown;
  if (text) part(name).textContent = text;
}

function line(template, labels) {
  const element = document.getElementById(template).content.firstElementChild.cloneNode(true);
  element.querySelector("strong").textContent = labels.join("\n");
  return element;
}

function unsentLine(item, { change, takeBack, forget }) {
  const element = line("live-unsent", [item.label]);
  const offer = (value, isOffered, onPress) => {
    const button = element.querySelector(`[value=${value}]`);
    button.hidden = !isOffered;
    button.addEventListener("click", onPress);
  };
  offer("change", item.mayChange, () => {
    part("unsent").open = false;
    change(item);
  });
  offer("take-back", item.mayTakeBack, () => confirm(`${settings.takeBack}\n${item.label}`) && takeBack(item));
  offer("discard", item.trouble === "stuck", () => confirm(settings.discard) && forget(item.key));
  return element;
}

function answerLine(items, { forget }) {
  const [{ outcome, message, page }] = items;
  const close = () => items.forEach(({ key }) => forget(key));
  // The server has a disputed deal, and its table and the organiser's page show it until it is settled.
  const isKept = outcome === "conflict";
  if (isKept) setTimeout(close, CONFLICT_MS);
  const element = line(`live-${outcome}`, isKept ? [items[0].label.split(",")[0]] : items.map((item) => item.label));
  element.querySelector("span").textContent = message;
  if (page) element.querySelector("a")?.setAttribute("href", page);
  element.querySelector("button").addEventListener("click", close);
  return element;
}

function showQueue(items, actions) {
  const state = JSON.stringify(items);
  if (state === listed) return; // Drawing it anew would take the focus from a button.
  listed = state;
  const unsent = items.filter((item) => !item.outcome && (!item.isTakenBack || item.trouble));
  const alike = new Map();
  for (const item of items.filter(({ outcome }) => outcome)) {
    const kind = `${item.queue} ${item.outcome} ${item.message}`;
    alike.set(kind, [...(alike.get(kind) ?? []), item]);
  }
  const has = (trouble) => unsent.some((item) => item.trouble === trouble);
  show("unsent", unsent.length);
  show("sign-in-to-send", has("sign-in"));
  show("stuck", has("stuck"));
  part("count").textContent = unsent.length;
  part("list").replaceChildren(...unsent.map((item) => unsentLine(item, actions)));
  part("answers").replaceChildren(...[...alike.values()].map((group) => answerLine(group, actions)));
}

// The notices float at the foot of the screen. The page makes room, so they hide nothing for good.
new ResizeObserver(() => {
  document.body.style.paddingBottom = `${box.offsetHeight}px`;
  document.documentElement.style.scrollPaddingBottom = `${box.offsetHeight}px`;
}).observe(box);

addEventListener("offline", () => (server.isAway = true));
document.addEventListener("htmx:sendError", () => show("no-answer", true));
document.addEventListener("htmx:afterSwap", () => show("no-answer", false));

window.cccjStatus = { settings, server, request, requestPage, show, showQueue };
