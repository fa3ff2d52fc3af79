// The demo. The server runs the table; this page shows its state and sends the visitor's wishes.
import { dropCard, holdsACard, leaveTheButtons, showHand } from "./hand.js";
import { connectKeys, spokenFor } from "./handset.js";
import { looksOf } from "./looks.js";
import { showScreen } from "./oled.js";
import { $, $$, follow, make, namePlates, onChange, post, repeat, showRules, showSections, toast } from "./page.js";
import { recapOf } from "./recap.js";
import { showAreas, showFrame, showMarks } from "./seen.js";

let state = null;
const order = (what, details) => post("/do", { do: what, ...details });

const drawAreas = onChange(showAreas);
const drawMarks = onChange(showMarks);
const drawHand = onChange(showHand);
const drawRecap = onChange((recap, game, players) =>
  $("#recap").replaceChildren(...recapOf({ game, players, recap: recap?.sentences, leads: recap?.leads })));
const drawStory = onChange((story, game) =>
  $("#story").replaceChildren(...story.map(({ text, tone }) => make("li", { class: tone }, ...looksOf(game).inked(text)))));
const drawCrew = onChange((players, chairs, table, visitor) => {
  const plates = namePlates(players.map((name, index) => (index + 1 === visitor ? `${name} (you)` : name)), table);
  plates.forEach((plate, index) => chairs[index].forEach((at, axis) => plate.style.setProperty(`--${"xy"[axis]}`, at)));
  $("#crew").replaceChildren(...plates);
});

const otherGame = () => $(`[data-game]:not([data-game="${state.deal.game}"])`);

function seatWords({ seat, seated, players, result, recap }) {
  const story = recap?.sentences.length ? "The story of the game is below. " : "";
  if (result) return [result, story + (seated ? "Play again, and you are dealt in." : "Another game?")];
  if (seat) return [`${seat.yours ? "Your move," : "You are"} ${players[seat.number - 1]}`, seat.hint];
  if (seated) return ["Making room for you…", "The next turn is yours."];
  return ["Fancy a hand?", "Take over from one of the crew, move the cards yourself, and try to get a cheat past the box."];
}

function drawSeat() {
  const { seated, result } = state;
  const seat = result ? null : state.seat;
  const dead = Boolean(seat?.out);
  const [title, hint] = seatWords(state);
  $("#seat-title").textContent = title;
  $("#hint").textContent = hint;
  $("#dare").textContent = seat?.dare ?? "";
  $("#seat").classList.toggle("yours", Boolean(seat?.yours));
  Object.assign($("#sit"), { hidden: Boolean(result) || (seated && !dead), textContent: dead ? "Take another seat" : "Take a seat" });
  $("#seat").classList.toggle("over", Boolean(result));
  $("#learn").hidden = seated || Boolean(result) || !$(`[data-game="${state.deal.game}"][data-taught]`);
  $("#again").hidden = !result;
  Object.assign($("#other"), { hidden: !result || !otherGame(), textContent: `Try ${otherGame()?.textContent}` });
  $("#leave").hidden = !seated || Boolean(result);
  $("#take-back").hidden = !seat || dead;
  $("#peek").hidden = !seat?.has_role || dead;
  $("#take-back").disabled = $("#peek").disabled = !seat?.yours;
  drawHand(seat?.hand ?? [], seat?.spots ?? []);
}

function drawHandset({ screen, tone, held }, seat) {
  showScreen(screen);
  $("#handset").dataset.tone = tone;
  for (const key of $$("[data-key]")) {
    key.classList.toggle("pressed", held.includes(key.dataset.key));
    key.classList.toggle("advised", Boolean(seat?.yours && seat.due.includes(key.dataset.key)));
  }
}

const some = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

function countWords({ moves, presses, questions, fouls, fouls_caught: caught }) {
  const cheats = fouls ? [`${caught} of ${some(fouls, "foul")} caught`] : [];
  return [some(moves, "move"), some(presses, "press", "presses"), some(questions, "question"), ...cheats].join(" · ");
}

function show(news) {
  state = news;
  document.body.inert = false;
  showFrame(state.frame);
  drawAreas(state.areas);
  drawMarks(state.marks, state.deal.game);
  drawHandset(state.handset, state.seat);
  drawSeat();
  drawCrew(state.players, state.chairs, state.table, state.seat?.number);
  $("#call").textContent = state.call || "Ahoy!";
  drawStory(state.story, state.deal.game);
  drawRecap(state.recap, state.deal.game, state.players);
  $("#count").textContent = state.count ? countWords(state.count) : "";
  $("#pause").textContent = state.paused ? "Play" : "Pause";
  for (const button of $$("[data-speed]")) button.setAttribute("aria-pressed", Number(button.dataset.speed) === state.speed);
  for (const button of $$("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === state.deal.game);
}

function mayPress(key) {
  const choice = state?.handset.screen.ids["abc".indexOf(key)];
  if (state?.seat?.yours && (!state.result || choice === "undo")) return true;
  if (state?.result && choice === "rematch") $("#again").click();
  else if (state?.recap && key === "ok") $("#recap").scrollIntoView({ block: "nearest" });
  else if (state?.result && state.seat?.yours) toast("This game is over. Undo takes back its last move.");
  else if (state?.result) toast("This game is over, and the demo cannot go back into it. Play again?");
  else toast(state?.seated ? "The crew has the handset until your turn." : "The crew has the handset. Take a seat to use it.");
  return false;
}

function sit(learning) {
  order("sit", { seated: true, learning });
  // A narrow page has room for the table, the hand and the handset only without its masthead.
  if (matchMedia("(max-width: 960px)").matches) $("#table").scrollIntoView();
}

// The table stands still behind a dialog, for as long as this page goes on saying that one is open.
const tellReading = () => order("read", { reading: $("dialog[open]") !== null });
for (const dialog of $$("dialog")) new MutationObserver(tellReading).observe(dialog, { attributeFilter: ["open"] });
repeat(1000, async () => $("dialog[open]") && tellReading());

const form = $("#new form").elements;

function offerSeats() {
  const { fewest, most, skilled } = $(`[data-game="${form.game.value}"]`).dataset;
  const sizes = Array.from({ length: most - fewest + 1 }, (_, more) => Number(fewest) + more);
  form.players.replaceChildren(...sizes.map((size) => new Option(size, size, false, size === state.players.length)));
  $("#skilled").hidden = !skilled;
  $("#skilled span").textContent = skilled;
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
// Noted at once, so that a second press undoes the first even before the server has answered.
$("#pause").onclick = () => order("pause", { paused: (state.paused = !state.paused) });
$("#hear").onclick = () => $("#voice").click();
$("#step").onclick = () => order("step");
$("#sit").onclick = () => sit(false);
$("#learn").onclick = () => showSections($("#lesson article"), `/lesson/${state.deal.game}`).then(() => $("#lesson").showModal());
$("#lesson .primary").onclick = () => {
  $("#lesson").close();
  leaveTheButtons();
  sit(true);
};
$("#leave").onclick = () => order("sit", { seated: false });
$("#take-back").onclick = () => order("takeback");
$("#peek").onclick = () => order("peek");
$("#recognised").onchange = (event) => ($("#overlay").hidden = !event.target.checked);
for (const button of $$("[data-speed]")) button.onclick = () => order("speed", { times: Number(button.dataset.speed) });
for (const button of $$("[data-game]")) {
  button.onclick = () => button.dataset.game === state.deal.game || order("deal", { game: button.dataset.game, shows_off: state.deal.shows_off });
}

for (const button of $$(".acts button")) button.addEventListener("click", leaveTheButtons);

addEventListener("keydown", (event) => {
  // A held Enter would go on to press whatever gets the focus next, such as a place for the card that it chose.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape" && holdsACard()) {
    event.preventDefault();
    dropCard();
  }
  if (event.key !== " " || spokenFor(event)) return;
  event.preventDefault();
  if (state && !event.repeat) $("#pause").click();
});
document.body.inert = true; // every control needs the state, so none takes a click before that has come
connectKeys(mayPress);
follow("/state", 60, show, showScreen);
