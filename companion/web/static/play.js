// `play` on a laptop: the webcam beside the handset.
import { connectKeys, drawOled } from "./handset.js";
import { $, follow, repeat, showPicture } from "./page.js";

let notice = "";

function explain(blind = !$("#blind").hidden) {
  $("#blind").hidden = !blind;
  $("#why").textContent = notice || "No picture from a camera";
  Object.assign($("#notice"), { textContent: notice, hidden: blind || !notice });
}

connectKeys();
follow(50, (state) => {
  drawOled(state.oled);
  notice = state.notice;
  explain();
}, drawOled);
repeat(250, async () => explain((await showPicture($("#preview"), "/preview.jpg")).status !== 200));
