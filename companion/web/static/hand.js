// The visitor's cards. One is moved by clicking it and then a place, or by dragging it there.
import { face } from "./cards.js";
import { $, $$, make, post } from "./page.js";

const DRAG_PX = 6; // less than this is a click
const REACH_PX = 70; // a card dropped this near a place goes there

let chosen = null;

function choose(index) {
  chosen = index;
  $$("#hand button").forEach((card, place) => card.setAttribute("aria-pressed", place === index));
  $("#spots").hidden = index === null;
}

export const holdsACard = () => chosen !== null;

export function dropCard() {
  if ($("#spots").contains(document.activeElement)) $$("#hand button")[chosen]?.focus({ preventScroll: true });
  choose(null);
}

// Enter is the handset's OK only while no button has the focus. From here, Tab leads to the first card.
export const leaveTheButtons = () => $("#seat").focus({ preventScroll: true });

function put(spot) {
  post("/do", { do: "put", card: chosen, spot: spot.dataset.spot });
  leaveTheButtons();
  choose(null);
}

const isOver = (element, { clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
};

// A card goes nowhere until it has been carried onto the table: a place may lie within reach of the hand itself.
function nearestSpot(event) {
  if (!isOver($("#table"), event)) return undefined;
  const { clientX: x, clientY: y } = event;
  const away = (spot) => {
    const box = spot.getBoundingClientRect();
    return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  };
  return $$("[data-spot]").filter((spot) => away(spot) < REACH_PX).sort((one, other) => away(one) - away(other))[0];
}

function cardButton(card, index, yours) {
  const picture = make("img", { src: `/cards/${card}.png`, alt: face(card) });
  const button = make("button", { "data-card": card }, picture);
  button.disabled = !yours;
  let start = null;
  let ghost = null;
  let dragged = false;

  button.onclick = (event) => {
    if (!dragged) choose(chosen === index ? null : index);
    if (!event.detail && holdsACard()) $("[data-spot]").focus(); // by keyboard, the places come next
  };
  button.addEventListener("keydown", () => (dragged = false));
  button.onpointerdown = (event) => {
    if (!yours || event.button !== 0) return;
    [start, dragged] = [event, false];
    button.setPointerCapture(event.pointerId);
  };
  button.onpointermove = (event) => {
    if (!start || (!ghost && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < DRAG_PX)) return;
    ghost ??= document.body.appendChild(make("img", { src: picture.src, class: "dragged", alt: "" }));
    dragged = true;
    choose(index);
    Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    const target = nearestSpot(event);
    for (const spot of $$("[data-spot]")) spot.classList.toggle("target", spot === target);
  };
  button.onpointerup = button.onpointercancel = (event) => {
    const target = ghost && event.type === "pointerup" && nearestSpot(event);
    ghost?.remove();
    start = ghost = null;
    if (target) put(target);
  };
  return button;
}

export function showHand(hand, spots) {
  $(".dragged")?.remove();
  $("#hand").replaceChildren(...hand.map((card, index) => cardButton(card, index, spots.length > 0)));
  const places = new Map();
  for (const { id, label, short, x, y } of spots) {
    const where = `${x} ${y}`;
    if (!places.has(where)) places.set(where, make("div", { class: "place" }));
    Object.assign(places.get(where).style, { left: `${100 * x}%`, top: `${100 * y}%` });
    const button = make("button", { "data-spot": id, "data-short": short, "aria-label": label }, label);
    places.get(where).appendChild(button).onclick = (event) => put(event.target);
  }
  $("#spots").onclick = dropCard;
  $("#spots").replaceChildren(...places.values());
  choose(null);
}
