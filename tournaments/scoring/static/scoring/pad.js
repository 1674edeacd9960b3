// Every pad: it keeps what is half entered, and carries on while deals wait in the phone's queue.
// The server judges each deal, so the totals here are provisional until it has answered.
//
// A game's script may set `window.cccjGame`, with any of:
//   points(fields, state)    each seat with its points, for an unsent deal
//   describe(fields, state)  that deal in words
//   draw(state)              whatever its own input shows

const pad = document.getElementById("pad");
const game = window.cccjGame ?? {};

const all = (selector) => [...pad.querySelectorAll(selector)];
const fill = (name, text) => all(`[data-fill=${name}]`).forEach((each) => (each.textContent = text));
const show = (name, isShown) => all(`[data-show=${name}]`).forEach((each) => (each.hidden = !isShown));
const pointsIn = (fields, state) => game.points?.(fields, state) ?? [];
const isPenalty = (fields) => "seen" in fields;

// A deal takes minutes, in which a phone may put the page away, so its draft is stored. It keeps
// the number that it began with: if another phone enters that deal meanwhile, the server then
// sees one deal twice, and not two deals.
const DRAFT = `cccj:draft:${location.pathname}`;
let draft = null;
try {
  draft = JSON.parse(localStorage.getItem(DRAFT));
} catch {}

function keep(newDraft) {
  draft = newDraft;
  try {
    if (draft) localStorage.setItem(DRAFT, JSON.stringify(draft));
    else localStorage.removeItem(DRAFT);
  } catch {}
}

function drawDraft() {
  for (const input of all("#typed input")) {
    const value = draft?.fields[input.name] ?? "";
    if (!draft && input.type !== "hidden") continue;
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.value !== value) input.value = value;
  }
}

// The server's state, with whatever in the queue it has not seen yet.
function provisional() {
  const state = { ...JSON.parse(pad.dataset.state), unsent: [], isAtLimit: false };
  state.called = (deal) => state.penalties.filter((number) => number === deal).length;
  for (const item of window.cccjQueue.pending(state.queue)) {
    const fields = Object.fromEntries(item.fields);
    const number = Number(fields[state.numberField]);
    if (number < state.next) continue;
    if (!isPenalty(fields)) {
      for (const [seat, points] of pointsIn(fields, state)) state.totals[seat] += points;
      state.next = number + 1;
      state.isAtLimit = Math.max(...Object.values(state.totals)) >= (state.limit ?? Infinity);
    } else if (Number(fields.seen) === state.called(number)) {
      state.totals[fields.seat] += state.penalty;
      state.penalties.push(number);
    }
    state.unsent.push(fields);
  }
  state.number = Math.min(draft?.number ?? state.next, state.next);
  return state;
}

function drawTotals({ totals, limit }) {
  for (const total of all("[data-total]")) total.textContent = totals[total.dataset.total];
  for (const toGo of all("[data-to-go]")) {
    toGo.querySelector("i").textContent = Math.max(limit - totals[toGo.dataset.toGo], 0);
  }
}

function drawTurn({ turns, number, names }) {
  const { dealer, resting, note, receivers } = turns[(number - 1) % turns.length];
  const rests = (element) => resting.includes(Number(element.dataset.seat));
  fill("note", note);
  fill("dealer", names[dealer]);
  fill("resting", resting.map((seat) => names[seat]).join(", "));
  all("#typed [data-seat]").forEach((row) => (row.disabled = rests(row)));
  all("#renunci [data-seat]").forEach((choice) => (choice.hidden = rests(choice)));
  for (const passes of all("#typed .passes")) {
    const receiver = names[receivers[passes.closest("[data-seat]").dataset.seat]];
    passes.hidden = !receiver;
    passes.querySelector("span").textContent = receiver ?? "";
  }
}

function draw() {
  if (!pad.querySelector("#deal")) return;
  const state = provisional();
  const { number } = state;
  drawDraft();
  drawTotals(state);
  if (state.turns) drawTurn(state);
  fill("number", number);
  all(`[data-queue] [name=${state.numberField}]`).forEach((input) => (input.value = number));
  all("[name=seen]").forEach((input) => (input.value = state.called(number)));
  show("provisional", state.unsent.length > 0);
  show("sent", !state.unsent.length);
  show("at-limit", state.isAtLimit);
  show("entry", !state.isAtLimit);
  show("replay", state.called(number) > 0);
  show("overtaken", number < state.next);
  game.draw?.(state);
}

// What the list of unsent items calls this one.
function label(form) {
  const state = provisional();
  const fields = Object.fromEntries(new FormData(form));
  const spell = ([seat, points]) => `${state.names[seat]} ${points}`;
  const what = isPenalty(fields)
    ? `${form.dataset.renunciLabel}, ${state.names[fields.seat]} +${state.penalty}`
    : (game.describe?.(fields, state) ?? pointsIn(fields, state).map(spell).join(", "));
  const deal = pad.querySelector("#deal").dataset.dealLabel.replace("{number}", state.number);
  return `${state.title}, ${deal}: ${what}`;
}

// On the document, so that the game's own listeners have filled in what they can.
document.addEventListener("input", ({ target }) => {
  if (!target.closest("#typed")) return;
  const names = new Set(all("#typed input").map((input) => input.name));
  const typed = [...new FormData(target.form)].filter(([name, value]) => names.has(name) && value);
  keep(typed.length ? { number: provisional().number, fields: Object.fromEntries(typed) } : null);
  draw();
});

pad.addEventListener("submit", ({ target: form }) => {
  if (!form.dataset.queue) return;
  form.dataset.label = label(form);
  keep(null);
  if (form.id !== "deal") {
    form.closest("details").open = false;
    setTimeout(() => pad.querySelector("#deal").reset());
  }
  document.activeElement?.blur();
  pad.querySelector("#board")?.scrollIntoView({ block: "nearest" });
});

pad.addEventListener("reset", () => {
  keep(null);
  setTimeout(draw);
});

document.addEventListener("cccj:queue", draw);
document.addEventListener("cccj:updated", draw);
draw();
