// Draws the robot's face, and keeps it alive. It moves in short bursts, so that an idle page costs next to nothing.

import { calm, svg, write } from "./dom.js";
import { BEWILDERED, MOODS } from "./expressions.js";
import { say } from "./language.js";
import { star } from "./pieces.js";

const BLINK = 4000; // ms between blinks
const BLINKS_AN_ACT = 3;
const EYES = [142, 258];

const path = (kind, d) => svg("path", { class: kind, d });
const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);
const box = (kind, x, y, width, height, rx) => svg("rect", { class: kind, x, y, width, height, rx });
const drop = (kind) => path(`water ${kind}`, "M0-18C6-8 12-2 12 6A12 12 0 0 1-12 6C-12-2-6-8 0-18z");
const note = () => path("note", "M0 0a8 7 0 1 1-5-6.500V-34l19 6v10l-14-4z");
const question = () => path("question", "M-11-14c0-17 24-17 24-2 0 10-12 9-12 20M1 17v.1");

const PROPS = {
  blush: () => [100, 300].map((cx) => svg("ellipse", { class: "blush", cx, cy: 243, rx: 17, ry: 10 })),
  tear: () => [at(118, 250, drop("tear"))],
  sweat: () => [at(326, 128, drop("sweat"))],
  streams: () => [path("stream", "M122 216c-12 24-18 60-16 126M278 216c12 24 18 60 16 126")],
  shock: () => [path("shock", "M52 72 32 50M86 56 76 28M28 104 6 96M348 72l20-22M314 56l10-28M372 104l22-8")],
  cloud: () => [
    path("rain", "M112 56l-5 22M138 56l-5 22M164 56l-5 22"),
    path("cloud", "M104 52a17 17 0 0 1 2-34 26 22 0 0 1 46-2 19 19 0 0 1 24 36z"),
  ],
  twinkle: () => [at(338, 58, path("twinkle", "M0-24Q3-3 24 0 3 3 0 24-3 3-24 0-3-3 0-24z"))],
  notes: () => [at(56, 78, note()), at(104, 52, note()), at(312, 54, note())],
  questions: () => [at(52, 66, question()), at(104, 38, question()), at(262, 42, question())],
  confetti: () =>
    [
      [92, 44],
      [132, 20],
      [154, 58],
      [250, 52],
      [276, 18],
      [312, 48],
      [14, 176],
      [386, 172],
      [24, 310],
      [378, 316],
    ].map(([x, y], index) =>
      at(x, y, path(`confetti tint${index % 4}`, index % 2 ? star(13) : "M-9-2 4-11 10 1-4 10z")),
    ),
};

const DRAWN_EYES = {
  happy: () => path("line", "M-27 10Q0-34 27 10"),
  shut: (side) => path("line", `M${22 * side} -17L${-20 * side} 2L${24 * side} 15`),
  star: () => path("star-eye", star(38)),
  spiral: () =>
    path("line spiral", "M0 0a5 5 0 0 1 10 0 11 11 0 0 1-22 0 17 17 0 0 1 34 0 23 23 0 0 1-46 0 28 28 0 0 1 22-27"),
};

function mouthShape([half, upper, lower, slant]) {
  const [left, right, bend] = [200 - half, 200 + half, half * 0.6];
  const y = 270 - (upper + lower) * 0.24; // keeps every mouth's middle in about the same place
  const lip = (from, to, curve) => `C${200 + from * bend} ${y + curve} ${200 + to * bend} ${y + curve}`;
  return `M${left} ${y - slant}${lip(-1, 1, upper)} ${right} ${y + slant}${lip(1, -1, lower)} ${left} ${y - slant}z`;
}

export class Face {
  #expression;
  #blinks = 0;

  constructor(element) {
    this.element = element;
    this.eyes = EYES.map((x) => this.#eye(x));
    this.mouth = path("mouth", "");
    this.inside = path("", "");
    this.tongue = svg("ellipse", { class: "tongue", cx: 200, cy: 300, rx: 26, ry: 20, "clip-path": "url(#in-mouth)" });
    this.lips = path("lips", "");
    this.antenna = svg("g", { class: "antenna" }, path("stalk", "M200 96V48"));
    this.antenna.append(svg("circle", { class: "bulb", cx: 200, cy: 36, r: 17 }));
    this.hands = [0, 1].map(() =>
      svg("g", { class: "hand" }, path("gripper", "M-9-29C-36-20-34 25 0 25S36-20 9-29L10-6Q0 4-10-6z")),
    );
    this.props = svg("g", { class: "props" });
    const head = [
      this.antenna,
      box("ear", 22, 176, 356, 74, 20),
      box("shell", 44, 86, 312, 254, 78),
      box("screen", 66, 108, 268, 208, 58),
      ...this.eyes.map((eye) => eye.socket),
      ...this.eyes.map((eye) => eye.browSeat),
      svg("clipPath", { id: "in-mouth" }, this.inside),
      this.mouth,
      this.tongue,
      this.lips,
    ];
    const frame = { viewBox: "0 0 400 400", preserveAspectRatio: "xMidYMin" };
    element.append(svg("svg", frame, ...head, this.props, ...this.hands));
    setInterval(() => this.#fidget(), BLINK);
  }

  #eye(x) {
    const pupil = svg("g", { class: "pupil" }, svg("circle", { r: 15 }), svg("circle", { cx: 5, cy: -6, r: 5 }));
    const lid = box("lid", -33, -108, 66, 72, 0);
    const open = svg("g", { class: "open" }, svg("ellipse", { class: "eyeball", rx: 29, ry: 34 }), pupil, lid);
    // The lid waits above the eye, and must not show outside the screen.
    const socket = svg("svg", { x: x - 44, y: 154, width: 88, height: 88, viewBox: "-44 -44 88 88" });
    const brow = path("line brow", "M-23 0Q0-7 23 0");
    return { socket, open, pupil, lid, brow, browSeat: at(x, 148, brow) };
  }

  /** mood is the Mood message's part, or nothing before the first. */
  show(mood, colour, thinking) {
    for (const paint of new Set([this.paint, colour])) if (paint) this.element.classList.toggle(paint, paint === colour);
    this.paint = colour;
    this.element.classList.toggle("thinking", thinking);
    const expression = mood?.bewildered ? BEWILDERED : MOODS[Math.max(-5, Math.min(5, mood?.face ?? 0)) + 5];
    if (expression !== this.#expression) this.#wear(expression);
  }

  #wear(expression) {
    this.#expression = expression;
    const { name, glow, eyes, lid, pupil, gaze, brows, mouth, wavy, hands, antenna, props } = expression;
    write(this.element, say("page-face", { name }), "aria-label");
    this.element.style.setProperty("--glow", glow);
    this.eyes.forEach((eye, index) => {
      const side = index ? 1 : -1;
      eye.socket.replaceChildren(DRAWN_EYES[eyes[index]]?.(side) ?? eye.open);
      eye.pupil.style.transform = `translate(${gaze[0]}px, ${gaze[1]}px) scale(${pupil})`;
      eye.lid.style.transform = `rotate(${lid && brows[index][1] * side * 0.7}deg) translateY(${lid * 70}px)`;
      eye.brow.style.transform = `translateY(${-brows[index][0]}px) rotate(${brows[index][1] * side}deg)`;
      const [x, y, turn] = hands[index];
      this.hands[index].style.transform = `translate(${x}px, ${y}px) rotate(${turn}deg)`;
    });
    for (const part of [this.mouth, this.inside]) part.setAttribute("d", wavy ? "" : mouthShape(mouth));
    this.lips.setAttribute("d", wavy ? "M158 276q10-20 21-3t21-3 21-3 21-3" : mouthShape(mouth));
    this.antenna.style.rotate = `${antenna}deg`;
    this.props.replaceChildren(...props.flatMap((prop) => PROPS[prop]()));
    this.#blinks = 0;
    this.#act();
  }

  #act() {
    this.element.dataset.act = "";
    this.element.getBoundingClientRect(); // lets the last act end, so that the same one can begin again
    this.element.dataset.act = this.#expression.act;
  }

  #fidget() {
    if (document.hidden || calm.matches) return;
    if (++this.#blinks % BLINKS_AN_ACT === 0) return this.#act();
    for (const { open } of this.eyes) open.animate({ scale: ["1 1", "1 .08", "1 1"] }, 200);
  }
}
