// Forms that never wait for the network: they queue on the phone, and are sent in order, once.
// Each item has a storage entry of its own, so two tabs cannot overwrite each other's items.

const { request, settings, showQueue } = window.cccjStatus;

const PREFIX = `cccj:queue:${document.querySelector("main").dataset.competition}:`;
const RETRY_MS = 2000;

const unseen = new Map(); // Items that this page does not show yet, sent or not.
const troubles = new Map(); // Why the server did not acknowledge an item: "sign-in" or "stuck".
let sending = null;

function stored() {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => JSON.parse(localStorage.getItem(name)))
      .filter(Boolean)
      .sort(inTurn);
  } catch {
    return []; // This browser forbids storage, so its forms are sent directly.
  }
}

const store = (item) => localStorage.setItem(PREFIX + item.key, JSON.stringify(item));
const unsent = () => stored().filter((item) => !item.outcome);

function forget(key) {
  localStorage.removeItem(PREFIX + key);
  announce();
}

const inTurn = (a, b) => a.turn - b.turn || a.key.localeCompare(b.key);
const pending = (queue) => [...unseen.values()].filter((item) => item.queue === queue).sort(inTurn);

// An entry keeps its first key as its name, however often it is changed.
const nameOf = (item) => Object.fromEntries(item.fields).changes || item.key;

// An attempt that seemed to fail may have arrived, so the server is told of every change.
function supersede(name, item) {
  const old = [...unsent(), ...unseen.values()].find((each) => nameOf(each) === name);
  store({ ...item, ...(old && { turn: old.turn, at: old.at }) });
  if (!old) return;
  localStorage.removeItem(PREFIX + old.key);
  unseen.delete(old.key);
}

function takeBack(item) {
  const fields = [...item.fields.filter(([name]) => name !== "changes"), ["changes", nameOf(item)], ["taken_back", "1"]];
  const { queue, url, page, label } = item;
  supersede(nameOf(item), { key: newKey(), turn: nextTurn(), queue, url, page, label, fields, isTakenBack: true });
  announce();
  flush();
}

// A page whose form can show an unsent item again offers this.
const editor = { accepts: () => false, open: () => {} };

function withChoices(item, _, items) {
  const open = items.filter((each) => each.queue === item.queue && !each.outcome && !each.isTakenBack);
  const trouble = troubles.get(item.key);
  // Only the last, since each says which one it follows.
  return { ...item, trouble, mayChange: editor.accepts(item), mayTakeBack: item === open.at(-1) && trouble !== "stuck" };
}

// The items that a page fetched from now on will show.
function answered() {
  const waiting = new Set(unsent().map((item) => item.key));
  return [...unseen.keys()].filter((key) => !waiting.has(key));
}

const markSeen = (keys) => keys.forEach((key) => unseen.delete(key));
const isSending = () => sending !== null;

function announce() {
  if (!document.querySelector("[data-live]")) markSeen(answered()); // No refresh will come.
  for (const item of unsent()) {
    // Another tab may have changed it.
    for (const old of unseen.values()) if (nameOf(old) === nameOf(item)) unseen.delete(old.key);
    unseen.set(item.key, item);
  }
  for (const reason of document.querySelectorAll("[data-blocked-by]")) {
    if (!pending(reason.dataset.blockedBy).length) reason.remove();
  }
  showQueue(stored().map(withChoices), { change: editor.open, takeBack, forget });
  document.dispatchEvent(new Event("cccj:queue"));
}

// Signing in again changes the token, so it is never stored with the item.
async function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  return cookie ? cookie[1] : (await request(settings.token)).text;
}

// Only an answer that echoes the key takes an item out of the queue.
async function send(item) {
  const { response, text } = await request(item.url, {
    method: "POST",
    redirect: "manual",
    headers: { "X-Queue-Key": item.key, "X-Queue-Age": Date.now() - (item.at ?? Date.now()), "X-CSRFToken": await csrfToken() },
    body: new URLSearchParams(item.fields),
  });
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  const { key, outcome, message } = isJson ? JSON.parse(text) : {};
  if (key !== item.key) {
    const needsSignIn = response.type === "opaqueredirect" || response.status === 403;
    const isServerAway = response.status >= 500 || [408, 429].includes(response.status);
    if (isServerAway) troubles.delete(item.key);
    else troubles.set(item.key, needsSignIn ? "sign-in" : "stuck");
    return false;
  }
  if (outcome === "saved" && !message) localStorage.removeItem(PREFIX + key);
  else if (localStorage.getItem(PREFIX + key)) store({ ...item, outcome, message });
  return true;
}

async function sendAll() {
  const held = new Set(); // Nothing may overtake an item of its own queue.
  for (let item; (item = unsent().find(({ queue }) => !held.has(queue))); ) {
    if (!(await send(item).catch(() => false))) held.add(item.queue);
    announce();
  }
}

function flush() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

// Browsers withhold crypto.randomUUID over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const nextTurn = () => Math.max(0, ...[...stored(), ...unseen.values()].map((item) => item.turn)) + 1;

function enqueue(form, submitter) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const item = {
    key: newKey(),
    turn: nextTurn(),
    at: Date.now(),
    page: location.pathname,
    queue: form.dataset.queue,
    url: new URL(action, location.href).href,
    label: submitter?.dataset.label ?? form.dataset.label ?? "",
    fields,
  };
  supersede(nameOf(item), item);
}

function block(form) {
  if (form.querySelector("[data-blocked-by]")) return;
  const reason = document.getElementById("live-blocked").content.firstElementChild.cloneNode(true);
  reason.dataset.blockedBy = form.dataset.needsSent;
  form.prepend(reason);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (form.dataset.needsSent && pending(form.dataset.needsSent).length) {
    event.preventDefault();
    block(form);
  } else if (form.dataset.queue) {
    try {
      enqueue(form, event.submitter);
    } catch {
      return; // Storage is full or forbidden: the browser sends the form itself.
    }
    event.preventDefault();
    form.reset();
    announce();
    flush();
  }
});

// A double tap is one deal, not two. Not even the page's own script hears the second.
let tapped = null;
function ignoreDoubleTap(event) {
  const button = event.target.closest?.("[data-queue] button");
  if (button?.type === "submit" && button === tapped && event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  }
  tapped = button;
}
addEventListener("click", ignoreDoubleTap, { capture: true });

for (const item of unsent()) unseen.set(item.key, item);
addEventListener("storage", announce);
addEventListener("pageshow", announce); // A page that Back restores has missed what was stored.
addEventListener("online", flush);
addEventListener("DOMContentLoaded", () => {
  announce();
  flush();
});
setInterval(flush, RETRY_MS);
window.cccjQueue = { pending, nameOf, editor, stored, forget, answered, markSeen, isSending, announce, flush };
