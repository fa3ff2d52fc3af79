// The camera's picture, and over it what the box made of it.
import { marksOver } from "./cards.js";
import { looksOf } from "./looks.js";
import { $, make, repeat } from "./page.js";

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

export const showMarks = (marks, game) => $("#seen").replaceChildren(...marksOver(marks, looksOf(game).marked));
