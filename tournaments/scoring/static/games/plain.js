// The plain pad: a tick ends the game, with or without a last deal.

const { keypad } = window.cccjGames;

document.addEventListener("cccj:cells", ({ target }) => {
  const [end, cells] = [target.querySelector("[name=end]"), [...target.querySelectorAll("[data-cell]")]];
  if (end) for (const cell of cells) cell.required = !end.checked || cells.some(({ value }) => value);
});

window.cccjGames.plain = { ...keypad, isOver: ({ unsent }) => unsent.some(({ end }) => end) };
