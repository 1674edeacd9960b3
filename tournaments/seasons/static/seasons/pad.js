// Carries the pad on while deals wait in the phone's queue. The server supplies the cycle of
// dealers, rests and passes; the totals here are provisional until it has answered.

const pad = document.getElementById("pad");
const HEARTS = 13;
const ALL_POINTS = 26;

// The deal that the half-filled form is for. It stays so even if another phone enters that deal.
let begun = null;

const all = (selector) => [...pad.querySelectorAll(selector)];
const fill = (name, text) => all(`[data-fill=${name}]`).forEach((each) => (each.textContent = text));
const show = (name, isShown) => all(`[data-show=${name}]`).forEach((each) => (each.hidden = !isShown));

function pointsIn(fields) {
  const counts = Object.entries(fields).filter(([name]) => name.startsWith("hearts_"));
  const rest = counts.reduce((left, [, count]) => left - Number(count), HEARTS);
  const taken = counts.map(([name, count]) => {
    const seat = name.replace("hearts_", "");
    return [seat, (count === "" ? rest : Number(count)) + (seat === fields.queen ? 13 : 0)];
  });
  const isSweep = taken.some(([, points]) => points === ALL_POINTS);
  return taken.map(([seat, points]) => [seat, isSweep ? ALL_POINTS - points : points]);
}

// The server's state, with whatever in the queue it has not seen yet.
function provisional(queue) {
  const state = { ...JSON.parse(pad.dataset.state), isProvisional: false, isAtLimit: false };
  state.called = (deal) => state.renuncis.filter((number) => number === deal).length;
  for (const item of window.cccjQueue?.pending(queue) ?? []) {
    const fields = Object.fromEntries(item.fields);
    if (Number(fields.deal) !== state.next) continue;
    if (fields.queen) {
      for (const [seat, points] of pointsIn(fields)) state.totals[seat] += points;
      state.next += 1;
      state.isAtLimit = Math.max(...Object.values(state.totals)) >= state.limit;
    } else if (Number(fields.seen) === state.called(state.next)) {
      state.totals[fields.seat] += ALL_POINTS;
      state.renuncis.push(state.next);
    }
    state.isProvisional = true;
  }
  return state;
}

function drawBoard({ totals, limit }) {
  for (const tile of all("#board [data-seat]")) {
    const total = totals[tile.dataset.seat];
    tile.querySelector("b").textContent = total;
    tile.querySelector("i").textContent = Math.max(limit - total, 0);
  }
}

function drawTurn(state, number) {
  const { dealer, resting, passing, receivers } = state.cycle[(number - 1) % state.cycle.length];
  const rests = (element) => resting.includes(Number(element.dataset.seat));
  fill("number", number);
  fill("passing", passing);
  fill("dealer", state.names[dealer]);
  fill("resting", resting.map((seat) => state.names[seat]).join(", "));
  for (const row of all(".takings fieldset")) {
    const receiver = state.names[receivers[row.dataset.seat]];
    row.disabled = rests(row);
    row.querySelector(".passes").hidden = !receiver;
    row.querySelector(".passes span").textContent = receiver ?? "";
  }
  all("#renunci [data-seat]").forEach((choice) => (choice.hidden = rests(choice)));
  all("#entry [name=deal]").forEach((input) => (input.value = number));
  pad.querySelector("#renunci [name=seen]").value = state.called(number);
}

function draw() {
  const form = pad.querySelector("#deal");
  if (!form) return;
  const state = provisional(form.dataset.queue);
  const number = Math.min(begun ?? state.next, state.next);
  drawBoard(state);
  drawTurn(state, number);
  show("provisional", state.isProvisional);
  show("sent", !state.isProvisional);
  show("at-limit", state.isAtLimit);
  show("entry", !state.isAtLimit);
  show("replay", state.called(number) > 0);
  show("overtaken", number < state.next);
  pad.dispatchEvent(new Event("cccj:turn", { bubbles: true }));
}

// What the list of unsent items calls this one.
function label(form) {
  const { names } = JSON.parse(pad.dataset.state);
  const fields = Object.fromEntries(new FormData(form));
  const what = fields.queen
    ? pointsIn(fields).map(([seat, points]) => `${names[seat]} ${points}`).join(", ")
    : `${form.dataset.renunciLabel}, ${names[fields.seat]} +${ALL_POINTS}`;
  return `${pad.querySelector("#deal").dataset.dealLabel.replace("{number}", fields.deal)}: ${what}`;
}

pad.addEventListener("input", ({ target }) => {
  if (target.form?.id === "deal") begun ??= Number(target.form.elements.deal.value);
});

pad.addEventListener("submit", ({ target: form }) => {
  if (!form.dataset.queue) return;
  form.dataset.label = label(form);
  if (form.id !== "deal") {
    form.closest("details").open = false;
    setTimeout(() => pad.querySelector("#deal").reset());
  }
  document.activeElement?.blur();
  pad.querySelector("#board").scrollIntoView({ block: "nearest" });
});

pad.addEventListener("reset", () => {
  begun = null;
  setTimeout(draw);
});

document.addEventListener("cccj:queue", draw);
document.addEventListener("cccj:updated", draw);
draw();
