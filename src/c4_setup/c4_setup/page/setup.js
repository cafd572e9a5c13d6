// Shows the step that `c4 setup` is at, and sends back what is pressed. The words and the order come from the command.

import { $, changes, html, write } from "./dom.js";
import { draw } from "./drawings.js";
import { follow, hasToken, press, takeToken } from "./link.js";
import { Picture } from "./pictures.js";

const HEARTBEAT = 500; // ms; a moving arm halts when these stop coming
const GONE = {
  heading: "c4 setup is not answering",
  text: "If it has ended, start it again in the terminal. It takes up where you left off.",
  drawing: "plug",
};
const FINISHED = { heading: "All done", text: "To play, type this in the terminal:", drawing: "done", last: true };
const AXES = [
  ["z", "Up", "Down"],
  ["x", "Along X +", "Along X −"],
  ["y", "Along Y +", "Along Y −"],
];

const pictures = new Map(["camera", "view"].map((name) => [name, new Picture($(`#${name}`), name, 8)]));
const PARTS = ["step", "stages", "drawing", "notes", "choices", "others", "jog"];
const changed = Object.fromEntries(PARTS.map((part) => [part, changes()]));
let step = GONE;
let mayPress = false;

/** The step's number goes with each press, so that a double click or a stale tab cannot answer the next question. */
const answer = (choice) => press("answer", { step: step.number, choice });

function button(choice, ...content) {
  const made = html("button", { "data-choice": choice }, ...content);
  made.onclick = () => answer(choice);
  return made;
}

const thumbnails = new Map();

function thumbnail(name) {
  if (!thumbnails.has(name)) {
    thumbnails.set(name, html("figure", { class: "card" }, html("img", { alt: "" })));
    pictures.set(name, new Picture(thumbnails.get(name), name, 3));
  }
  return thumbnails.get(name);
}

function jogPair([axis, more, less]) {
  const one = (sign, text) => {
    const made = html("button", {}, text);
    made.onclick = () => answer(`jog ${axis} ${sign} ${$("#stride").value}`);
    return made;
  };
  return html("div", {}, one("+", more), one("-", less));
}

function say(selector, text) {
  write($(selector), text ?? "");
  $(selector).hidden = !text;
}

function fill(part, values, make, selector = `#${part}`) {
  if (changed[part](values)) $(selector).replaceChildren(...(values ?? []).map(make));
}

function show({ connected, setup = {}, step: now, countdown }) {
  if (connected && !now && step.last) return location.reload(); // the game now answers at this address
  if (connected && now) step = now;
  else if (!step.last) step = step.command ? { ...FINISHED, command: step.command } : GONE;
  mayPress = connected && (!setup.needs_token || hasToken());
  $("#rehearsal").hidden = !setup.simulated;
  $("#watching").hidden = !connected || mayPress;
  if (changed.stages(setup.stages, step.stage)) {
    const at = setup.stages?.indexOf(step.stage);
    const marks = (index) => (index === at ? { "aria-current": "step" } : index < at ? { class: "done" } : {});
    $("#stages").replaceChildren(...(setup.stages ?? []).map((name, index) => html("li", marks(index), name)));
  }
  const scene = [step.drawing, setup.flat, step.target, !step.joints?.length]; // no hands on an arm that is jogged
  if (changed.drawing(...scene)) {
    $("#drawing").replaceChildren(draw(...scene));
  }
  if (changed.step(step.number) && step.moves) $("#next").blur(); // a held Enter key must not start the arm
  write($("#heading"), step.heading);
  for (const part of ["text", "warning", "problem", "command"]) say(`#${part}`, step[part]);
  say("#countdown", countdown ? String(countdown) : "");
  fill("notes", step.notes, (note) => html("li", {}, note));
  fill("choices", step.choices, ([choice, text, picture]) => button(choice, picture ? thumbnail(picture) : "", text));
  fill("others", step.others, ([choice, text]) => button(choice, text));
  const joints = (step.joints ?? []).map((name, index) => [index, `${name} +`, `${name} −`]);
  fill("jog", joints.length ? [...AXES, ...joints] : [], jogPair, "#axes");
  $("#jog").hidden = !joints.length;
  $("#camera").hidden = !step.camera;
  $("#view").hidden = !(setup.simulated && step.view);
  for (const picture of pictures.values()) picture.connected = connected;

  write($("#next"), step.button || "Wait…");
  $("#next").hidden = !step.button && !step.busy;
  $("#next").classList.toggle("moves", Boolean(step.moves));
  for (const each of document.querySelectorAll("#words button")) each.disabled = !mayPress || step.busy;
  $("#next").disabled ||= !step.button;
  $("#back").disabled ||= !step.back;
}

// The second half of a double click could fall on the next step's button, which may start the arm.
$("#next").onclick = ({ detail }) => detail < 2 && answer("next");
$("#back").onclick = () => answer("back");
$("#stop").onclick = () => press("stop");

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["s", "escape"].includes(event.key.toLowerCase())) press("stop");
  // The space bar is for an elbow, while both hands hold the arm. It never starts a motion, whatever has the focus.
  if (event.key === " " && (step.space || step.moves || step.busy)) {
    event.preventDefault();
    document.activeElement.blur();
    if (step.space && !step.busy && mayPress && !event.repeat) answer("now");
  }
});

setInterval(() => mayPress && step.busy && press("here"), HEARTBEAT);
addEventListener("hashchange", () => (takeToken(), location.reload()));
takeToken();
follow(show);
