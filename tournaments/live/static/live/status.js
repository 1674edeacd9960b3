// Asking the server, and telling the person when that goes wrong. The words are in status.html.

const TIMEOUT_MS = 10_000;

const box = document.getElementById("live-status");
const part = (name) => box.querySelector(`[data-part=${name}]`);
let listed = "";

const settings = box.dataset;

// On poor Wi-Fi a request can hang for minutes without failing.
async function request(url, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { cache: "no-store", signal: controller.signal, ...options });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

function show(name, isShown) {
  part(name).hidden = !isShown;
}

function line(template, item, onPress) {
  const element = document.getElementById(template).content.firstElementChild.cloneNode(true);
  element.querySelector("strong").textContent = item.label;
  element.querySelector("button").addEventListener("click", onPress);
  return element;
}

function unsentLine(item, trouble, forget) {
  const element = line("live-unsent", item, () => confirm(settings.discard) && forget(item.key));
  element.querySelector("button").hidden = trouble !== "stuck";
  return element;
}

function answerLine(item, forget) {
  const element = line(`live-${item.outcome}`, item, () => forget(item.key));
  element.querySelector("span").textContent = item.message;
  return element;
}

function showQueue(items, troubles, forget) {
  const state = JSON.stringify([items, [...troubles]]);
  if (state === listed) return; // Drawing it anew would take the focus from a button.
  listed = state;
  const unsent = items.filter((item) => !item.outcome);
  const answers = items.filter((item) => item.outcome);
  const has = (trouble) => unsent.some((item) => troubles.get(item.key) === trouble);
  show("unsent", unsent.length);
  show("sign-in-to-send", has("sign-in"));
  show("stuck", has("stuck"));
  part("count").textContent = unsent.length;
  part("list").replaceChildren(...unsent.map((item) => unsentLine(item, troubles.get(item.key), forget)));
  part("answers").replaceChildren(...answers.map((item) => answerLine(item, forget)));
}

// The notices float at the foot of the screen. The page makes room, so they hide nothing for good.
new ResizeObserver(() => {
  document.body.style.paddingBottom = `${box.offsetHeight}px`;
  document.documentElement.style.scrollPaddingBottom = `${box.offsetHeight}px`;
}).observe(box);

document.addEventListener("htmx:sendError", () => show("no-answer", true));
document.addEventListener("htmx:afterSwap", () => show("no-answer", false));

window.cccjStatus = { settings, request, show, showQueue };
