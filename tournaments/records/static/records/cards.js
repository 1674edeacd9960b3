// Playing cards, drawn as SVG so that they look the same on every phone and at every size.

export const RANKS = [..."23456789TJQKA"];
export const SUITS = [..."CDSH"];

const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

// Each shape fills a square of 20 around the origin.
const SHAPES = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.5A4.7 4.7 0 1 1 1 4q.4 4 3 6h-8q2.6-2 3-6a4.7 4.7 0 1 1-2.7-6.5A4.7 4.7 0 0 1 0-10z",
  D: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z",
  H: "M0 10C-3 4-9.5 1-9.5-4.5c0-6 8-6.5 9.5-.5 1.5-6 9.5-5.5 9.5.5C9.5 1 3 4 0 10z",
  S: "M0-10C3-5 9-2 9 2.5c0 4.5-6 5.5-8 1.5q.4 4 3 6h-8q2.6-2 3-6c-2 4-8 3-8-1.5C-9-2-3-5 0-10z",
};

// Where the pips of each number card lie: [column, row], both from -1 to 1.
const rows = (...heights) => heights.flatMap((y) => [[-1, y], [1, y]]);
const PIPS = {
  2: [[0, -1], [0, 1]],
  3: [[0, -1], [0, 0], [0, 1]],
  4: rows(-1, 1),
  5: [...rows(-1, 1), [0, 0]],
  6: rows(-1, 0, 1),
  7: [...rows(-1, 0, 1), [0, -0.5]],
  8: [...rows(-1, 0, 1), [0, -0.5], [0, 0.5]],
  9: [...rows(-1, -1 / 3, 1 / 3, 1), [0, 0]],
  T: [...rows(-1, -1 / 3, 1 / 3, 1), [0, -2 / 3], [0, 2 / 3]],
};

const HATS = {
  J: "M-7-20q0-7 9-6l7-3-2 9z",
  Q: "M-6-20l-2-6 5 2 3-5 3 5 5-2-2 6z",
  K: "M-7-20v-9l4 4 3-5 3 5 4-4v9z",
};

const index = (code) => code[0].replace("T", "10");
export const cardName = (code) => index(code) + SYMBOLS[code[1]];

const pip = (suit, x, y, scale, flipped = false) =>
  `<path d="${SHAPES[suit]}" transform="translate(${x} ${y}) scale(${scale} ${flipped ? -scale : scale})"/>`;

// A card reads the same from either end.
const bothWays = (half) => `${half}<g transform="rotate(180)">${half}</g>`;

function middle([rank, suit]) {
  if (rank === "A") return pip(suit, 0, 0, 1.4);
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x * 7.5, y * 25, 0.5, y > 0)).join("");
  const figure = `<path d="M-12 0q0-11 12-11t12 11z"/><path class="gold" d="M-4-11h8L0-2z"/>
    <circle class="skin" cy="-16" r="5.8"/><path class="gold" d="${HATS[rank]}"/>
    <circle cx="-2" cy="-16.5" r=".7"/><circle cx="2" cy="-16.5" r=".7"/>`;
  return `<rect class="court" x="-12.5" y="-32" width="25" height="64" rx="2"/>${bothWays(figure)}`;
}

export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// The face of a card such as "TH", or a card's back when there is no code.
export function card(code) {
  if (!code) return element("span", "playing-card back");
  const narrow = code[0] === "T" ? 'textLength="15" lengthAdjust="spacingAndGlyphs"' : "";
  const corner = `<text x="-21" y="-25" ${narrow}>${index(code)}</text>${pip(code[1], -21, -16, 0.6)}`;
  const face = element("span", `playing-card suit-${code[1]}`);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(code));
  face.innerHTML = `<svg viewBox="-30 -42 60 84" aria-hidden="true">${bothWays(corner)}${middle(code)}</svg>`;
  return face;
}

// A card that fits a fingertip: just its rank and a large pip.
export function cardButton(code) {
  const button = element("button", `suit-${code[1]}`);
  button.type = "button";
  button.dataset.tap = code;
  button.setAttribute("aria-label", cardName(code));
  button.innerHTML = `${index(code)}<svg viewBox="-10 -10 20 20" aria-hidden="true">${pip(code[1], 0, 0, 1)}</svg>`;
  return button;
}

// An attack card, and the card that covers it if there is one.
export const pair = (codes) => element("span", "card-pair", ...codes.map(card));
