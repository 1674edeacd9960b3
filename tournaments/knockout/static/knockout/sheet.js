// One digit to a cell: typing moves on by itself, so a paper sheet goes in without a pause.

const cells = [...document.querySelectorAll(".sheet [inputmode=numeric]")];

for (const [index, cell] of cells.entries()) {
  cell.addEventListener("focus", () => cell.select());
  cell.addEventListener("input", () => cell.value && cells[index + 1]?.focus());
}
