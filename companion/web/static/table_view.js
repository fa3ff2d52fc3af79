// The table view. Nobody scrolls a TV, so each panel's contents are drawn as large as fits in it.
import { looksOf } from "./looks.js";
import { $, $$, follow, make, namePlates, onChange } from "./page.js";
import { recapOf } from "./recap.js";

const HALVINGS = 7; // finds the zoom to within one part in fifty
const [LEAST_ZOOM, MOST_ZOOM] = [0.3, 5];

const heightOf = (node) => node.getBoundingClientRect().height;
const isTooLarge = (panel) => panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;

function fit(contents, isOverfull, mostZoom) {
  let [fits, spills] = [LEAST_ZOOM, mostZoom];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const zoom = (contents.style.zoom = Math.sqrt(fits * spills));
    if (isOverfull(contents.parentElement)) spills = zoom;
    else fits = zoom;
  }
  contents.style.zoom = fits;
}

function fitAll() {
  for (const contents of $$(":not([hidden]) > .fitted")) fit(contents, isTooLarge, MOST_ZOOM);
  for (const newest of $$("#moves li:first-child")) fit(newest, (list) => heightOf(newest) > heightOf(list), 1);
}

// A panel with nothing in it is not shown.
function fill(panel, nodes) {
  $(panel).lastElementChild.replaceChildren(...nodes);
  $(panel).hidden = !nodes.length;
}

const drawGame = onChange((current) => {
  const { inked, rows } = looksOf(current?.game);
  const recap = recapOf(current ?? {});
  $("#crew").replaceChildren(...namePlates(current?.players ?? [], current?.table));
  const going = current && !recap.length;
  fill("#recap", recap);
  fill("#felt", going ? rows(current.table, current.players) : []);
  fill("#moves", going ? current.story.map((text) => make("li", {}, ...inked(text))).reverse() : []);
});

const drawRemark = onChange((remark, game) => {
  if (!remark) return fill("#remark", []);
  const { inked } = looksOf(game);
  $("#remark").dataset.tone = remark.tone;
  fill("#remark", [
    make("h3", {}, ...inked(remark.title), make("small", {}, remark.aside)),
    ...remark.lines.map((line) => make("p", {}, ...inked(line))),
    make("ul", { "aria-label": "The answers" }, ...remark.answers.map((answer) => make("li", {}, ...inked(answer)))),
  ]);
});

function show({ playing, title, current, remark, tally }) {
  $("#game").textContent = title;
  $("#headline").textContent = current?.table.headline ?? (playing ? "Setting up" : remark ? "" : "Choose a game on the box");
  drawGame(current);
  drawRemark(remark, current?.game);
  const winners = tally.map(([name, wins]) => make("li", {}, make("bdi", {}, name), make("b", {}, wins)));
  fill("#tally", playing || !tally.length ? [] : [make("h3", {}, "Wins this evening"), make("ol", {}, ...winners)]);
  fitAll();
}

Object.assign($("#full-screen"), {
  hidden: !document.fullscreenEnabled,
  onclick: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
});
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
follow("/table/state", 400, show);
