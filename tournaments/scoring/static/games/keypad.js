// The keys under a deal's cells. They type into the marked cell, so no phone keyboard opens.
// It works from the markup alone, since the page that corrects a deal has no pad.
//
// Before the keys are drawn, the form gets a `cccj:cells` event. A game's script may then disable
// cells, or give one a `data-forbidden` number.

const { cellsOf, sum, giveAll, check } = window.cccjShares;

const LONGEST = 4; // Digits.

let chosen = null; // The name of the cell that was tapped, or that is being typed digit by digit.
let isBegun = false; // Whether the next digit adds to that cell, and does not replace it.
let hasMovedOn = false; // Whether the last key was a whole number, which needs no Next after it.

const keypad = () => document.querySelector("[data-keypad]");
const mostIn = (cell) => Number(cell.closest("[data-ask]").dataset.most || NaN);
const place = (cell) => Number(cell.closest("label").style.order);

function cells() {
  const groups = [...keypad().querySelectorAll("[data-ask]")];
  return groups.flatMap((group) => cellsOf(group).sort((a, b) => place(a) - place(b)));
}

const current = () => cells().find(({ name }) => name === chosen) ?? cells().find(({ value }) => !value);

function choose(cell) {
  [chosen, isBegun, hasMovedOn] = [cell?.name, false, false];
}

function write(cell, value) {
  cell.value = value;
  cell.dispatchEvent(new Event("input", { bubbles: true }));
}

function withKey(text, key) {
  if (key === "rub") return text.slice(0, -1);
  if (key === "minus") return text.startsWith("-") ? text.slice(1) : `-${text}`;
  return text.replace("-", "").length < LONGEST ? (text + key).replace(/^(-?)0(?=\d)/, "$1") : text;
}

function press({ key, whole }) {
  const cell = current();
  if (whole) {
    choose(null);
    write(cell, whole);
    hasMovedOn = true;
  } else if (key === "next") {
    choose(hasMovedOn ? null : cells()[cells().indexOf(cell) + 1]);
  } else {
    const text = isBegun || key === "rub" ? cell.value : "";
    [chosen, isBegun, hasMovedOn] = [cell.name, true, false];
    write(cell, withKey(text, key));
  }
  draw();
}

function draw() {
  if (!keypad()) return;
  keypad().dispatchEvent(new Event("cccj:cells", { bubbles: true }));
  check();
  const cell = current();
  for (const each of keypad().querySelectorAll("[data-cell]")) {
    each.inputMode = "none";
    each.toggleAttribute("data-current", each === cell);
  }
  for (const group of keypad().querySelectorAll("[data-ask]")) {
    const { most, shared } = group.dataset;
    const [total, isFull] = [sum(cellsOf(group)), cellsOf(group).every(({ value }) => value)];
    const tally = group.querySelector("[data-tally]");
    tally.textContent = most ? `${total} / ${most}` : "";
    tally.classList.toggle("red", shared !== undefined && (total > most || (isFull && total < most)));
  }
  keypad().querySelector(".keys").hidden = false;
  for (const key of keypad().querySelectorAll(".keys button")) {
    const { whole } = key.dataset;
    key.disabled = !cell || whole > mostIn(cell) || Boolean(whole && whole === cell.dataset.forbidden);
  }
}

// With unsent deals, the phone is at another deal than the one that the server drew.
function drawAsks({ turn }) {
  for (const group of document.querySelectorAll("#typed [data-ask]")) {
    const [label, most] = turn.asks[group.dataset.ask] ?? [];
    group.hidden = group.disabled = !label;
    group.dataset.most = most ?? "";
    group.querySelector("[data-label]").textContent = label ?? "";
  }
}

const turnOf = (fields, { turns, numberField }) => turns[(fields[numberField] - 1) % turns.length];

// Each seat's count of that name. In a share, the one that is left out is the rest.
function counts(fields, state, name) {
  const [, most, isShared] = turnOf(fields, state).asks[name];
  const typed = state.seats.map((seat) => fields[`${name}_${seat}`] || null);
  const rest = most - typed.reduce((total, count) => total + Number(count), 0);
  return typed.map((count) => (count === null ? (isShared ? rest : null) : Number(count)));
}

function points(fields, state) {
  const asks = Object.entries(turnOf(fields, state).asks);
  const worth = asks.map(([name, [, , , each]]) => counts(fields, state, name).map((n) => n && n * each));
  const taken = (seat, at) => (worth[0][at] === null ? [] : [[seat, worth.reduce((total, row) => total + row[at], 0)]]);
  return state.seats.flatMap(taken);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-keypad] .keys button")) return press(target.dataset);
  if (!target.matches("[data-keypad] [data-cell]")) return;
  choose(target);
  target.select();
  // Only one of them took it, so a tap says who.
  if (mostIn(target) === 1 && target.closest("[data-shared]")) giveAll(target);
  draw();
});
document.addEventListener("input", ({ target }) => target.closest("[data-keypad]") && draw());
document.addEventListener("reset", () => choose(null));
document.addEventListener("cccj:page", () => choose(null));
document.addEventListener("DOMContentLoaded", draw);

(window.cccjGames ??= {}).keypad = {
  counts,
  points,
  draw(state) {
    drawAsks(state);
    draw();
  },
};
