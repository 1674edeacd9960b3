// Typing a deal of Cors: one tap gives a player all 26.

const HEARTS = 13;
const QUEEN = 13;

function sweep(row) {
  row.querySelector("[name=queen]").checked = true;
  window.cccjShares.giveAll(row.querySelector("[data-cell]"));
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
  window.cccjShares.check();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-sweep]")) sweep(target.closest("fieldset"));
  if (target.matches(".takings [type=number]")) target.select();
});

draw();
(window.cccjGames ??= {}).cors = { points, draw };
