// The visitor's view and the operator's, and a booth's welcome and tally. booth.css hides what a view leaves out.

import { $, changes, html, write } from "./dom.js";
import { press } from "./link.js";

const ALONE = 90_000; // ms without a touch, a key or a move before the welcome returns
const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard", perfect: "Perfect" };
const RESULTS = { opponent: "Visitors won", robot: "I won", draw: "Draws" };

const pinned = new URLSearchParams(location.search).get("view");
const moved = changes();
const reshaped = changes();
let drawn = { state: {}, speech: {} };
let chosen = null; // the view that a button asked for
let alone = null; // not known until the first game arrives
let timer;

function button(label, onclick, attributes = {}) {
  return Object.assign(html("button", { type: "button", ...attributes }, label), { onclick });
}

function levelButtons(act) {
  const one = ([level, label]) => button(label, () => act(level), { class: "control", "data-level": level });
  return html("div", { class: "levels" }, ...Object.entries(LEVELS).map(one));
}

const counts = Object.fromEntries(Object.keys(RESULTS).map((result) => [result, html("dd")]));
const rows = Object.entries(RESULTS).map(([result, label]) => html("div", {}, html("dt", {}, label), counts[result]));
const tally = html("section", { id: "tally", class: "card", hidden: "" }, html("h2", {}, "Today's games"));
tally.append(html("dl", {}, ...rows));

const back = button("Back to this game", enter);
const welcome = html(
  "section",
  { id: "welcome", class: "card", hidden: "" },
  html("h2", {}, "Can you beat me?"),
  html("p", {}, "Choose a level to start."),
  levelButtons(begin),
  back,
);
const levels = levelButtons((level) => press("level", { level }));
const fetchHelp = html("p", { id: "fetch-help", hidden: "" }, "Please ask the person who looks after me.");
const toVisitor = button("Visitor's view", () => choose("visitor", toOperator), { id: "to-visitor" });
const toOperator = button("Operator's view", () => choose("operator", toVisitor), { id: "to-operator" });

$("#speech").after(welcome);
$("#speech [role=status]").append(fetchHelp);
$("#settings").prepend(levels);
$("aside").append(toVisitor);
$("main").append(html("div", { id: "stand" }, tally, toOperator));

const redraw = () => dispatchEvent(new Event("viewchosen"));
const underWay = (game) => game.phase !== "over" && game.ply > (game.robot_first ? 1 : 0);

export const isVisiting = ({ booth }) => (chosen ?? pinned ?? (booth ? "visitor" : "operator")) === "visitor";

function choose(view, wayBack) {
  chosen = view;
  // The inside would go on listening, unseen.
  if ($("#look-inside").ariaExpanded === "true") $("#look-inside").click();
  redraw();
  wayBack.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A game that no visitor has moved in is kept, since a new one would have the real board cleared for nothing. */
async function begin(level) {
  const { game } = drawn.state;
  if (await press(underWay(game) || game.phase === "over" ? "new_game" : "level", { level })) enter();
}

function enter() {
  alone = false;
  redraw();
  $("#board button")?.focus({ preventScroll: true });
}

function stir() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (!drawn.state.booth) return;
    alone = true;
    chosen = null;
    redraw();
  }, ALONE);
}

function show() {
  const { state, speech, mayControl } = drawn;
  const { game, booth } = state;
  const visiting = isVisiting(state);
  // The welcome never covers something that the robot needs.
  const calm = game && !game.refereed && !game.problem && (speech.tone ?? "turn") === "turn";
  const welcoming = Boolean(visiting && booth && alone && calm && mayControl);
  document.body.classList.toggle("visitor", visiting);
  document.body.classList.toggle("welcoming", welcoming);
  welcome.hidden = !welcoming;
  back.hidden = !game || !underWay(game);

  fetchHelp.hidden = !speech.help;
  if (reshaped(visiting, welcoming, fetchHelp.hidden)) dispatchEvent(new Event("resize")); // the bubble fits its type

  for (const each of levels.children) each.ariaPressed = each.dataset.level === game?.level;
  tally.hidden = !state.tally;
  for (const [result, count] of Object.entries(counts)) write(count, String(state.tally?.[result] ?? 0));
}

for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, stir, { capture: true });

addEventListener("drawn", ({ detail }) => {
  drawn = detail;
  const { game } = detail.state;
  // Somebody who plays on the real board never touches the screen.
  if (game && moved(game.id, game.ply)) {
    alone = alone === null && !underWay(game);
    stir();
  }
  show();
});
