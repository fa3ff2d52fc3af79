// The demo. The server runs the table; this page shows its state and sends the visitor's wishes.
import { showHand } from "./hand.js";
import { connectKeys, drawOled, spokenFor } from "./handset.js";
import { $, $$, crew, follow, inked, make, onChange, post, showRules, toast } from "./page.js";
import { showFrame, showSeen } from "./seen.js";

let state = null;
let sending = Promise.resolve();
const order = (what, details) => (sending = sending.then(() => post("/do", { do: what, ...details })));

const drawSeen = onChange(showSeen);
const drawHand = onChange(showHand);
const drawStory = onChange((story) => $("#story").replaceChildren(...story.map((line) => make("li", {}, ...inked(line)))));
const drawCrew = onChange((players, table, visitor) => {
  const names = players.map((name, index) => (index + 1 === visitor ? `${name} (you)` : name));
  $("#crew").replaceChildren(...crew(names, table));
});

function seatWords({ seat, players, result }) {
  if (result) return ["The game is over", "Play again, or try the other game."];
  if (!seat) {
    return ["Fancy a hand?", "Take over from one of the crew, move the cards yourself, and try to get a cheat past the box."];
  }
  const name = players[seat.number - 1];
  return [seat.yours ? `Your move, ${name}` : `You are ${name}`, seat.hint];
}

function drawSeat() {
  const { seat, result } = state;
  [$("#seat-title").textContent, $("#hint").textContent] = seatWords(state);
  $("#seat").classList.toggle("yours", Boolean(seat?.yours));
  $("#sit").hidden = Boolean(seat || result);
  $("#leave").hidden = $("#take-back").hidden = !seat || Boolean(result);
  $("#take-back").disabled = $("#peek").disabled = !seat?.yours;
  $("#peek").hidden = !seat?.has_role || Boolean(result);
  drawHand(seat?.hand ?? [], seat?.spots ?? []);
}

function drawHandset({ oled, text, tone, keys, held, covered }) {
  drawOled(oled);
  $("#oled").setAttribute("aria-label", text);
  $("#handset").dataset.tone = tone;
  Object.assign($("#cover"), { textContent: covered, hidden: !covered });
  $$(".actions span").forEach((label, index) => (label.textContent = keys[index] ?? ""));
  for (const key of $$("[data-key]")) key.classList.toggle("pressed", held.includes(key.dataset.key));
}

const some = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

function countWords({ moves, presses, questions, fouls, fouls_caught: caught }) {
  const cheats = fouls ? [`${caught} of ${some(fouls, "foul")} caught`] : [];
  return [some(moves, "move"), some(presses, "press", "presses"), some(questions, "question"), ...cheats].join(" · ");
}

function show(news) {
  state = news;
  showFrame(state.frame);
  drawSeen(state.areas, state.marks);
  drawHandset(state.handset);
  drawSeat();
  drawCrew(state.players, state.table, state.seat?.number);
  drawStory(state.story);
  $("#count").textContent = state.count ? countWords(state.count) : "";
  $("#pause").textContent = state.paused ? "Play" : "Pause";
  $("#ending").hidden = !state.result;
  $("#result").textContent = state.result;
  for (const button of $$("[data-speed]")) button.setAttribute("aria-pressed", Number(button.dataset.speed) === state.speed);
  for (const button of $$("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === state.deal.game);
}

function mayPress() {
  if (state?.seat?.yours) return true;
  if (state?.result) toast("This game is over. Play again?");
  else toast(state?.seat ? "The crew has the handset until your turn." : "The crew has the handset. Take a seat to use it.");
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
$("#pause").onclick = () => order("pause", { paused: !state.paused });
$("#step").onclick = () => order("step");
$("#sit").onclick = () => order("sit", { seated: true });
$("#leave").onclick = () => order("sit", { seated: false });
$("#take-back").onclick = () => order("takeback");
$("#peek").onclick = () => order("peek");
$("#overlay").onchange = (event) => $("#seen").toggleAttribute("hidden", !event.target.checked);
for (const button of $$("[data-speed]")) button.onclick = () => order("speed", { times: Number(button.dataset.speed) });
for (const button of $$("[data-game]")) {
  button.onclick = () => button.dataset.game === state.deal.game || order("deal", { game: button.dataset.game });
}

// After a click, Enter is the handset's OK again rather than a second click.
addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
addEventListener("keydown", (event) => {
  if (event.key !== " " || spokenFor(event)) return;
  event.preventDefault();
  if (!event.repeat) $("#pause").click();
});
connectKeys(mayPress);
follow(60, show, drawOled);
