// The OLED and its seven buttons, by mouse, touch and keyboard.
import { $, $$, post } from "./page.js";

const LIT = [214, 240, 255, 255];
const RENEW_MS = 330; // the server lets go of keys that it stops hearing about
const TYPED = {
  a: "a", b: "b", c: "c", 1: "a", 2: "b", 3: "c",
  arrowleft: "previous", arrowup: "previous", arrowright: "next", arrowdown: "next",
  enter: "ok", escape: "back", backspace: "back",
};

// `bitmap` is base64, a bit a pixel; without one the screen goes dark.
export function drawOled(bitmap = "") {
  const context = $("#oled").getContext("2d");
  const image = context.createImageData(128, 64);
  const bytes = atob(bitmap);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7))) image.data.set(LIT, pixel * 4);
  }
  context.putImageData(image, 0, 0);
}

// As wide as fits, with every pixel of the OLED the same whole number of the display's own.
function fitOled() {
  const glass = $(".glass");
  const room = (glass.clientWidth - 2 * parseFloat(getComputedStyle(glass).paddingLeft)) * devicePixelRatio;
  $("#oled").style.width = `${(128 * Math.floor(room / 128)) / devicePixelRatio}px`;
}
new ResizeObserver(() => requestAnimationFrame(fitOled)).observe($(".glass"));
addEventListener("resize", fitOled); // zooming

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
  const activates = (event.key === "Enter" || event.key === " ") && event.target.matches("button, a, input");
  return activates || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]") !== null;
}

// `allowed` is asked before each press.
export function connectKeys(allowed = () => true) {
  const held = new Set();
  let sending = Promise.resolve();
  let serial = 0;
  const word = () => ({ held: [...held], page: performance.timeOrigin, serial: ++serial });
  const send = () => {
    const body = word();
    sending = sending.then(() => post("/keys", body)); // one at a time, so that no release overtakes its press
  };
  const changer = (key) => (down) => {
    if (down ? !allowed(key) : !held.has(key)) return;
    held[down ? "add" : "delete"](key);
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
    if (serial) post("/keys", word()); // the page will not live to see its queue sent
  });
  document.addEventListener("visibilitychange", letAllGo);
  setInterval(() => held.size && send(), RENEW_MS);
}
