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

// A search goes into the address, so that a reload or a live update keeps it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("[role=search]")) {
    history.replaceState(null, "", detail.xhr.responseURL);
  }
});

// On a phone the tabs scroll sideways: bring the current one into view.
for (const tab of document.querySelectorAll(".tabs [aria-current=page]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;
}
