// Tapping players as they go out, or just the loser where nothing else counts.

const DOUBLE_TAP_MS = 700;
let lastSent = -DOUBLE_TAP_MS;

const taps = () => document.querySelector(".taps");
const buttons = () => [...taps().children];
const form = () => taps().closest("form");
const ids = (text) => text.split(",").filter(Boolean);
const tapped = () => ids(form().elements.taps.value);
const isLoserOnly = () => !form().elements.save;

// Once all but one are out, the one left has lost.
function orderOf(taps) {
  const seated = buttons().map((button) => button.value);
  const out = taps.filter((id) => seated.includes(id));
  const left = seated.filter((id) => !out.includes(id));
  return out.length && left.length === 1 && !isLoserOnly() ? [...out, ...left] : out;
}

function setTaps(taps) {
  const input = form().elements.taps;
  input.value = taps.join(",");
  form().elements.order.value = orderOf(taps).join(",");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function points({ order }, { worth }) {
  return ids(order).map((id, place, all) => [id, worth.at(place - all.length)]);
}

function describe({ order }, { names }) {
  const out = ids(order).map((id) => names[id]);
  const loser = out.pop();
  return [...out, taps().dataset.lost.replace("{name}", () => loser)].join(", ");
}

function draw({ unsent, names }) {
  const { elements } = form();
  const order = orderOf(tapped());
  const losers = unsent.map((fields) => ids(fields.order).at(-1));
  const eliminates = "eliminates" in taps().dataset;
  const dealer = form().querySelector("[data-fill=dealer]");
  if (losers.length) dealer.textContent = eliminates ? "…" : names[losers.at(-1)];
  elements.order.value = order.join(",");
  for (const button of buttons()) {
    const place = order.indexOf(button.value) + 1;
    button.setAttribute("aria-pressed", place > 0);
    button.querySelector("b").textContent = place || "";
    button.disabled = eliminates && (losers.includes(button.value) || losers.length >= buttons().length - 1);
  }
  if (isLoserOnly()) return;
  elements.save.disabled = order.length < buttons().length;
  elements.clear.disabled = !order.length;
}

document.addEventListener("click", ({ target, timeStamp }) => {
  const id = target.closest(".taps button")?.value;
  if (!id) return;
  if (!isLoserOnly()) {
    if (tapped().includes(id)) setTaps(tapped().filter((other) => other !== id));
    else if (!orderOf(tapped()).includes(id)) setTaps([...tapped(), id]);
  } else if (timeStamp - lastSent > DOUBLE_TAP_MS) {
    lastSent = timeStamp;
    setTaps([id]);
    form().requestSubmit();
  }
});

window.cccjGame = { points, describe, draw };
