// The demo. The server runs the table; this page shows its state and sends the visitor's wishes.
import { dropCard, holdsACard, showHand } from "./hand.js";
import { connectKeys, drawOled, spokenFor } from "./handset.js";
import { $, $$, crew, follow, inked, make, onChange, post, showRules, toast } from "./page.js";
import { showAreas, showFrame, showMarks } from "./seen.js";

let state = null;
let sending = Promise.resolve();
const order = (what, details) => (sending = sending.then(() => post("/do", { do: what, ...details })));

const DARES = {
  "davy-jones": "Or try to cheat: buy a high card with a low one, or kill with too few spades.",
  "jolly-roger": "Or try to cheat: crew a ship of another colour, or plunder where you have no captain.",
};

const drawAreas = onChange(showAreas);
const drawMarks = onChange(showMarks);
const drawHand = onChange(showHand);
const drawStory = onChange((story) =>
  $("#story").replaceChildren(...story.map(({ text, tone }) => make("li", { class: tone }, ...inked(text)))));
const drawCrew = onChange((players, chairs, table, visitor) => {
  const plates = crew(players.map((name, index) => (index + 1 === visitor ? `${name} (you)` : name)), table);
  plates.forEach((plate, index) => chairs[index].forEach((at, axis) => plate.style.setProperty(`--${"xy"[axis]}`, at)));
  $("#crew").replaceChildren(...plates);
});

const otherGame = () => $(`[data-game]:not([data-game="${state.deal.game}"])`);

function seatWords({ seat, seated, players, result }) {
  if (result) return [result, seated ? "Your seat is kept for the next game." : "Another game, or the other one?"];
  if (seat) return [`${seat.yours ? "Your move," : "You are"} ${players[seat.number - 1]}`, seat.hint];
  if (seated) return ["Making room for you…", "The next turn is yours."];
  return ["Fancy a hand?", "Take over from one of the crew, move the cards yourself, and try to get a cheat past the box."];
}

function drawSeat() {
  const { seated, result, table, deal, story } = state;
  const seat = result ? null : state.seat;
  const dead = Boolean(seat && table.seats[seat.number - 1].startsWith("dead"));
  const refused = story.some(({ tone }) => tone === "refusal");
  const [title, hint] = seatWords(state);
  $("#seat-title").textContent = title;
  $("#hint").textContent = hint;
  const daring = seat?.spots.length > 2 && /card/.test(hint) && state.handset.tone === "plain" && !refused;
  $("#dare").textContent = daring ? DARES[deal.game] : "";
  $("#seat").classList.toggle("yours", Boolean(seat?.yours));
  Object.assign($("#sit"), { hidden: Boolean(result) || (seated && !dead), textContent: dead ? "Take another seat" : "Take a seat" });
  $("#seat").classList.toggle("over", Boolean(result));
  $("#again").hidden = !result;
  Object.assign($("#other"), { hidden: !result, textContent: `Try ${otherGame().textContent}` });
  $("#leave").hidden = !seated || Boolean(result);
  $("#take-back").hidden = !seat || dead;
  $("#peek").hidden = !seat?.has_role || dead;
  $("#take-back").disabled = $("#peek").disabled = !seat?.yours;
  drawHand(seat?.hand ?? [], seat?.spots ?? []);
}

function drawHandset({ oled, text, tone, keys, held, covered }, seat) {
  drawOled(oled);
  $("#oled").setAttribute("aria-label", text);
  $("#handset").dataset.tone = tone;
  Object.assign($("#cover"), { textContent: covered, hidden: !covered });
  $$(".actions span").forEach((label, index) => (label.textContent = keys[index] ?? ""));
  const advice = (seat?.yours && seat.hint.match(/(?:(?<!then )press|hold|choose with) [^.]*/i)?.[0]) || "";
  for (const key of $$("[data-key]")) {
    key.classList.toggle("pressed", held.includes(key.dataset.key));
    const name = keys["abc".indexOf(key.dataset.key)] || key.ariaLabel;
    key.classList.toggle("advised", advice.includes(` ${name}`));
  }
}

const some = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

function countWords({ moves, presses, questions, fouls, fouls_caught: caught }) {
  const cheats = fouls ? [`${caught} of ${some(fouls, "foul")} caught`] : [];
  return [some(moves, "move"), some(presses, "press", "presses"), some(questions, "question"), ...cheats].join(" · ");
}

function show(news) {
  state = news;
  showFrame(state.frame);
  drawAreas(state.areas);
  drawMarks(state.marks);
  drawHandset(state.handset, state.seat);
  drawSeat();
  drawCrew(state.players, state.chairs, state.table, state.seat?.number);
  drawStory(state.story);
  $("#count").textContent = state.count ? countWords(state.count) : "";
  $("#pause").textContent = state.paused ? "Play" : "Pause";
  for (const button of $$("[data-speed]")) button.setAttribute("aria-pressed", Number(button.dataset.speed) === state.speed);
  for (const button of $$("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === state.deal.game);
}

function mayPress(key) {
  if (state?.seat?.yours) return true;
  if (state?.result && state.handset.keys["abc".indexOf(key)] === "Rematch") $("#again").click();
  else if (state?.result) toast("This game is over. Play again?");
  else toast(state?.seated ? "The crew has the handset until your turn." : "The crew has the handset. Take a seat to use it.");
  return false;
}

const form = $("#new form").elements;

function offerSeats() {
  const { fewest, most } = $(`[data-game="${form.game.value}"]`).dataset;
  const sizes = Array.from({ length: most - fewest + 1 }, (_, more) => Number(fewest) + more);
  form.players.replaceChildren(...sizes.map((size) => new Option(size, size, false, size === state.players.length)));
  $("#skilled").hidden = form.game.value !== "jolly-roger";
}

$("#open-new").onclick = () => {
  form.game.value = state.deal.game;
  form.skilled.checked = state.deal.skilled;
  form.sloppy.checked = state.deal.sloppy;
  offerSeats();
  $("#new").showModal();
};
form.game.onchange = offerSeats;
$("#new form").onsubmit = (event) => event.submitter.value && order("deal", {
  game: form.game.value, players: Number(form.players.value), skilled: form.skilled.checked, sloppy: form.sloppy.checked,
});
$("#open-rules").onclick = () => showRules(state.deal.game).then(() => $("#rules").showModal());
$("#open-phone").onclick = (event) => open(event.target.dataset.url, "phone", "width=390,height=800,noopener");
$("#again").onclick = () => order("deal", state.deal);
$("#other").onclick = () => otherGame().click();
$("#pause").onclick = () => order("pause", { paused: !state.paused });
$("#step").onclick = () => order("step");
$("#sit").onclick = () => order("sit", { seated: true });
$("#leave").onclick = () => order("sit", { seated: false });
$("#take-back").onclick = () => order("takeback");
$("#peek").onclick = () => order("peek");
$("#recognised").onchange = (event) => ($("#overlay").hidden = !event.target.checked);
for (const button of $$("[data-speed]")) button.onclick = () => order("speed", { times: Number(button.dataset.speed) });
for (const button of $$("[data-game]")) {
  button.onclick = () => button.dataset.game === state.deal.game || order("deal", { game: button.dataset.game });
}

// After a click, Enter is the handset's OK again rather than a second click.
addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && holdsACard()) {
    event.preventDefault();
    dropCard();
  }
  if (event.key !== " " || spokenFor(event)) return;
  event.preventDefault();
  if (!event.repeat) $("#pause").click();
});
connectKeys(mayPress);
follow(60, show, drawOled);
