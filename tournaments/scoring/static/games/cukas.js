// Tapping players as they go out, or just the loser where nothing else counts.

const DOUBLE_TAP_MS = 700;
const LONG_LABEL = 30;
let lastSent = {};

const taps = () => document.querySelector(".taps");
const buttons = () => [...taps().children];
const isGone = (button) => "gone" in button.dataset;
const form = () => taps().closest("form");
const ids = (text) => text.split(",").filter(Boolean);
const tapped = () => ids(form().elements.taps.value);
const mode = () => taps().dataset.mode;

// Once all but one are out, the one left has lost.
function orderOf(taps) {
  const seated = buttons().filter((button) => !isGone(button)).map((button) => button.value);
  const out = taps.filter((id) => seated.includes(id));
  const left = seated.filter((id) => !out.includes(id));
  return out.length && left.length === 1 && mode() === "order" ? [...out, ...left] : out;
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

const lost = (name) => taps().dataset.lost.replace("{name}", () => name);

function describe({ order }, { names }) {
  const out = ids(order).map((id) => names[id]);
  return [lost(out.pop()), out.join(", ")].filter(Boolean).join("\n");
}

const losersOf = (unsent) => unsent.map((fields) => ids(fields.order).at(-1));

function stillIn(unsent) {
  const out = mode() === "final" ? losersOf(unsent) : [];
  return buttons().filter((button) => !isGone(button) && !out.includes(button.value));
}

const isOver = ({ unsent }) => stillIn(unsent).length < 2;

function draw({ unsent, names }) {
  const { elements } = form();
  const [losers, left, isFinal] = [losersOf(unsent), stillIn(unsent), mode() === "final"];
  const order = orderOf(tapped()).filter((id) => left.some((button) => button.value === id));
  if (losers.length) form().querySelector("[data-fill=dealer]").textContent = isFinal ? "…" : names[losers.at(-1)];
  elements.order.value = order.join(",");
  for (const button of buttons()) {
    const place = order.indexOf(button.value) + 1;
    button.setAttribute("aria-pressed", place > 0);
    button.querySelector("b").textContent = (mode() === "order" && place) || "";
    button.classList.toggle("gone", !left.includes(button));
    button.disabled = !left.includes(button);
  }
  elements.save.disabled = order.length < (mode() === "order" ? left.length : 1);
  elements.clear.disabled = !tapped().length && !elements.changes.value;
  const { out, idle } = elements.save.dataset;
  if (!isFinal) return;
  const label = elements.save.firstElementChild;
  label.textContent = order.length ? out.replace("{name}", () => names[order[0]]) : idle;
  label.classList.toggle("long", label.textContent.length > LONG_LABEL);
}

document.addEventListener("click", ({ target, timeStamp }) => {
  const id = target.closest(".taps button")?.value;
  if (!id) return;
  if (mode() === "order") {
    if (tapped().includes(id)) setTaps(tapped().filter((other) => other !== id));
    else if (!orderOf(tapped()).includes(id)) setTaps([...tapped(), id]);
  } else if (mode() === "final") {
    setTaps([id]); // Nobody leaves the final until Save, which names them, is tapped too.
  } else if (id !== lastSent.id || timeStamp - lastSent.at > DOUBLE_TAP_MS) {
    lastSent = { id, at: timeStamp };
    setTaps([id]);
    form().elements.save.click();
  }
});

(window.cccjGames ??= {}).cukas = { points, describe, isOver, draw };
