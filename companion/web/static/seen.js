// The camera's picture, and over it what the box made of it.
import { $, face, fill, make, repeat } from "./page.js";

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

let wanted = null;
let shown = null;

export function showFrame(name) {
  wanted = name;
  if (name === null) $("#laying").hidden = false;
}

// One picture at a time, so a fast game skips frames rather than queueing them.
repeat(30, async () => {
  if (wanted === null || wanted === shown) return;
  const name = wanted;
  const image = make("img", { src: `/frame.jpg?${name}`, alt: "The table as the camera sees it", draggable: false });
  await image.decode();
  const frames = $("#frames");
  frames.append(image);
  while (frames.children.length > 2) frames.firstChild.remove();
  $("#laying").hidden = true;
  shown = name;
});

function outline({ x, y, width, height, angle, sure }) {
  return svg("rect", {
    class: `outline ${sure ? "sighting" : "unsure"}`,
    x: -width / 2, y: -height / 2, width, height, rx: 12, transform: `translate(${x} ${y}) rotate(${angle})`,
  });
}

function chip({ x, y, height, label, sure }) {
  const text = face(label) + (sure || label === "?" ? "" : "?");
  const width = 24 * text.length + 22;
  return svg("g", { class: sure ? "sighting" : "unsure", transform: `translate(${x} ${y + height / 2 + 6})` },
    svg("rect", { class: "chip", x: -width / 2, y: -22, width, height: 44, rx: 22 }), svg("text", {}, text));
}

// What lies outside the areas is shaded, since the box never reads it.
function shade(areas) {
  const all = { width: "100%", height: "100%" };
  const holes = areas.map(({ left, top, right, bottom }) =>
    svg("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 40, fill: "#000" }));
  const mask = svg("mask", { id: "areas" }, svg("rect", { ...all, fill: "#fff" }), ...holes);
  return areas.length ? [mask, svg("rect", { ...all, class: "unread", mask: "url(#areas)" })] : [];
}

export function showSeen(areas, marks) {
  $("#seen").replaceChildren(...shade(areas), ...marks.map(outline), ...marks.map(chip));
}
