// How a game's cards and table look. A game's own script may export any of these in place of the plain one.
import { PARTS } from "/parts/all.js";
import { card, inked, marked, rows } from "./cards.js";

const PLAIN = {
  inked, // (sentence) => its text and nodes, with the cards that it names in their colours
  rows: (table) => rows(table.rows, card), // (public table, players' names) => the nodes that show it
  marked, // (mark) => the outline and the name of something that the camera read, as two SVG nodes
};

export const looksOf = (game) => ({ ...PLAIN, ...PARTS[game] });
