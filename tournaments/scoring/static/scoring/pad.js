// Every pad: it keeps what is half entered, and carries on while deals wait in the phone's queue.
// The server judges each deal, so the totals here are provisional until it has answered.
//
// A game's script may set `window.cccjGames[name]`, with any of:
//   points(fields, state)    each seat with its points, for an unsent deal
//   advance(fields, state)   moves the state past that deal, where adding its points is not enough
//   describe(fields, state)  that deal in words
//   isOver(state)            whether the unsent deals end play, where no limit or length says so
//   draw(state)              whatever its own input shows

const queue = window.cccjQueue;
const { steadily } = window.cccjPatch;

const JUST_NOW_MS = 5000;

// Another table's page can take this one's place, so nothing of the page is held.
const one = (selector) => document.querySelector(`#pad ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#pad ${selector}`)];
const served = () => JSON.parse(document.getElementById("pad")?.dataset.state ?? "null");
const fill = (name, text) => all(`[data-fill=${name}]`).forEach((each) => (each.textContent = text));
const show = (name, isShown) => all(`[data-show=${name}]`).forEach((each) => (each.hidden = !isShown));
const gameOf = (state) => window.cccjGames?.[state.game] ?? {};
const pointsIn = (fields, state) => gameOf(state).points?.(fields, state) ?? [];
const isPenalty = (fields) => "seen" in fields;

// A deal takes minutes, in which a phone may put the page away, so its draft is stored. It keeps
// the sheet's state from when it was begun, by which the server tells whether the sheet has moved on.
const draftName = () => `cccj:draft:${location.pathname}`;
let draft = null;
let renunci = null; // The state from when the renunci's form was opened.

function keep(newDraft) {
  draft = newDraft;
  try {
    if (draft) localStorage.setItem(draftName(), JSON.stringify(draft));
    else localStorage.removeItem(draftName());
  } catch {}
}

function begin() {
  draft = renunci = null;
  try {
    draft = JSON.parse(localStorage.getItem(draftName()));
  } catch {}
  draw();
}

// The server's state, with whatever in the queue it has not seen yet.
function provisional() {
  const state = { ...served(), unsent: [], isOver: false };
  state.shown = state.next - 1;
  state.called = (deal) => state.penalties.filter((number) => number === deal).length;
  for (const item of queue.pending(state.queue).filter(({ isTakenBack }) => !isTakenBack)) {
    const fields = Object.fromEntries(item.fields);
    const number = Number(fields[state.numberField]);
    state.last = queue.nameOf(item);
    state.newest = { fields, number, at: item.at };
    if (state.last === draft?.changes) state.before = positionIn(state);
    if (number < state.next || state.last === draft?.changes) continue;
    if (!isPenalty(fields)) {
      (gameOf(state).advance ?? addUp)(fields, state);
      state.next = number + 1;
    } else if (Number(fields.seen) === state.called(number)) {
      state.totals[fields.seat] += state.penalty;
      state.penalties.push(number);
    }
    state.unsent.push(fields);
  }
  state.isOver ||= gameOf(state).isOver?.(state);
  state.number = draft?.changes ? draft.number : Math.min(draft?.number ?? state.next, state.next);
  if (state.number < state.next) state.before ??= draft.before;
  state.turn = state.turns?.[(state.number - 1) % state.turns.length];
  return state;
}

function addUp(fields, state) {
  for (const [seat, points] of pointsIn(fields, state)) state.totals[seat] += points;
  const isAtLimit = Math.max(...Object.values(state.totals)) >= (state.limit ?? Infinity);
  state.isOver = isAtLimit || Number(fields[state.numberField]) >= (state.length ?? Infinity);
}

// What decides who plays in a deal. A deal that the sheet has moved past keeps its own.
const positionIn = ({ totals, out, dealt }) => ({ totals: { ...totals }, out: { ...out }, dealt });

function asBegunNow(state) {
  return { number: state.next, after: state.last, seen: state.called(state.next), before: positionIn(state) };
}

function inWords(fields, state) {
  if (isPenalty(fields)) return `${state.names[fields.seat]} +${state.penalty}`;
  const spell = ([seat, points]) => `${state.names[seat]} ${points}`;
  return gameOf(state).describe?.(fields, state) ?? pointsIn(fields, state).map(spell).join(", ");
}

function titleOf(fields, state) {
  const deal = one("#last").dataset.dealLabel.replace("{number}", fields[state.numberField]);
  return isPenalty(fields) ? `${deal}, ${one("#last").dataset.renunciLabel}` : deal;
}

function drawDraft() {
  for (const input of all("#typed input")) {
    const value = draft?.fields[input.name] ?? "";
    if (!draft && input.type !== "hidden") continue;
    if (["radio", "checkbox"].includes(input.type)) input.checked = input.value === value;
    else if (input.value !== value) input.value = value;
  }
}

function drawBeginning(form, begun, state) {
  const values = { ...(begun ?? asBegunNow(state)), deals_shown: state.shown };
  values[state.numberField] = values.number;
  for (const name of [state.numberField, "after", "seen", "deals_shown", "changes"]) {
    if (form?.elements[name]) form.elements[name].value = values[name] ?? "";
  }
}

function drawLast(state) {
  const { newest, next, called } = state;
  const isBehind = (begun) => begun && !begun.changes && (begun.number < next || begun.seen < called(next));
  show("provisional", newest);
  show("sent", !newest);
  show("overtaken", isBehind(draft) || isBehind(renunci));
  if (!newest) return;
  fill("unsent-name", titleOf(newest.fields, state));
  fill("unsent-words", inWords(newest.fields, state));
  one("#unsent-age").dataset.since = (window.cccjLive.now() - (Date.now() - (newest.at ?? Date.now()))) / 1000;
}

function drawTotals({ totals, limit }) {
  for (const total of all("[data-total]")) total.textContent = totals[total.dataset.total];
  for (const toGo of all("[data-to-go]")) {
    toGo.querySelector("i").textContent = Math.max(limit - totals[toGo.dataset.toGo], 0);
  }
}

function drawTurn({ turn, names }) {
  const { dealer, resting, note, receivers } = turn;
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
  if (!one("#deal")) return;
  const state = provisional();
  const isChanging = Boolean(draft?.changes);
  drawDraft();
  drawBeginning(one("#deal"), draft, state);
  drawBeginning(one("#renunci form"), renunci, state);
  drawLast(state);
  drawTotals(state);
  if (state.turn) drawTurn(state);
  fill("number", state.number);
  show("changing", isChanging);
  show("entering", !isChanging);
  show("over", state.isOver && !isChanging);
  show("entry", !state.isOver || isChanging);
  show("replay", state.called(state.number) > 0 && !isChanging);
  gameOf(state).draw?.(state);
}

// The pad itself shows what waits for a ruling, for just as long as it waits.
function takeOverConflicts() {
  const name = served()?.queue;
  const notShownYet = queue.pending(name).map(({ key }) => key);
  for (const { key, at, ...item } of queue.stored()) {
    if (item.queue !== name || item.outcome !== "conflict" || notShownYet.includes(key)) continue;
    queue.forget(key);
    if (!draft && Date.now() - at < JUST_NOW_MS) steadily(() => one("#questions").scrollIntoView({ block: "nearest" }));
  }
}

queue.editor.accepts = (item) => {
  if (!one("#deal") || item.queue !== served().queue || item.isTakenBack) return false;
  // Where a deal decides who plays the next, only the server can show what a change does to later ones.
  const last = queue.pending(item.queue).filter(({ isTakenBack }) => !isTakenBack).at(-1);
  return !isPenalty(Object.fromEntries(item.fields)) && !(gameOf(served()).advance && item.key !== last?.key);
};

queue.editor.open = (item) => {
  const fields = Object.fromEntries(item.fields);
  const interrupted = draft?.changes ? draft.interrupted : draft;
  keep({ number: Number(fields[served().numberField]), after: fields.after, changes: queue.nameOf(item), fields, interrupted });
  draw();
  one("#deal").scrollIntoView({ block: "start" });
};

// On the document, so that the game's own listeners have filled in what they can.
document.addEventListener("input", ({ target }) => {
  if (!target.closest("#pad #typed")) return;
  const names = new Set(all("#typed input").map((input) => input.name));
  const typed = [...new FormData(target.form)].filter(([name, value]) => names.has(name) && value);
  const begun = draft ?? asBegunNow(provisional());
  keep(typed.length || draft?.changes ? { ...begun, fields: Object.fromEntries(typed) } : null);
  draw();
});

function noteRenunci({ target }) {
  if (target.id !== "renunci") return;
  renunci = target.open ? asBegunNow(provisional()) : null;
  draw();
}

// Before the queue takes the form, which it then resets.
function nameEntry({ target: form }) {
  if (!form.matches("#pad [data-queue]:not(#note)")) return;
  const [state, fields] = [provisional(), Object.fromEntries(new FormData(form))];
  form.dataset.label = `${state.title}, ${titleOf(fields, state)}: ${inWords(fields, state).replace("\n", " · ")}`;
  if (form.id !== "deal") {
    form.closest("details").open = false;
    setTimeout(() => one("#deal")?.reset()); // The deal is void, and so is what was typed of it.
  }
  document.activeElement?.blur();
  one("#board")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("toggle", noteRenunci, { capture: true });
document.addEventListener("submit", nameEntry, { capture: true });
document.addEventListener("reset", ({ target }) => {
  if (!target.matches("#pad #deal")) return;
  keep(draft?.interrupted ?? null);
  setTimeout(draw);
});
document.addEventListener("cccj:queue", draw);
document.addEventListener("cccj:updated", draw);
document.addEventListener("cccj:fetched", takeOverConflicts);
document.addEventListener("cccj:page", begin);
begin();
