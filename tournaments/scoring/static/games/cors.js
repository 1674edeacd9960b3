// Typing a deal: the last count fills itself in, and one tap gives a player all 26.

const HEARTS = 13;
const QUEEN = 13;

// The counts that filled themselves in are named in a field, so that the pad's draft has them.
const filledIn = (form) => form.elements.filled.value.split(" ");
const markFilledIn = (form, inputs) => (form.elements.filled.value = inputs.map(({ name }) => name).join(" "));

const counts = (form) => [...form.querySelectorAll(".takings [type=number]:enabled")];
const sum = (inputs) => inputs.reduce((total, input) => total + Number(input.value), 0);

function fillIn(form, edited) {
  const open = counts(form).filter((input) => input.value === "" || (input !== edited && filledIn(form).includes(input.name)));
  const rest = HEARTS - sum(counts(form).filter((input) => !open.includes(input)));
  const isKnown = rest === 0 || (rest > 0 && open.length === 1);
  const others = open.filter((input) => input !== edited);
  for (const input of others) input.value = isKnown ? rest : "";
  markFilledIn(form, isKnown ? others : []);
}

// The server checks this too, but a deal in the queue would be refused much later.
function checkSum(form) {
  const inputs = counts(form);
  const total = sum(inputs);
  const isRight = total === HEARTS || (total < HEARTS && inputs.filter((input) => !input.value).length === 1);
  const problem = form.querySelector(".takings").dataset.wrongSum.replace("{sum}", total);
  for (const input of form.querySelectorAll(".takings [type=number]")) {
    input.setCustomValidity(isRight || input !== inputs[0] ? "" : problem);
  }
}

function sweep(row) {
  for (const input of counts(row.form)) input.value = row.contains(input) ? HEARTS : 0;
  markFilledIn(row.form, counts(row.form));
  row.querySelector("[name=queen]").checked = true;
  row.querySelector("[type=number]").dispatchEvent(new Event("input", { bubbles: true }));
}

function points(fields) {
  const hearts = Object.entries(fields).filter(([name]) => name.startsWith("hearts_"));
  const rest = hearts.reduce((left, [, count]) => left - Number(count), HEARTS);
  const taken = hearts.map(([name, count]) => {
    const seat = name.replace("hearts_", "");
    return [seat, (count === "" ? rest : Number(count)) + (seat === fields.queen ? QUEEN : 0)];
  });
  const isSweep = taken.some(([, points]) => points === HEARTS + QUEEN);
  return taken.map(([seat, points]) => [seat, isSweep ? HEARTS + QUEEN - points : points]);
}

function draw() {
  for (const button of document.querySelectorAll("[data-sweep]")) button.hidden = false;
  for (const takings of document.querySelectorAll(".takings")) checkSum(takings.closest("form"));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".takings [type=number]")) return;
  fillIn(target.form, target);
  checkSum(target.form);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-sweep]")) sweep(target.closest("fieldset"));
  if (target.matches(".takings [type=number]")) target.select();
});

draw();
(window.cccjGames ??= {}).cors = { points, draw };
