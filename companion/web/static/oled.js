// The OLED. A private screen is lent to this page for a moment at a time, and goes dark unless the loan is renewed.
import { $, $$, PAGE, ask, repeat } from "./page.js";

const LIT = [214, 240, 255, 255];
const DARK = { oled: "", text: "", covered: false, private: false, keys: [] };

let shared = DARK; // the screen as every page has it
let lent = null; // the private one, while it is lit
let expiry;
let holding = false;

// `oled` is base64, a bit a pixel.
function draw({ oled, text, covered }) {
  const context = $("#oled").getContext("2d");
  const image = context.createImageData(128, 64);
  const bytes = atob(oled);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7))) image.data.set(LIT, pixel * 4);
  }
  context.putImageData(image, 0, 0);
  $("#oled").setAttribute("aria-label", text);
  Object.assign($("#cover"), { textContent: covered ? text : "", hidden: !covered });
}

function darken() {
  lent = null;
  draw(shared);
}

// With no screen, the box is lost.
export function showScreen(screen = DARK) {
  shared = screen;
  $$(".actions span").forEach((label, index) => (label.textContent = screen.keys[index] ?? "")); // none, if private
  if (!screen.private || !lent) darken();
}

// A role goes dark as the key comes up, without waiting for the box to hear of it.
export function keysHeld(any) {
  holding = any;
  if (!any && lent?.while_held) darken();
}

repeat(50, async () => {
  if (!shared.private) return;
  const asked = performance.now();
  const response = await ask(`/private?page=${PAGE}`);
  const loan = response.status === 200 && (await response.json());
  const left = loan ? asked + 1000 * loan.seconds - performance.now() : 0; // a late answer lights nothing
  if (left <= 0 || !shared.private || document.hidden || (loan.while_held && !holding)) return darken();
  clearTimeout(expiry);
  expiry = setTimeout(darken, left);
  draw((lent = loan));
});
document.addEventListener("visibilitychange", darken);

// As wide as fits, with every pixel of the OLED the same whole number of the display's own.
function fit() {
  const glass = $(".glass");
  const room = (glass.clientWidth - 2 * parseFloat(getComputedStyle(glass).paddingLeft)) * devicePixelRatio;
  $("#oled").style.width = `${(128 * Math.floor(room / 128)) / devicePixelRatio}px`;
}
new ResizeObserver(() => requestAnimationFrame(fit)).observe($(".glass"));
addEventListener("resize", fit); // zooming
