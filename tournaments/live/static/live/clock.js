// The server's time, and the countdowns and ages that run on it. A phone's own clock may be minutes off.

const offsets = [];
const running = new WeakSet();

// A reading is always late by its journey, so the greatest recent offset is the truest.
function setClock(serverMs) {
  offsets.unshift(serverMs - Date.now());
  offsets.splice(3);
  showCountdowns();
}

const isClockSet = () => offsets.length > 0;
const now = () => Date.now() + (isClockSet() ? Math.max(...offsets) : 0);

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });
const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];

function showAges() {
  for (const element of document.querySelectorAll("[data-since]")) {
    const age = Math.max(1, now() / 1000 - element.dataset.since);
    const [unit, seconds] = UNITS.find(([, seconds]) => age >= seconds);
    const text = words.format(-Math.floor(age / seconds), unit);
    if (element.textContent !== text) element.textContent = text;
  }
}

function showCountdowns() {
  showAges();
  if (!isClockSet()) return;
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const left = Math.max(0, Math.ceil(element.dataset.countdown - now() / 1000));
    const text = (!left && element.dataset.over) || `${twoDigits(left / 60)}:${twoDigits(left % 60)}`;
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("over", !left);
    if (left) running.add(element);
    else if (running.delete(element)) element.dispatchEvent(new Event("cccj:timeup", { bubbles: true }));
  }
}

setInterval(showCountdowns, 200);
window.cccjLive = { now, setClock, isClockSet, showCountdowns };
