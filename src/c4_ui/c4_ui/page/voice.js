// Reads the speech bubble aloud. It watches the page, not the state, so it says the words as they were translated.

import { $ } from "./dom.js";

const SETTLE = 250; // ms; words that are replaced sooner than this are not worth starting

let said = [];
let timer;

const muted = () => $("#mute").classList.contains("muted");

/** One on this device if there is one: it needs no network, and sends the words nowhere. */
const voiceFor = (language) =>
  speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);

function speak() {
  const shown = [...$("#speech").querySelectorAll("p")].filter((line) => line.getClientRects().length);
  const lines = shown.map((line) => line.innerText).filter(Boolean); // language.js keeps textContent English
  const fresh = lines.filter((line) => !said.includes(line));
  said = lines;
  if (muted() || !fresh.length) return;
  speechSynthesis.cancel(); // or it would fall behind the game
  const { lang } = document.documentElement;
  for (const line of fresh) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(line), { lang });
    utterance.voice = voiceFor(lang.split("-")[0]) ?? null;
    speechSynthesis.speak(utterance);
  }
}

if (window.speechSynthesis) {
  const words = new MutationObserver(() => {
    timer ??= setTimeout(() => {
      timer = null;
      speak();
    }, SETTLE);
  });
  words.observe($("#speech"), { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"] });
  words.observe(document.body, { attributeFilter: ["class"] }); // the welcome hides the bubble
  new MutationObserver(() => muted() && speechSynthesis.cancel()).observe($("#mute"), { attributeFilter: ["class"] });
  addEventListener("pagehide", () => speechSynthesis.cancel());
}
