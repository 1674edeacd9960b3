// Counts that add up to a known number, such as a deal's tricks: the last one fills itself in.
// A group has `data-shared`, with that number in `data-most`.

// The counts that filled themselves in are named in a field, so that the pad's draft has them.
const filledIn = (form) => form.elements.filled.value.split(" ");
const cellsOf = (group) => [...group.querySelectorAll("[data-cell]:enabled")];
const sum = (cells) => cells.reduce((total, cell) => total + Number(cell.value), 0);

function markFilledIn(group, cells) {
  const form = group.closest("form");
  const elsewhere = filledIn(form).filter((name) => name && !group.contains(form.elements[name]));
  form.elements.filled.value = [...elsewhere, ...cells.map(({ name }) => name)].join(" ");
}

function fillIn(group, edited) {
  const isOpen = (cell) => cell.value === "" || (cell !== edited && filledIn(cell.form).includes(cell.name));
  const open = cellsOf(group).filter(isOpen);
  const rest = group.dataset.most - sum(cellsOf(group).filter((cell) => !open.includes(cell)));
  const isKnown = rest === 0 || (rest > 0 && open.length === 1);
  const others = open.filter((cell) => cell !== edited);
  for (const cell of others) cell.value = isKnown ? rest : "";
  markFilledIn(group, isKnown ? others : []);
}

// The server checks this too, but a deal in the queue would be refused much later.
function checkSum(group) {
  const [cells, most] = [cellsOf(group), Number(group.dataset.most)];
  const total = sum(cells);
  const isRight = total === most || (total < most && cells.filter((cell) => !cell.value).length === 1);
  const problem = group.dataset.wrongSum.replace("{sum}", total).replace("{total}", most);
  for (const cell of group.querySelectorAll("[data-cell]")) {
    cell.setCustomValidity(isRight || cell !== cells[0] ? "" : problem);
  }
}

function giveAll(taker) {
  const group = taker.closest("[data-shared]");
  for (const cell of cellsOf(group)) cell.value = cell === taker ? group.dataset.most : 0;
  markFilledIn(group, cellsOf(group));
  taker.dispatchEvent(new Event("input", { bubbles: true }));
}

const check = () => document.querySelectorAll("[data-shared]").forEach(checkSum);

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-shared] [data-cell]")) return;
  fillIn(target.closest("[data-shared]"), target);
  check();
});

window.cccjShares = { cellsOf, sum, giveAll, check };
