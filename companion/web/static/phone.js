// The phone view: four pages, chosen by the address's fragment.
import { $, $$, crew, face, follow, get, inked, make, onChange, post, repeat, showPicture, showRules, toast } from "./page.js";

const COLOURS = { R: "red", B: "blue", Y: "yellow", G: "green" };
let token = $("main").dataset.token;
let state = null;

const titleOf = (game) => $(`[data-game="${game}"]`).textContent;
const line = (text, aside) => make("li", {}, make("span", {}, ...inked(text)), make("span", {}, aside));

function card(name) {
  const drawn = (kind, ...children) =>
    make("span", { class: `card ${kind}`, role: "img", "aria-label": face(name) }, ...children);
  if (name === "BACK") return drawn("back");
  if (face(name) !== name) return drawn(name.at(-1), name.slice(0, -1), make("br"), face(name).at(-1));
  if (/^[RBYG]\d$/.test(name)) return drawn(name[0], name[1], make("small", {}, COLOURS[name[0]]));
  return drawn("special", make("small", {}, name));
}

const row = ({ label, cards, note }) =>
  make("div", { class: "row" },
    make("header", {}, make("h3", {}, label), make("span", {}, note)), make("div", { class: "cards" }, ...cards.map(card)));

// Rows such as "Red 9: Anne" and "Red 9: Bart", noted "strength 3, captain", are the two sides of a battle.
const prizeOf = ({ label }) => label.match(/^(\w+ \d+): /)?.[1];

function side({ label, cards, note }) {
  const strength = make("b", { class: note.includes("captain") ? "captain" : "" }, note.match(/\d+/)?.[0] ?? "");
  return make("div", { class: "side", role: "group", "aria-label": `${label}, ${note}` },
    strength, make("div", { class: "cards" }, ...cards.map(card)));
}

function battlesView(sides, players) {
  const battles = [...new Set(sides.map(prizeOf))].map((prize) => {
    const [one, other] = sides.filter((row) => prizeOf(row) === prize).map(side);
    return make("div", { class: "battle" }, one, make("span", { class: `card ship ${prize[0]}` }, prize), other);
  });
  const names = make("header", {}, ...players.map((name) => make("h3", {}, name)));
  return make("div", { class: "battles" }, names, ...battles, make("p", {}, "A strength in gold has the captain."));
}

function rowsView(rows, players) {
  const sides = rows.filter(prizeOf);
  return rows.flatMap((one) => (one === sides[0] ? battlesView(sides, players) : prizeOf(one) ? [] : row(one)));
}

function gameView({ game, players, table, story }) {
  const moves = story.map((text, index) => line(text, index + 1)).reverse();
  return [
    make("div", {}, make("p", { class: "quiet" }, titleOf(game)), make("h2", {}, table.headline)),
    make("ul", { class: "crew" }, ...crew(players, table)),
    make("div", { class: "panel felt" }, ...rowsView(table.rows, players)),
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
  $("#tally ul").replaceChildren(...tally.map(([name, wins]) => line(name, wins)));
}

function showLock() {
  let reason = state?.playing ? "Names and the camera are for between games." : "";
  if (!token) reason = "To change names or aim the camera, scan the code on the box's screen.";
  Object.assign($("#locked"), { textContent: reason, hidden: !reason });
  $("#unlocked").hidden = Boolean(reason) || !state;
  if (reason) $("#aim").hidden = true;
}

const showNames = onChange((names) => $$("#names input").forEach((input, seat) => (input.value = names[seat] ?? "")));

async function listGames(from) {
  const { games, older } = await get(from ? `/games?from=${from}` : "/games");
  if (!from) $("#past").replaceChildren();
  $("#past").append(...games.map(({ number, game, players, result }) =>
    make("li", {}, make("a", { class: "panel", href: `#game/${number}` },
      make("h3", {}, `${number}. ${titleOf(game)}`), result, make("span", { class: "quiet" }, players.join(", "))))));
  $("#no-games").hidden = $("#past").children.length > 0 || older > 0;
  Object.assign($("#older"), { hidden: older < 1, onclick: () => listGames(older) });
}

function chooseRules(game) {
  for (const button of $$("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === game);
  return showRules(game);
}

async function showGame(number) {
  $("#game").replaceChildren();
  const record = make("a", { href: `/games/${number}.jsonl` }, "Download this game's record");
  $("#game").append(...gameView(await get(`/games/${number}`)), record);
}

const PAGES = {
  rules: () => chooseRules(state?.current?.game ?? $("[data-game]").dataset.game),
  games: () => listGames(),
  game: (number) => showGame(Number(number)),
};

function turnPage() {
  const [wanted, number] = location.hash.slice(1).split("/");
  const page = $$("main > section").some(({ id }) => id === wanted) ? wanted : "table";
  for (const section of $$("main > section")) section.hidden = section.id !== page;
  for (const tab of $$(".tabs a")) tab.setAttribute("aria-current", tab.hash.startsWith(`#${page}`));
  scrollTo(0, 0);
  PAGES[page]?.(number).catch((error) => toast(error.message));
}

$("#names").onsubmit = async (event) => {
  event.preventDefault();
  const names = $$("#names input").map((input) => input.value.trim()).filter(Boolean);
  if (await post(`/${token}/names`, { names })) toast("The box has the names.");
};
for (const button of $$("[data-game]")) button.onclick = () => chooseRules(button.dataset.game);
addEventListener("hashchange", turnPage);
turnPage();

follow(1000, (news) => {
  state = news;
  showTable(state);
  showNames(state.names);
  showLock();
});
repeat(500, async () => {
  if ($("#setup").hidden || $("#unlocked").hidden) return;
  const response = await showPicture($("#aim"), `/${token}/aim.jpg`);
  $("#aim-note").textContent = response.ok ? "All the cards must lie inside this picture." : await response.text();
  if (response.status === 403) token = ""; // the box has restarted, and asking on would count as guessing
  showLock();
});
