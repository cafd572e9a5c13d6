// Reads the speech bubble aloud. It says what is on show, so nothing that the welcome hides.

import { $ } from "./dom.js";

const SETTLE = 250; // ms; words that are replaced sooner than this are not worth starting

let said = [];
let timer;

const muted = () => $("#mute").classList.contains("muted");

/** One on this device if there is one: it needs no network, and sends the words nowhere. */
const voiceFor = (language) =>
  speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);

function speak() {
  timer = null;
  const shown = [...$("#speech").querySelectorAll("p")].filter((line) => line.getClientRects().length);
  const lines = shown.map((line) => line.innerText).filter(Boolean);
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

/** To be called when the bubble has changed. */
export function readAloud() {
  if (window.speechSynthesis) timer ??= setTimeout(speak, SETTLE);
}

const hush = () => window.speechSynthesis?.cancel();
$("#mute").addEventListener("click", hush);
addEventListener("pagehide", hush);
