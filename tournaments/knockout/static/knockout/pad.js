// Tapping players as they go out. The server judges each deal; this only collects the taps, and
// adds up what still waits in the phone's queue.

const pad = () => document.getElementById("pad");
const part = (name, within = pad()) => within.querySelector(`[data-part=${name}]`);
const buttons = () => [...pad().querySelectorAll(".taps button")];
const nameOf = (id) => buttons().find((button) => button.value === id)?.dataset.name ?? "";
const fill = (text, value) => text.replace("%s", () => value);

// A deal takes minutes, in which a phone may put the page away, so the taps are stored.
const storeName = `cccj:taps:${location.pathname}`;
let taps = { number: 0, order: [] };
try {
  taps = JSON.parse(localStorage.getItem(storeName)) ?? taps;
} catch {}

function remember(number, order) {
  taps = { number, order };
  try {
    if (order.length) localStorage.setItem(storeName, JSON.stringify(taps));
    else localStorage.removeItem(storeName);
  } catch {}
}

function unsent() {
  return window.cccjQueue
    .pending(pad().dataset.queue)
    .map(({ fields }) => Object.fromEntries(fields))
    .map(({ number, order }) => ({ number: Number(number), order: order.split(",") }))
    .filter(({ number }) => number >= Number(pad().dataset.next));
}

// Taps keep the number that they began with. If another phone enters that deal meanwhile, the
// server then sees one deal twice, and not two deals.
function dealNumber() {
  if (taps.order.length) return taps.number;
  return Math.max(Number(pad().dataset.next), ...unsent().map(({ number }) => number + 1));
}

// Once all but one are out, the one left has lost.
function result() {
  const seated = buttons().map((button) => button.value);
  const out = taps.order.filter((id) => seated.includes(id));
  const left = seated.filter((id) => !out.includes(id));
  return left.length === 1 ? [...out, ...left] : out;
}

function draw() {
  if (!pad()) return;
  const { mode, deal, points } = pad().dataset;
  const [waiting, order, worth] = [unsent(), result(), points.split(",").map(Number)];
  const losers = waiting.map((each) => each.order.at(-1));
  part("deal").textContent = fill(deal, dealNumber());
  if (losers.length) part("dealer").textContent = mode === "final" ? "…" : nameOf(losers.at(-1));
  for (const button of buttons()) {
    const place = order.indexOf(button.value) + 1;
    button.setAttribute("aria-pressed", place > 0);
    part("place", button).textContent = place || "";
    if (mode === "final") {
      button.disabled = losers.includes(button.value) || losers.length >= buttons().length - 1;
      continue;
    }
    const earned = ({ order }) =>
      order.includes(button.value) ? worth.at(order.indexOf(button.value) - order.length) : 0;
    part("total", button).textContent = waiting.reduce(
      (total, each) => total + earned(each),
      Number(button.dataset.total),
    );
  }
  if (mode === "order") {
    part("save").disabled = order.length < buttons().length;
    part("clear").disabled = !order.length;
  }
}

function send(order) {
  const form = pad();
  const { table, deal, lost } = form.dataset;
  form.elements.number.value = dealNumber();
  form.elements.order.value = order.join(",");
  const story = [...order.slice(0, -1).map(nameOf), fill(lost, nameOf(order.at(-1)))];
  form.dataset.label = `${table}, ${fill(deal, dealNumber())}: ${story.join(", ")}`;
  remember(0, []);
}

const DOUBLE_TAP_MS = 700;
let lastSent = -DOUBLE_TAP_MS;

document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("#pad button");
  if (!button) return;
  if (button === part("save")) {
    send(result());
  } else if (button === part("clear")) {
    remember(0, []);
  } else if (pad().dataset.mode === "order") {
    const others = taps.order.filter((id) => id !== button.value);
    const isTapped = others.length < taps.order.length;
    if (isTapped || !result().includes(button.value)) {
      remember(dealNumber(), isTapped ? others : [...others, button.value]);
    }
  } else if (timeStamp - lastSent > DOUBLE_TAP_MS) {
    lastSent = timeStamp;
    send([button.value]);
    pad().requestSubmit();
  }
  // The save button must stay enabled until its click has submitted the form.
  setTimeout(draw);
});

document.addEventListener("cccj:queue", draw);
document.addEventListener("cccj:updated", draw);
draw();
