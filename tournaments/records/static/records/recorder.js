// The tap recorder. A tap never waits for the network: it is kept on the phone at once. The server
// turns the taps into the notation and judges them whenever it can be reached.

import { RANKS, SUITS, card, cardButton, element, pair } from "./cards.js";

const TIMEOUT_MS = 8000;
const RETRY_MS = 2000;

const root = document.querySelector("[data-recorder]");
const part = (name) => root.querySelector(`[data-${name}]`);
const box = document.getElementById(root.dataset.recorder);
const { header, tablePath } = root.dataset;
const shelf = `record ${location.pathname} ${header}`;
const began = box.form.elements.began; // At a competition's table: the sheet when the record began.

// What was typed, and what was tapped after it.
let draft = { text: box.value, taps: [], began: began?.value };
let answered = null; // The draft that `advice` is about.
let advice = {};
let isAsking = false;
let sendWhenAnswered = null;

const isBlank = () => !draft.taps.length && draft.text.trim() === header.trim();
const isCard = (tap) => RANKS.includes(tap[0]) && SUITS.includes(tap[1]);
const isSeat = (tap) => /^\d$/.test(tap);

// A phone in private mode may refuse storage. The page still holds the taps then.
function stored(changes, name = shelf) {
  try {
    const kept = { ...JSON.parse(localStorage.getItem(name)), ...changes };
    if (changes) localStorage.setItem(name, JSON.stringify(kept));
    return kept;
  } catch {
    return {};
  }
}

function otherShelves() {
  try {
    const names = tablePath ? Object.keys(localStorage) : [];
    return names.filter((name) => name !== shelf && name.startsWith(`record ${tablePath}`));
  } catch {
    return [];
  }
}

// A correction can change the dealer and a removal the deal's number, and so the shelf. The newest
// is offered of the table's unsent records, and of those put aside at this deal or a later one.
function offer() {
  const numberOf = (name) => parseInt(name.slice(`record ${tablePath}`.length));
  const offers = [{ name: shelf, place: "earlier" }];
  for (const name of otherShelves()) {
    offers.push({ name, place: "draft" });
    if (numberOf(name) >= numberOf(shelf)) offers.push({ name, place: "earlier" });
  }
  return offers
    .map((each) => ({ ...each, record: stored(null, each.name)[each.place] }))
    .filter(({ record }) => record)
    .sort((a, b) => (b.record.at ?? 0) - (a.record.at ?? 0))[0];
}

function bringBack() {
  const { name, place, record } = offer();
  // A record that version 1.0.0 kept does not say when it began.
  change(name === shelf ? record : { began: "unknown", ...record });
  if (name !== shelf) stored({ [place]: null }, name);
}

function change(next) {
  draft = { began: draft.began, ...next, at: Date.now() };
  if (began && isBlank()) draft.began = began.dataset.now;
  if (began) began.value = draft.began;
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
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(root.dataset.advice, {
      method: "POST",
      body: new URLSearchParams({ text: asked.text, taps: asked.taps.join(" ") }),
      headers: { "Accept-Language": document.documentElement.lang },
      signal: controller.signal,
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

  part("trump")?.replaceChildren(advice.turned && !isBlank() ? card(advice.turned) : "");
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
  part("earlier").hidden = !(isBlank() && offer());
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
part("restore").addEventListener("click", bringBack);
part("clear").addEventListener("click", () => {
  putAside();
  change({ text: header, taps: [] });
});
box.addEventListener("input", () => change({ text: box.value, taps: [] }));

box.form.addEventListener("submit", (event) => {
  if (box.readOnly) {
    event.preventDefault();
    sendWhenAnswered = () => (event.submitter ?? box.form.querySelector("button.primary")).click();
  } else {
    // Whether it arrives cannot be known here, so the next visit offers it rather than assuming.
    putAside();
  }
});

part("pack").append(...SUITS.map((suit) => element("div", "", ...RANKS.map((rank) => cardButton(rank + suit)))));
root.hidden = false;
change(("bound" in root.dataset ? null : stored().draft) ?? draft);
