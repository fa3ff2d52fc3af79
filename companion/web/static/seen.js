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
repeat(60, async () => {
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

function outline({ x, y, width, height, angle, sure, tag }) {
  return svg("rect", {
    class: `outline ${sure ? "sighting" : "unsure"}${tag ? " tag" : ""}`,
    x: -width / 2, y: -height / 2, width, height, rx: 12, transform: `translate(${x} ${y}) rotate(${angle})`,
  });
}

// Tags lie close together, so each is named on its own square.
function tagName({ x, y, width, label }) {
  const pirate = /^[RBYG]\d$/.test(label);
  const word = label[0] + label.split("-")[0].slice(1).toLowerCase();
  const size = Math.round(width * (pirate ? 0.6 : Math.min(0.34, 1.7 / word.length)));
  return svg("text", { x, y, "font-size": size, class: pirate ? `ink ${label[0]}` : "" }, word);
}

function chip({ x, y, height, label, sure }) {
  const text = face(label) + (sure || label === "?" ? "" : "?");
  const width = 28 * text.length + 34;
  const words = svg("text", { "font-size": 42, class: /[♥♦]/.test(text) ? "ink R" : "" }, text);
  return svg("g", { class: sure ? "sighting" : "unsure", transform: `translate(${x} ${y + height / 2 + 14})` },
    svg("rect", { class: "chip", x: -width / 2, y: -29, width, height: 58, rx: 29 }), words);
}

// What lies outside the areas is shaded, since the box never reads it.
export function showAreas(areas) {
  const { width, height } = $("#seen").viewBox.baseVal;
  const pen = $("#shade").getContext("2d");
  pen.setTransform(pen.canvas.width / width, 0, 0, pen.canvas.height / height, 0, 0);
  pen.clearRect(0, 0, width, height);
  if (!areas.length) return;
  Object.assign(pen, { globalCompositeOperation: "source-over", shadowBlur: 0 }).fillRect(0, 0, width, height);
  Object.assign(pen, { globalCompositeOperation: "destination-out", shadowBlur: 14, shadowColor: "#000" });
  for (const { left, top, right, bottom } of areas) {
    // Drawn out of sight, so that only its soft shadow lands on the picture.
    pen.shadowOffsetX = 2 * pen.canvas.width;
    pen.fillRect(left - 2 * width, top, right - left, bottom - top);
  }
}

export const showMarks = (marks) =>
  $("#seen").replaceChildren(...marks.map(outline), ...marks.map((mark) => (mark.tag ? tagName : chip)(mark)));
