// The tap recorder. A tap never waits for the network: it is kept on the phone at once. The server
// turns the taps into the notation and judges them whenever it can be reached.

import { RANKS, SUITS, card, cardButton, element, pair } from "./cards.js";

const TIMEOUT_MS = 8000;
const RETRY_MS = 2000;

const root = document.querySelector("[data-recorder]");
const part = (name) => root.querySelector(`[data-${name}]`);
const box = document.getElementById(root.dataset.recorder);
const { header } = root.dataset;
const shelf = `record ${location.pathname} ${header}`;

let draft = { text: box.value, taps: [] }; // What was typed, and what was tapped after it.
let answered = null; // The draft that `advice` is about.
let advice = {};
let isAsking = false;
let sendWhenAnswered = null;

const isBlank = () => !draft.taps.length && draft.text.trim() === header.trim();
const isCard = (tap) => RANKS.includes(tap[0]) && SUITS.includes(tap[1]);
const isSeat = (tap) => /^\d$/.test(tap);

// A phone in private mode may refuse storage. The page still holds the taps then.
function stored(changes) {
  try {
    const kept = { ...JSON.parse(localStorage.getItem(shelf)), ...changes };
    if (changes) localStorage.setItem(shelf, JSON.stringify(kept));
    return kept;
  } catch {
    return {};
  }
}

function change(next) {
  draft = next;
  sendWhenAnswered = null;
  stored({ draft: isBlank() ? null : draft });
  if (!draft.taps.length && box.value !== draft.text) box.value = draft.text;
  render();
  ask();
}

async function ask() {
  if (isAsking || answered === draft) return;
  isAsking = true;
  const asked = draft;
  try {
    const response = await fetch(root.dataset.advice, {
      method: "POST",
      body: new URLSearchParams({ text: asked.text, taps: asked.taps.join(" ") }),
      headers: { "Accept-Language": document.documentElement.lang },
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
    });
    [advice, answered] = [await response.json(), asked];
    part("offline").hidden = true;
  } catch {
    part("offline").hidden = false;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  isAsking = false;
  if (answered === draft && draft.taps.length) box.value = advice.text ?? box.value;
  render();
  if (answered === draft) sendWhenAnswered?.();
  else ask();
}

function render() {
  const { status, message = "", notes = [], pairs = [], waiting = [], gone = [] } = advice;
  const unanswered = draft.taps.slice(answered?.taps.length ?? 0);
  const seat = Number(unanswered.findLast(isSeat) ?? advice.seat);

  const prompt = part("prompt");
  prompt.classList.toggle("error", status === "illegal" || status === "unreadable");
  prompt.classList.toggle("success", status === "valid");
  if (prompt.textContent !== message) prompt.textContent = message;

  const loose = [...waiting, ...unanswered.filter(isCard)];
  const laid = part("laid");
  laid.replaceChildren(...pairs.map(pair), ...loose.map((code) => element("span", "waiting", card(code))));
  laid.scrollLeft = laid.scrollWidth;

  root.querySelectorAll("[data-seats] button").forEach((button, at) => {
    button.setAttribute("aria-pressed", at + 1 === seat);
    button.lastChild.textContent = notes[at] ?? "";
  });
  root.querySelector("[data-tap=transfer]")?.setAttribute("aria-pressed", Boolean(advice.transferring));
  // A card that is out of play fades but can be tapped: a referee records what really happens.
  for (const button of part("pack").querySelectorAll("button")) {
    button.classList.toggle("gone", gone.includes(button.dataset.tap));
  }
  part("last").textContent = isBlank() ? "" : box.value.trim().split("\n").at(-1);
  part("undo").disabled = part("clear").disabled = isBlank();
  part("earlier").hidden = !(isBlank() && stored().earlier);
  // Typing over a text that lacks the latest taps would lose them.
  box.readOnly = draft.taps.length > 0 && answered !== draft;
}

// Takes back the last card or move, with any player tapped since; or else the last typed line.
function undo() {
  const last = draft.taps.findLastIndex((tap) => !isSeat(tap));
  if (draft.taps.length) return change({ ...draft, taps: draft.taps.slice(0, Math.max(last, 0)) });
  const text = draft.text.trimEnd().replace(/[^\n]*$/, "");
  change({ text: text.trim() ? text : header, taps: [] });
}

// Keeps the record where "Bring it back" finds it.
function putAside() {
  if (!isBlank()) stored({ earlier: draft, draft: null });
}

root.addEventListener("click", ({ target }) => {
  const tap = target.closest("[data-tap]")?.dataset.tap;
  if (tap) change({ ...draft, taps: [...draft.taps, tap] });
});
part("undo").addEventListener("click", undo);
part("restore").addEventListener("click", () => change(stored().earlier));
part("clear").addEventListener("click", () => {
  putAside();
  change({ text: header, taps: [] });
});
box.addEventListener("input", () => change({ text: box.value, taps: [] }));

box.form.addEventListener("submit", (event) => {
  if (box.readOnly) {
    event.preventDefault();
    sendWhenAnswered = () => box.form.requestSubmit(event.submitter);
  } else {
    // Whether it arrives cannot be known here, so the next visit offers it rather than assuming.
    putAside();
  }
});

part("pack").append(...SUITS.map((suit) => element("div", "", ...RANKS.map((rank) => cardButton(rank + suit)))));
root.hidden = false;
change(("bound" in root.dataset ? null : stored().draft) ?? draft);
