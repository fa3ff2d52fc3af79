// The seven buttons, by mouse, touch and keyboard.
import { keysHeld } from "./oled.js";
import { $, $$, PAGE, post, postAtOnce } from "./page.js";

const RENEW_MS = 330; // the server lets go of keys that it stops hearing about
const TYPED = {
  a: "a", b: "b", c: "c", 1: "a", 2: "b", 3: "c",
  arrowleft: "previous", arrowup: "previous", arrowright: "next", arrowdown: "next",
  enter: "ok", escape: "back", backspace: "back",
};

// Each finger, mouse or typed key that is down, with how to let go of what it holds.
const holders = new Map();

function take(holder, change) {
  if (holders.has(holder)) return;
  holders.set(holder, change);
  change(true);
}

function letGo(holder) {
  const change = holders.get(holder);
  holders.delete(holder);
  change?.(false);
}

const letAllGo = () => [...holders.keys()].forEach(letGo);

// Calls `change(true)` as the button goes down and `change(false)` as it comes up, whatever ends the hold.
function holdable(button, change) {
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    take(event.pointerId, change);
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) take(event.code, change);
  });
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

// Whether a typed key belongs to the browser or to the control that has the focus.
export function spokenFor(event) {
  // A control that has just gone from view, as a closed dialog's has, keeps the focus until the page is next drawn.
  const control = event.target.matches("button, a, input") && event.target.getClientRects().length > 0;
  const activates = control && (event.key === "Enter" || event.key === " ");
  return activates || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]") !== null;
}

// `allowed` is asked before each press.
export function connectKeys(allowed = () => true) {
  const held = new Set();
  let serial = 0;
  let unanswered = 0;
  const report = () => ({ held: [...held], page: PAGE, serial: ++serial });
  const send = () => {
    unanswered++;
    post("/keys", report()).then(() => unanswered--);
  };
  const changer = (key) => (down) => {
    if (down ? !allowed(key) : !held.has(key)) return;
    held[down ? "add" : "delete"](key);
    keysHeld(held.size > 0);
    $(`[data-key="${key}"]`).classList.toggle("down", down);
    send();
  };

  for (const button of $$("[data-key]")) holdable(button, changer(button.dataset.key));
  addEventListener("keydown", (event) => {
    const key = TYPED[event.key.toLowerCase()];
    if (!key || event.defaultPrevented || spokenFor(event)) return;
    event.preventDefault();
    if (!event.repeat) take(event.code, changer(key));
  });
  addEventListener("keyup", (event) => letGo(event.code));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => letGo(event.pointerId));
  addEventListener("blur", letAllGo);
  addEventListener("pagehide", () => {
    letAllGo();
    if (serial) postAtOnce("/keys", report()); // the page will not live to see its queue sent
  });
  document.addEventListener("visibilitychange", letAllGo);
  setInterval(() => held.size && !unanswered && send(), RENEW_MS); // a release must not queue behind renewals
  // After a click, Enter is the handset's OK again rather than a second click.
  addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
}
