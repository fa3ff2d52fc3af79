// The phone's page of standings.
import { $, get, make } from "./page.js";

const RECOUNT_MS = 2000;
const share = ({ wins, games }) => `${wins} of ${games}`;
const some = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const line = (words, aside) => make("li", {}, make("span", {}, words), make("span", {}, aside));

function entry(player, _, players) {
  const place = players.findIndex(({ wins, games }) => wins === player.wins && games === player.games) + 1;
  return make("li", { class: "panel" },
    make("header", {}, make("b", {}, place), make("h3", { dir: "auto" }, player.name), make("span", {}, `won ${share(player)}`)),
    make("ul", { class: "lines" },
      ...player.roles.map((role) => line(role.title, share(role))),
      line("Wins in a row", `${player.streak} now, ${player.best_streak} at best`)));
}

let recount;

export async function showStandings() {
  clearTimeout(recount);
  const { games, players, unread } = await get("/standings");
  const counted = games ? `From ${some(games, "finished game")}.` : "No game has been finished yet.";
  $("#counted").textContent = unread ? `Reading the saved games: ${unread} to go…` : counted;
  $("#ranks").replaceChildren(...players.map(entry));
  if (unread) recount = setTimeout(() => $("#standings").hidden || showStandings().catch(() => {}), RECOUNT_MS);
}
