// Small comforts for every page. Each page works without them.

// Browsers withhold the clipboard API over plain HTTP, which is what a hall's Wi-Fi offers.
function copy(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text });
  document.body.append(box);
  box.select();
  document.execCommand("copy");
  box.remove();
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    copy(button.dataset.copy);
    button.textContent = button.dataset.done;
    button.focus();
  });
}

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

// On a phone the tabs scroll sideways: bring the current one into view.
for (const tab of document.querySelectorAll(".tabs [aria-current=page]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;
}
