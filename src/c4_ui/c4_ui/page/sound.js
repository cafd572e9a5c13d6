// Plays the tunes through WebAudio, and remembers the mute.

import { changes, write } from "./dom.js";
import { say } from "./language.js";
import { memory } from "./memory.js";
import { TUNES } from "./tunes.js";

const LOUDNESS = { square: 0.06, sawtooth: 0.08, triangle: 0.22, sine: 0.22 }; // about equal to the ear
const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const TOO_LATE = 500; // ms; a tune that the browser held back for longer is about an old move

/** Lays a tune out on an audio context from now on, and gives its length in seconds. */
export function schedule({ tempo, voices }, output) {
  const { context } = output;
  const ends = voices.map(([waveform, notes]) => {
    let time = context.currentTime + 0.03;
    for (const note of notes.split(" ")) {
      const [, letter, sharp, octave, beats = 1, sag] = /^(?:-|([A-G])(#?)(\d))(?::([\d.]+))?(~?)$/.exec(note);
      const end = time + (beats * 60) / tempo;
      if (letter) {
        const frequency = 440 * 2 ** (octave - 4 + (SEMITONES[letter] + sharp.length - 9) / 12);
        const voice = new OscillatorNode(context, { type: waveform, frequency });
        const envelope = new GainNode(context, { gain: 0 });
        if (sag)
          voice.frequency.setValueAtTime(frequency, (time + end) / 2).linearRampToValueAtTime(frequency * 0.8, end);
        envelope.gain
          .setValueAtTime(0, time)
          .linearRampToValueAtTime(LOUDNESS[waveform], time + 0.008)
          .linearRampToValueAtTime(LOUDNESS[waveform] * 0.6, time + (end - time) * 0.8)
          .linearRampToValueAtTime(0, end);
        voice.connect(envelope).connect(output);
        voice.start(time);
        voice.stop(end);
      }
      time = end;
    }
    return time;
  });
  return Math.max(...ends) - context.currentTime;
}

export class Sound {
  #muted = memory.get("muted") === "true";
  #newMood = changes();
  #caughtUp = false;
  #lastTune = {};
  #playing = 0;
  #context;

  constructor(button) {
    this.button = button;
    button.onclick = () => this.toggle();
    // Browsers allow sound only after a touch or a key, and some only if it first starts within one.
    for (const touch of ["click", "keydown"]) addEventListener(touch, () => this.#perform(), { once: true });
    this.#label();
  }

  toggle() {
    this.#muted = !this.#muted;
    memory.set("muted", this.#muted);
    this.#label();
    this.#context?.close();
    this.#context = null;
    this.play("landing");
  }

  /** Plays a mood's tune once for its move; never the one that was there before the page was opened. */
  follow(mood) {
    if (!mood) return;
    if (mood.sound && this.#newMood(mood.id, mood.ply, mood.sound) && this.#caughtUp) this.play(mood.sound);
    this.#caughtUp = true;
  }

  play(name) {
    const all = Object.hasOwn(TUNES, name) ? TUNES[name] : [];
    const fresh = all.length > 1 ? all.filter((tune) => tune !== this.#lastTune[name]) : all;
    this.#perform((this.#lastTune[name] = fresh[Math.floor(Math.random() * fresh.length)]));
  }

  async #perform(tune) {
    if (this.#muted) return;
    const context = (this.#context ??= new AudioContext());
    const asked = performance.now();
    this.#playing += 1;
    await context.resume().catch(() => {});
    const wanted = tune && context.state === "running" && performance.now() - asked < TOO_LATE;
    const length = wanted ? schedule(tune, context.destination) : 0;
    // A running context keeps the processor busy even in silence.
    const rest = () => --this.#playing === 0 && this.#context?.suspend();
    setTimeout(rest, 1000 * length + 500);
  }

  #label() {
    write(this.button, say(this.#muted ? "page-sound-off" : "page-sound-on"));
    this.button.classList.toggle("muted", this.#muted);
  }
}
