// Small comforts for every page. Each page works without them.

// Back and reload would send a form again. A rewritten history entry is fetched like a link.
// A preview's becomes the page before it.
try {
  history.replaceState(history.state, "", document.querySelector("[data-stands-for]")?.dataset.standsFor);
} catch {
  history.replaceState(history.state, ""); // The page before had another scheme.
}

// A second tap would drop the first one's answer, and a live update may have given it a new key.
// After a while it is let through, in case the first was lost.
const DOUBLE_TAP_MS = 5000;
let lastSent = {};
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  const control = event.submitter ?? event.target;
  if (control === lastSent.control && event.timeStamp - lastSent.at < DOUBLE_TAP_MS) return event.preventDefault();
  lastSent = { control, at: event.timeStamp };
  keepKey(event.target);
});
addEventListener("pageshow", () => (lastSent = {}));

// What has just come takes no tap. Safari 15 ignores the animation of pointer-events that says so.
function ignoreEarlyTap(event) {
  const covers = ({ id, animationName, playState, effect }) =>
    (animationName ?? id) === "just-come" && playState === "running" && effect.target.contains(event.target);
  if (!event.detail || !document.getAnimations().some(covers)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("click", ignoreEarlyTap, { capture: true });

// Back fills a form in again, but its page comes with a new key. With the old one, the same words
// sent again take effect once.
function keepKey(form) {
  const key = form.querySelector("[name=key]");
  if (!key || !form.querySelector("input:not([type=hidden]), textarea, select")) return;
  const name = `key ${form.getAttribute("action") ?? ""}`;
  key.value = history.state?.[name] ?? key.value;
  history.replaceState({ ...history.state, [name]: key.value }, "");
}

// A refused form may be far down its page.
document.querySelector("main :is(.errorlist, form .notice.error:not([hidden]))")?.scrollIntoView({ block: "center" });

// Browsers withhold the clipboard API over plain HTTP, which is what a hall's Wi-Fi offers.
function copy(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text });
  document.body.append(box);
  box.select();
  document.execCommand("copy");
  box.remove();
}

function offerCopying() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}
offerCopying();
document.addEventListener("cccj:updated", offerCopying);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  copy(button.dataset.copy);
  button.textContent = button.dataset.done;
  button.focus();
});

// htmx is as big as all the rest, so it is fetched only for markup that uses it.
// A search counts once it has the focus or has been typed in.
let htmxScript = null;

const typedIn = () => [...document.querySelectorAll("[role=search] input")].filter((box) => box.value !== box.defaultValue);
const needsHtmx = () =>
  document.querySelector("[hx-get]:not([role=search]), [hx-post], [hx-boost]") ||
  document.activeElement?.closest("[role=search]") ||
  typedIn().length;

function loadHtmx() {
  // htmx never starts if it arrives between DOMContentLoaded and load.
  if (htmxScript || document.readyState !== "complete" || !needsHtmx()) return;
  htmxScript = document.createElement("script");
  htmxScript.src = document.querySelector("[name=htmx-config]").dataset.src;
  htmxScript.onerror = () => (htmxScript = null);
  htmxScript.onload = () => {
    // What was typed or chosen while it was on its way.
    for (const box of typedIn()) htmx.trigger(box, "input");
    for (const option of document.querySelectorAll("[hx-get] > option:checked:not([selected])")) htmx.trigger(option, "change");
  };
  document.head.append(htmxScript);
}

for (const name of ["readystatechange", "focusin", "input", "cccj:updated"]) document.addEventListener(name, loadHtmx);

// After a reload, Back can reach an address that htmx made while htmx is not here to show it.
addEventListener("popstate", ({ state }) => state?.htmx && !window.htmx && location.reload());

// When a sign-in has ended, the answer is another page, without the part that was asked for.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { responseURL, status } = event.detail.xhr;
  if (status === 403 || new URL(responseURL).pathname !== location.pathname) {
    event.preventDefault();
    location.assign(responseURL);
  }
});

// A public page is the same for everybody, so a browser that has had staff tabs here asks for them.
async function keepStaffTabs(tabs) {
  const { from } = tabs.dataset;
  if (!tabs.hidden) return localStorage.setItem(from, "staff");
  if (!localStorage.getItem(from)) return;
  tabs.hidden = false; // Now, so that nothing moves when they come.
  tabs.innerHTML = await fetch(from).then((answer) => (answer.ok ? answer.text() : ""));
  tabs.hidden = !tabs.innerHTML;
  if (tabs.hidden) localStorage.removeItem(from);
}
for (const tabs of document.querySelectorAll("#staff-tabs")) keepStaffTabs(tabs).catch(() => {});

// On a phone the tabs scroll sideways: bring the current one into view.
for (const tab of document.querySelectorAll(".tabs :is([aria-current=page], [aria-current=true])")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;
}
