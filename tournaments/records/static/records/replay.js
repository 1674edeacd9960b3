// Steps through the frames that the server made of a record.

import { card, element, pair } from "./cards.js";

const SWIPE_PIXELS = 40;

const sizeOf = (seat) => seat.cards.length + seat.unseen;

function seats(frame) {
  return element("ol", "", ...frame.seats.map((seat, at) => {
    const state = [seat.idle && "idle", frame.actor === at + 1 && "marked"].filter(Boolean);
    const count = seat.idle ? [] : [element("span", "count", card(), String(sizeOf(seat)))];
    const name = element("span", "name", element("b", "", String(at + 1)), seat.name);
    return element("li", state.join(" "), name, ...count, element("small", "", seat.note));
  }));
}

function cloth(frame, stockWord) {
  if (frame.trick) {
    return element("ol", "trick", ...frame.trick.map((code) => element("li", "", code ? card(code) : "")));
  }
  const pile = [card(frame.turned), ...(frame.stock > 1 ? [card()] : [])];
  const stock = element("div", frame.stock ? "stock" : "stock spent", ...pile, `${stockWord}: ${frame.stock}`);
  return element("div", "cloth", element("div", "bout", ...frame.pairs.map(pair)), stock);
}

function hands(frame) {
  return frame.seats.filter(sizeOf).map((seat) => {
    const backs = Array.from({ length: seat.unseen }, () => card());
    return element("li", "", element("b", "", seat.name), element("span", "fan", ...seat.cards.map(card), ...backs));
  });
}

function start(replay, frames) {
  const table = replay.querySelector("[data-table]");
  const caption = replay.querySelector("[data-caption]");
  const slider = replay.querySelector("[type=range]");
  const listing = document.querySelector(".listing");
  const last = frames.length - 1;
  let step = 0;

  function show(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    const frame = frames[step];
    table.dataset.seats = frame.seats.length;
    table.replaceChildren(cloth(frame, table.dataset.stock), seats(frame));
    replay.querySelector("[data-hands]").replaceChildren(...hands(frame));
    caption.textContent = frame.caption;
    caption.classList.toggle("red", Boolean(frame.fault));
    slider.value = step;
    slider.setAttribute("aria-valuetext", frame.caption);
    listing.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = listing.querySelector(`[value="${frame.line}"]`);
    line?.setAttribute("aria-current", "step");
    if (line) listing.scrollTop = line.offsetTop - listing.clientHeight / 2;
  }

  const go = { first: () => show(0), back: () => show(step - 1), next: () => show(step + 1), last: () => show(last) };
  const keys = { Home: go.first, ArrowLeft: go.back, ArrowRight: go.next, End: go.last };

  for (const button of replay.querySelectorAll("[data-go]")) button.addEventListener("click", go[button.dataset.go]);
  slider.max = last;
  slider.addEventListener("input", () => show(Number(slider.value)));

  document.addEventListener("keydown", (event) => {
    const isElsewhere = event.target.matches("input, textarea") || event.altKey || event.ctrlKey || event.metaKey;
    if (isElsewhere || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });

  let pressedAt = 0;
  table.addEventListener("pointerdown", (event) => (pressedAt = event.clientX));
  table.addEventListener("pointerup", (event) => (event.clientX - pressedAt > SWIPE_PIXELS ? go.back : go.next)());

  listing.addEventListener("click", (event) => {
    const found = frames.findLastIndex((frame) => frame.line === event.target.closest("li")?.value);
    if (found >= 0) show(found);
  });

  replay.hidden = false;
  // An illegal record opens at the move that breaks the rule.
  show(frames[last].fault ? last : 0);
}

const replay = document.querySelector("[data-replay]");
if (replay) start(replay, JSON.parse(document.getElementById("frames").textContent));
