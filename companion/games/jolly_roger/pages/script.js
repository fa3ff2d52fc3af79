// Jolly & Roger in the pages: pirates in their colours, the four battles, and tags.
import { card as plainCard, drawnCard, inkedBy, outline, rows as plainRows } from "/static/cards.js";
import { make, svg } from "/static/page.js";

const COLOURS = { R: "red", B: "blue", Y: "yellow", G: "green" };
const PIRATE = /^[RBYG]\d$/;
const TAG_MARGIN = 1.12; // an outline lies in a tag's white margin

export const inked = (text) => inkedBy(text, /(\b[RBYG][1-5]\b)/, ([letter]) => COLOURS[letter]);

const faceUp = (name) =>
  (PIRATE.test(name) ? drawnCard(name, name[0], name[1], make("small", {}, COLOURS[name[0]])) : plainCard(name));

// A back in a crew is a parrot, and counts 1. Anywhere else it is plunder, whose worth is not told.
const crewCard = (name) => (name === "BACK" ? drawnCard("Parrot", "parrot", "1") : faceUp(name));
const card = (name) => (name === "BACK" ? drawnCard("Plunder", "plunder", "?") : faceUp(name));

// Rows such as "Red 9: Anne" and "Red 9: Bart", noted "strength 3, captain", are the two sides of a battle.
const prizeOf = ({ label }) => label.match(/^(\w+ \d+): /)?.[1];

function side({ label, cards, note }) {
  const strength = make("b", { class: note.includes("captain") ? "captain" : "" }, note.match(/\d+/)?.[0] ?? "");
  return make("div", { class: "battle-side", role: "group", "aria-label": `${label}, ${note}` },
    strength, make("div", { class: "cards" }, ...cards.map(crewCard)));
}

function battles(sides, players) {
  const each = [...new Set(sides.map(prizeOf))].map((prize) => {
    const [one, other] = sides.filter((row) => prizeOf(row) === prize).map(side);
    return make("div", { class: "battle" }, one, make("span", { class: `card ship ${prize[0]}` }, prize), other);
  });
  const names = make("header", {}, ...players.map((name) => make("h3", {}, name)));
  return make("div", { class: "battles" }, names, ...each, make("p", {}, "A strength in gold has the captain. Pale cards are parrots."));
}

export function rows(table, players) {
  const sides = table.rows.filter(prizeOf);
  return table.rows.flatMap((row) => (row === sides[0] ? battles(sides, players) : prizeOf(row) ? [] : plainRows([row], card)));
}

// Tags lie close together, so each is named on its own square.
export function marked(mark) {
  const { x, y, label } = mark;
  const [width, pirate] = [mark.size * TAG_MARGIN, PIRATE.test(label)];
  const word = label[0] + label.split("-")[0].slice(1).toLowerCase();
  const size = Math.round(width * (pirate ? 0.6 : Math.min(0.34, 1.7 / word.length)));
  const name = svg("text", { x, y, "font-size": size, class: pirate ? `ink ${COLOURS[label[0]]}` : "" }, word);
  return [outline(mark, width, width, "tag"), name];
}
