// The phone view: four pages, chosen by the address's fragment.
import { looksOf } from "./looks.js";
import { showNames } from "./names.js";
import { $, $$, follow, get, make, namePlates, onChange, repeat, showPicture, showRules, sleep, toast } from "./page.js";
import { recapOf } from "./recap.js";
import { showStandings } from "./standings.js";

const NO_PICTURE_MS = 2500; // a picture that is lacking is seldom back at once
const main = $("main");
let state = null;
let chosenRules = null; // the game whose button was pressed, until the page is left

const titleOf = (game) => $(`[data-game="${game}"]`).textContent;
const line = (words, aside) => make("li", {}, make("span", {}, ...words), make("span", {}, aside));

function gameView(played) {
  const { game, players, table, story } = played;
  const { inked, rows } = looksOf(game);
  const moves = story.map((text, index) => line(inked(text), index + 1)).reverse();
  return [
    make("div", {}, make("p", { class: "quiet" }, titleOf(game)), make("h2", {}, table.headline)),
    make("ul", { class: "crew" }, ...namePlates(players, table)),
    ...recapOf(played),
    make("div", { class: "panel felt" }, ...rows(table, players)),
    make("div", { class: "panel" },
      make("h3", {}, moves.length ? "Moves, newest first" : "No moves yet"), make("ol", { class: "lines" }, ...moves)),
  ];
}

function showTable({ current, playing, tally }) {
  const [heading, advice] = playing
    ? ["Dealing", "Follow the box's screen. The table appears here once it is laid."]
    : ["Between games", "Choose a game on the box. Meanwhile you can send it names and aim its camera, under Set up."];
  const waiting = [make("h2", {}, heading), make("p", { class: "quiet" }, advice)];
  $("#now").replaceChildren(...(current ? gameView(current) : waiting));
  $("#tally").hidden = !tally.length;
  $("#tally ul").replaceChildren(...tally.map(([name, wins]) => line([name], wins)));
}

function showLock() {
  let reason = state?.playing ? "Names and the camera are for between games." : "";
  if (!main.dataset.token) reason = "To change names or aim the camera, scan the code on the box's screen.";
  Object.assign($("#locked"), { textContent: reason, hidden: !reason });
  $("#unlocked").hidden = Boolean(reason) || !state;
  if (reason) $("#aim").hidden = true;
}

async function listGames(from) {
  const { games, older } = await get(from ? `/games?from=${from}` : "/games");
  if (!from) $("#past").replaceChildren();
  $("#past").append(...games.map(({ number, game, players, result }) =>
    make("li", {}, make("a", { class: "panel", href: `#game/${number}` },
      make("h3", {}, `${number}. ${titleOf(game)}`), result,
      make("span", { class: "quiet" }, ...players.flatMap((name) => [", ", make("bdi", {}, name)]).slice(1))))));
  $("#no-games").hidden = $("#past").children.length > 0 || older > 0;
  Object.assign($("#older"), { hidden: older < 1, onclick: () => listGames(older) });
}

function drawRules() {
  const game = chosenRules ?? state.current?.game ?? $("[data-game]").dataset.game;
  for (const button of $$("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === game);
  return showRules(game);
}

async function showGame(number) {
  if ($("#game").dataset.number !== String(number)) $("#game").replaceChildren();
  $("#game").dataset.number = number;
  const record = make("a", { href: `/games/${number}.jsonl` }, "Download this game's record");
  const game = await get(`/games/${number}`);
  const sealed = make("p", { class: "quiet" }, "The record names a face-down card, so it can be had only after the game.");
  $("#game").replaceChildren(...gameView(game), game.sealed ? sealed : record);
}

const PAGES = {
  rules: drawRules,
  games: () => listGames(),
  standings: showStandings,
  game: (number) => showGame(Number(number)),
};

function drawPage() {
  const [page, number] = location.hash.slice(1).split("/");
  if (state && Object.hasOwn(PAGES, page)) PAGES[page](number).catch((error) => toast(error.message));
}

// Each is given all that its pages depend on.
const redrawRules = onChange(() => location.hash === "#rules" && drawPage());
const redrawThePast = onChange(() => location.hash !== "#rules" && drawPage());

function turnPage() {
  const [wanted] = location.hash.slice(1).split("/");
  const page = $$("main > section").some(({ id }) => id === wanted) ? wanted : "table";
  for (const section of $$("main > section")) section.hidden = section.id !== page;
  for (const tab of $$(".tabs a")) tab.setAttribute("aria-current", tab.hash.startsWith(`#${page}`));
  scrollTo(0, 0);
  chosenRules = null;
  drawPage();
}

for (const button of $$("[data-game]")) {
  button.onclick = () => {
    chosenRules = button.dataset.game;
    drawPage();
  };
}
addEventListener("hashchange", turnPage);
turnPage();

follow("/state", 1000, (news) => {
  state = news;
  showTable(state);
  showNames(state.names);
  showLock();
  const { house_rules, newest, current } = state;
  redrawRules(house_rules, current?.number);
  redrawThePast(newest, Boolean(current?.outcome.over));
});
repeat(500, async () => {
  if ($("#setup").hidden || $("#unlocked").hidden) return;
  const response = await showPicture($("#aim"), `/${main.dataset.token}/aim.jpg?waiting`);
  const lack = response.status !== 200 && (response.headers.get("Why") ?? (await response.text()));
  $("#aim-note").textContent = lack || "All the cards must lie inside this picture.";
  if (response.status === 403) main.dataset.token = ""; // the box has restarted, and asking on would count as guessing
  showLock();
  if (lack) await sleep(NO_PICTURE_MS);
});
