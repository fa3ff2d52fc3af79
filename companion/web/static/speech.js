// Says the box's calls in the browser's voice. Each page is silent until its own user asks, so that phones do not chorus.
import { $, get, repeat } from "./page.js";

const button = $("#voice");
const isOn = () => button.getAttribute("aria-pressed") === "true";
// Some engines never report the end of a sentence, and none takes this long.
const LONGEST_MS = 12000;
let said = new Set();

// The box's own network has no internet, so a voice on this device comes first.
function englishVoice() {
  const english = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith("en"));
  const rank = (voice) => 2 * voice.localService + voice.default;
  return english.sort((one, other) => rank(other) - rank(one))[0] ?? null;
}

const say = (text) => new Promise((resolve) => {
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { lang: "en", voice: englishVoice(), onend: resolve, onerror: resolve }));
  setTimeout(resolve, LONGEST_MS);
});

// Nothing is queued: after each sentence the box is asked what still stands. Numbers start again with each box.
async function catchUp() {
  while (isOn()) {
    const calls = new Map((await get("/calls")).map(({ number, text }) => [`${number} ${text}`, text]));
    said = new Set([...said].filter((key) => calls.has(key)));
    const next = [...calls.keys()].find((key) => !said.has(key));
    if (!next || !isOn()) return;
    said.add(next);
    await say(calls.get(next));
  }
}

if (window.speechSynthesis) {
  button.hidden = false;
  button.onclick = () => {
    button.setAttribute("aria-pressed", !isOn());
    speechSynthesis.cancel();
    if (isOn()) say("Ahoy!"); // an iPhone speaks later only if it first did so in answer to a touch
  };
  repeat(300, catchUp);
}
