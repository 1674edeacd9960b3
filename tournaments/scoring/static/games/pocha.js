// Pocha: the cells stand in bidding order, and the dealer may not make the bids add up.

const { keypad } = window.cccjGames;
const { cellsOf, sum } = window.cccjShares;

const EXACT = 10;
const A_TRICK = 5;

function points(fields, state) {
  const [bids, tricks] = ["bids", "tricks"].map((name) => keypad.counts(fields, state, name));
  const score = (bid, taken) => (bid === taken ? EXACT + A_TRICK * taken : -state.settings.miss * Math.abs(bid - taken));
  return state.seats.map((seat, at) => [seat, score(bids[at], tricks[at]) || 0]);
}

function draw(state) {
  const { seats, turn } = state;
  for (const label of document.querySelectorAll("#typed [data-player]")) {
    const after = seats.indexOf(Number(label.dataset.player)) - seats.indexOf(turn.dealer) - 1;
    label.style.order = (after + seats.length) % seats.length;
  }
  keypad.draw(state);
}

function checkBids({ target }) {
  const [group, notice] = [target.querySelector("[data-ask=bids]"), target.querySelector("[data-forbids]")];
  if (!group) return;
  const bids = cellsOf(group).sort((a, b) => a.closest("label").style.order - b.closest("label").style.order);
  const [dealer, cards] = [bids.at(-1), Number(group.dataset.most)];
  const others = bids.slice(0, -1);
  const forbidden = others.every(({ value }) => value) ? cards - sum(others) : NaN;
  const name = dealer.closest("label").querySelector("span").textContent;
  const { forbids, allows, tooHigh } = notice.dataset;
  const words = forbidden >= 0 ? forbids : forbidden < 0 ? allows : "";
  notice.textContent = words.replace("{bid}", forbidden).replace("{name}", () => name);
  for (const bid of bids) {
    bid.dataset.forbidden = bid === dealer ? forbidden : "";
    const isForbidden = bid === dealer && bid.value !== "" && Number(bid.value) === forbidden;
    bid.setCustomValidity(isForbidden ? notice.textContent : Number(bid.value) > cards ? tooHigh : "");
  }
}

document.addEventListener("cccj:cells", checkBids);
window.cccjGames.pocha = { points, draw };
