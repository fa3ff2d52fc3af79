// `play` on a laptop: beside the handset, the webcam between games and a drawing of the table during one.
import { marksOver } from "./cards.js";
import { connectKeys } from "./handset.js";
import { looksOf } from "./looks.js";
import { showScreen } from "./oled.js";
import { $, follow, onChange, post, repeat, showPicture, svg } from "./page.js";
import { recapOf } from "./recap.js";

const drawTable = onChange((current) => {
  $("#recap").replaceChildren(...recapOf(current ?? {}));
  $("#rows").hidden = !current;
  if (current) $("#rows").replaceChildren(...looksOf(current.game).rows(current.table, current.players));
});

const area = ({ left, top, right, bottom }) =>
  svg("rect", { class: "area", x: left, y: top, width: right - left, height: bottom - top, rx: 20 });

const drawReading = onChange((drawing, game) => {
  if (!drawing) return $("#seen").replaceChildren();
  $("#seen").setAttribute("viewBox", `0 0 ${drawing.width} ${drawing.height}`);
  $("#seen").replaceChildren(...drawing.areas.map(area), ...marksOver(drawing.marks, looksOf(game).marked));
});

let wantsPicture = false;

function show({ screen, notice, camera, cards_hidden: cardsHidden, playing, current, drawing }) {
  showScreen(screen);
  wantsPicture = !cardsHidden;
  if (cardsHidden) $("#preview").hidden = true;
  $("#blind").hidden = camera;
  $("#why").textContent = notice || "No picture from a camera";
  Object.assign($("#notice"), { textContent: notice, hidden: !camera || !notice });
  $("#curtain").hidden = !cardsHidden || Boolean(drawing);
  $("#setting-up").hidden = !playing || Boolean(current);
  $("#drawn").hidden = !camera || !drawing;
  $("#put-away").hidden = playing;
  drawReading(drawing, current?.game);
  drawTable(current);
}

$("#put-away").onclick = () => post("/cards-put-away", {});
connectKeys();
follow("/state", 50, show, showScreen);
repeat(250, async () => wantsPicture && showPicture($("#preview"), "/preview.jpg", () => wantsPicture));
