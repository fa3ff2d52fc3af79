// The recap of a finished game, with a plot of the lead where the game has one.
import { looksOf } from "./looks.js";
import { make, svg } from "./page.js";

const [WIDTH, HEIGHT, LABEL] = [320, 190, 18]; // a label's line, in the plot's own units

// A bar for each round: up while the first player led, and down while the second did.
function plot(leads, players) {
  const [above, below] = [Math.max(1, ...leads), Math.max(1, ...leads.map((lead) => -lead))];
  const scale = (HEIGHT - 3 * LABEL) / (above + below);
  const [level, step] = [LABEL + above * scale, WIDTH / leads.length];
  const bars = leads.map((lead, index) => {
    const [x, tip] = [(index + 0.5) * step, level - lead * scale];
    return svg("g", { class: lead < 0 ? "second" : lead > 0 ? "first" : "" },
      svg("rect", { x: x - step / 3, y: Math.min(tip, level), width: step / 1.5, height: Math.abs(tip - level), rx: 2 }),
      svg("text", { x, y: lead < 0 ? tip + 14 : tip - 5 }, Math.abs(lead)),
      svg("text", { x, y: HEIGHT - 2, class: "round" }, index + 1));
  });
  const said = leads.map((lead, index) => `round ${index + 1}, ${lead ? `${players[+(lead < 0)]} by ${Math.abs(lead)}` : "level"}`);
  return make("figure", { class: "leads" },
    make("figcaption", {}, "The lead after each round:",
      make("bdi", { class: "first" }, `▲ ${players[0]}`), make("bdi", { class: "second" }, `▼ ${players[1]}`)),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `The lead: ${said.join("; ")}` },
      svg("line", { x2: WIDTH, y1: level, y2: level }), ...bars));
}

// No nodes until the game is over.
export function recapOf({ game, players, recap, leads }) {
  if (!recap?.length) return [];
  const sentences = recap.map((text) => make("p", {}, ...looksOf(game).inked(text)));
  return [make("section", { class: "panel recap", "aria-label": "The story of the game" },
    make("h3", {}, "The story of the game"), ...(leads.length ? [plot(leads, players)] : []), make("div", {}, ...sentences))];
}
