// Games in which whoever is above the limit is out. `games/elimination.py` has the rules.

const { keypad } = window.cccjGames;

const stillIn = ({ seats, out }) => seats.filter((seat) => !out[seat]);
const highest = (position) => Math.max(...stillIn(position).map((seat) => position.totals[seat]));

function mayReturn(position, number) {
  const enoughStayed = stillIn(position).length >= position.settings.stay_in;
  return position.seats.filter((seat) => enoughStayed && position.out[seat] === number - 1);
}

function dealerAmong(playing, { seats, dealt }) {
  return playing.find((seat) => seats.indexOf(seat) > seats.indexOf(dealt)) ?? playing[0];
}

function advance(fields, state) {
  const [number, total] = [Number(fields[state.numberField]), highest(state)];
  for (const seat of mayReturn(state, number).filter((each) => fields[`back_${each}`])) {
    state.totals[seat] = total;
    delete state.out[seat];
  }
  state.dealt = dealerAmong(stillIn(state), state);
  for (const [seat, points] of keypad.points(fields, state).filter(([each]) => !state.out[each])) {
    state.totals[seat] += points;
    if (state.totals[seat] > state.limit) state.out[seat] = number;
  }
  state.isOver = stillIn(state).length <= 1 || Boolean(fields.chinchon);
}

function describe(fields, state) {
  if (fields.chinchon) return `${state.names[fields.chinchon]} ★`;
  const spell = ([seat, points]) => `${state.names[seat]} ${points}${fields[`back_${seat}`] ? " (↻)" : ""}`;
  return keypad.points(fields, state).map(spell).join(", ");
}

const tickOf = (seat) => document.querySelector(`[name=back_${seat}]`);

function draw(state) {
  const before = { ...state, ...state.before };
  const returning = mayReturn(before, state.number);
  for (const seat of state.seats) {
    const tick = tickOf(seat);
    tick.disabled = tick.closest("label").hidden = !returning.includes(seat);
    tick.toggleAttribute("data-out", Boolean(before.out[seat]));
    tick.closest("label").querySelector("b").textContent = highest(before);
    document.querySelector(`#board [data-player="${seat}"]`).toggleAttribute("data-out", Boolean(state.out[seat]));
  }
  const dealer = dealerAmong(state.seats.filter((seat) => plays(tickOf(seat))), before);
  for (const each of document.querySelectorAll("[data-fill=dealer]")) each.textContent = state.names[dealer] ?? "";
  keypad.draw(state);
}

const plays = (tick) => !tick.hasAttribute("data-out") || (tick.checked && !tick.disabled);

function enableCells({ target }) {
  for (const tick of target.querySelectorAll("[name^=back_]")) {
    const seat = tick.name.replace("back_", "");
    const pick = target.querySelector(`[name=chinchon][value="${seat}"]`);
    if (pick) pick.disabled = pick.closest("label").hidden = !plays(tick);
    if (pick?.checked) pick.closest("details").open = true;
  }
  const isWon = Boolean(target.querySelector("[name=chinchon]:checked:enabled")?.value);
  for (const tick of target.querySelectorAll("[name^=back_]")) {
    const cell = target.querySelector(`[name=${tick.name.replace("back_", "points_")}]`);
    cell.disabled = isWon || !plays(tick);
    cell.required = true;
    if (!plays(tick)) cell.value = "";
  }
}

// A choice that is folded away would end the game unseen.
function dropChinchon({ target }) {
  const nobody = target.id === "chinchon" && !target.open && target.querySelector("[value='']");
  if (nobody && target.querySelector(":checked")?.value) nobody.click();
}

document.addEventListener("cccj:cells", enableCells);
document.addEventListener("toggle", dropChinchon, { capture: true });
window.cccjGames.elimination = { advance, describe, draw };
