// Ordinary playing cards in words and in pictures, and the pieces from which a game draws its own.
import { make, svg } from "./page.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const WIDTH_TO_HEIGHT = 63 / 88;

// "10H" as 10♥; any other card as it is.
export const face = (name) => name.replace(/^(10|[2-9AJQK])([SHDC])$/, (_, rank, suit) => rank + SUITS[suit]);

// `pattern` has one group, which takes in all that it matches.
export const inkedBy = (text, pattern, colourOf) =>
  text.split(pattern).map((part, index) => (index % 2 ? make("span", { class: `ink ${colourOf(part)}` }, part) : part));

export const inked = (text) => inkedBy(text, /((?:10|[2-9AJQK])[♥♦])/, () => "red");

export const drawnCard = (name, kind, ...children) =>
  make("span", { class: `card ${kind}`, role: "img", "aria-label": face(name) }, ...children);

export function card(name) {
  if (name === "BACK") return drawnCard(name, "back");
  if (face(name) !== name) return drawnCard(name, name.at(-1), name.slice(0, -1), make("br"), face(name).at(-1));
  return drawnCard(name, "special", make("small", {}, name));
}

export const rows = (list, draw) =>
  list.map(({ label, cards, note }) =>
    make("div", { class: "row" },
      make("header", {}, make("h3", {}, label), make("span", {}, note)), make("div", { class: "cards" }, ...cards.map(draw))));

const CORNERS = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

// Under a leaning camera a card is no rectangle: `slant` carries each corner into the picture.
export function outline({ x, y, size, angle, sure, slant }, width, height, kind = "") {
  const look = { class: `outline ${sure ? "sighting" : "unsure"} ${kind}` };
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  if (!slant) return svg("rect", { ...look, x: -width / 2, y: -height / 2, width, height, rx: 12, transform });
  const points = CORNERS.flatMap(([right, down]) => {
    const [across, along, depth] = slant.map(([a, b, c]) => (a * right * width + b * down * height) / size + c);
    return [across / depth, along / depth];
  });
  return svg("polygon", { ...look, points: points.join(" "), "stroke-linejoin": "round" });
}

// The name is drawn for a card of this many pixels, and grows and shrinks with it.
const USUAL_SIZE = 285;

export function marked(mark) {
  const { x, y, size, label, sure } = mark;
  const text = face(label) + (sure || label === "?" ? "" : "?");
  const width = 28 * text.length + 34;
  const transform = `translate(${x} ${y + 0.55 * size}) scale(${size / USUAL_SIZE})`;
  const name = svg("g", { class: sure ? "sighting" : "unsure", transform },
    svg("rect", { class: "chip", x: -width / 2, y: -29, width, height: 58, rx: 29 }),
    svg("text", { "font-size": 42, class: /[♥♦]/.test(text) ? "ink red" : "" }, text));
  return [outline(mark, size * WIDTH_TO_HEIGHT, size), name];
}

// All the names lie over all the outlines.
export function marksOver(marks, draw) {
  const pairs = marks.map(draw);
  return [...pairs.map(([edge]) => edge), ...pairs.map(([, name]) => name)];
}
