// The form for the players' names. The box judges them, and takes them only in place of names that this page has seen.
import { $, $$, get, onChange, post, toast } from "./page.js";

const OUT_OF_DATE = 412;

let seen = []; // the box's names, as the person at this page last saw them
let edited = false;

const typed = () => $$("#names input").map((input) => input.value.trim()).filter(Boolean);
const note = (text) => Object.assign($("#names-note"), { textContent: text, hidden: !text });

function fill(names) {
  [seen, edited] = [names, false];
  $$("#names input").forEach((input, seat) => (input.value = names[seat] ?? ""));
  note("");
}

// What somebody is typing is never wiped.
export const showNames = onChange((names) => edited || fill(names));

$("#names").oninput = () => (edited = true);
$("#names").onsubmit = async (event) => {
  event.preventDefault();
  const response = await post(`/${$("main").dataset.token}/names`, { names: typed(), replacing: seen });
  if (response?.ok) {
    fill((await response.json()).names);
    toast("The box has the names.");
  } else if (response?.status === OUT_OF_DATE && edited) {
    seen = (await get("/state")).names;
    note(`The box now has ${seen.join(", ")}. Send again to replace them with these.`);
  } else if (response?.status === OUT_OF_DATE) {
    fill((await get("/state")).names);
  } else if (response) {
    note(await response.text());
  }
};
