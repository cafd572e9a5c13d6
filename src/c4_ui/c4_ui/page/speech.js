// What the robot says: the one thing that matters most now, in large words, and the button that answers it.

import { $, changes, plain, write } from "./dom.js";
import { lookOf, nameOf } from "./games.js";
import { forVisitor } from "./visitor.js";

const SMALLEST = 6 / 16; // of the full size of type
const POPOUT_PLIES = 84;
const newWords = changes();

const RESET = { label: "Reset and arm", button: "#reset" };
const RELOADED = { label: "Reloaded", button: "#reloaded" };
const CONTINUE = { label: "Continue", button: "#continue" };
const EMPTY = { label: "This board is empty", button: "#empty" };
const LEND = { label: "Use this camera", button: "#lend" };
// What the game says about a chip that it sees and should not. One that seems to float makes the board unreadable.
const OBJECTIONS = ["clear_board", "board_mismatch", "wrong_colour", "out_of_turn", "played_twice", "board_unreadable"];
const REMEDIES = {
  stopped: RESET,
  disarmed: RESET,
  dispenser_empty: RELOADED,
  dispenser_low: RELOADED,
  need_help: CONTINUE,
  delivery_uncertain: { label: "Resend", button: "#resend" },
};

const ARM_PHASES = {
  stowing: "Putting this one back.",
  fetching: "Fetching a piece.",
  carrying: "Careful, careful…",
  releasing: "There!",
  popping: "Pop!",
  retracting: "Getting out of your way.",
};

const ENDINGS = {
  robot: ["I win!", "That was a good game."],
  opponent: ["You win!", "I want a rematch!"],
  draw: ["It's a draw!", "We are evenly matched."],
};

// Mood.face + 5
const REMARKS = [
  "I can't bear to look.",
  "Oh no. Oh no, no, no.",
  "This is not going well for me.",
  "You are making me nervous.",
  "Hmm. What are you up to?",
  "",
  "I have an idea…",
  "I like how this is going.",
  "I know something that you don't.",
  "Try to stop me now!",
  "I can see the finish line!",
];

/** { headline, detail, tone, remedy, cells, help } for this state of the page. `help` asks for the operator. */
export function speechFor(state, hint, camera, stopping) {
  const { headline, detail = "", ...rest } = ofStop(state, stopping) ?? ofGame(state, hint, camera);
  return { headline: plain(headline), detail: plain(detail), ...rest };
}

/** An arm that may be moving when it should not comes before everything. */
function ofStop({ arm }, stopping) {
  if (arm?.problem?.code === "not_stopped") {
    return { headline: "The arm has NOT stopped!", detail: "Use its emergency stop, or cut its power.", tone: "alarm" };
  }
  if (!stopping) return null;
  if (stopping === "sent") return { headline: "Stopping…", tone: "halt" };
  return { headline: "Use the hardware emergency stop!", detail: "The arm has not confirmed STOP.", tone: "alarm" };
}

function ofGame(state, hint, camera) {
  const { connected, full, silent, game, arm, brain, setup, visiting } = state;
  if (full) return { headline: "Too many people are watching.", detail: "Waiting for a free place…", tone: "need" };
  if (connected === false) return { headline: "I've lost the connection.", detail: "Trying again…", tone: "halt" };
  const forOperator = (words) => (visiting ? { help: true } : words);
  if (arm?.stopped && game?.problem?.code !== "arm_silent") {
    return { headline: "Stopped.", tone: "halt", ...forOperator({ detail: "Reset me when it is safe.", remedy: RESET }) };
  }
  if (!game) return { headline: "Waking up…", ...(silent && forOperator({ detail: "Waiting for the game node." })) };
  if (silent) return { headline: "One moment…", tone: "halt", ...forOperator({ detail: "The game node is not answering." }) };
  if (state.lookingBack) {
    return { headline: "This was our last game.", remedy: { label: "Back to this game", button: "#last-game" } };
  }

  const [problem, notice] = [game.problem, game.notice].map((each) =>
    visiting ? forVisitor(each, state.mayControl) : explained(each, state, camera),
  );
  if (problem?.code === "starting") return { headline: "Waking up…", detail: problem.text };
  const clearing = problem ? problem.code === "clear_board" : game.phase === "clearing";
  if (clearing && setup?.simulated) return { headline: "Clearing the board…" };
  const words = ofPhase(state);
  if (game.phase === "over" && !game.refereed) {
    // The result stays in sight, and what was worth saying during the game no longer is.
    if (!problem) return words;
    const remedy = problem.help ? undefined : (problem.remedy ?? words.remedy);
    return { ...words, detail: problem.text, notice: true, remedy, help: problem.help };
  }
  const asking = arm?.by_hand && game.phase === "moving";
  const need = problem ?? (asking || notice?.code === "delivery_uncertain" ? notice : null);
  if (need) return { headline: need.text, tone: "need", cells: need.cells, remedy: need.remedy, help: need.help };

  if (hint) return { ...words, detail: hintWords(hint, game.board) };
  const aside = notice ?? (game.ply === 0 && !visiting ? brain?.notice : null);
  // The game goes on, so the only fault worth a visitor's notice is one that will soon stop it.
  if (!aside || (aside.help && aside.code !== "dispenser_low")) return words;
  return {
    ...words,
    detail: aside.text,
    notice: true,
    cells: aside.cells,
    remedy: words.remedy ?? aside.remedy,
  };
}

/** The game's problem with the button that answers it, and in better words if the page knows more than the game. */
function explained(problem, { game, setup, filming, camera_trouble, can_call_empty }, camera) {
  if (!problem) return null;
  if (OBJECTIONS.includes(problem.code) && !game.ply && can_call_empty) return { ...problem, remedy: EMPTY };
  if (/press Continue/i.test(problem.text)) return { ...problem, remedy: CONTINUE };
  if (problem.code !== "camera_missing") return { ...problem, remedy: REMEDIES[problem.code] };
  if (!setup?.page_camera) return { ...problem, text: camera_trouble || problem.text };
  if (camera.on) return { ...problem, text: "Waiting for the camera. If the browser asks, please allow it." };
  if (filming) return { ...problem, text: "Waiting for pictures from the page that is the camera." };
  return { ...problem, text: camera.trouble || "I need a camera. Please point this one at the board.", remedy: LEND };
}

function ofPhase({ game, arm, mood, setup, visiting }) {
  // The person's first turn is for saying how to play, and an earlier game's mood is no news.
  const remark = game.ply > 1 && mood?.id === game.id ? REMARKS[mood.face + 5] : "";
  const { invite, keys = invite } = lookOf(game.game);
  const invitation = visiting ? invite : keys; // a booth may have no keyboard
  switch (game.phase) {
    case "opponent_turn":
      if (game.refereed) return { headline: "Their turn.", detail: remark };
      return {
        headline: "Your turn!",
        detail: remark || (setup?.simulated ? invitation : ""),
        tone: "turn",
      };
    case "thinking":
      return { headline: "Let me think…", detail: remark };
    case "moving":
      return { headline: "My move.", detail: ARM_PHASES[arm?.phase] };
    case "confirming":
      return { headline: "My move.", detail: "Checking that it landed." };
    case "clearing":
      return { headline: "Please clear the board.", tone: "need" };
    case "over": {
      const [headline, detail] = ENDINGS[game.result] ?? ["Game over."];
      if (game.refereed) return { headline: headline.replace("You", "They"), detail: "Waiting for the referee." };
      const outOfTurns = game.game === "popout" && game.result === "draw" && game.ply >= POPOUT_PLIES;
      return {
        headline,
        detail: outOfTurns ? "PopOut ends after 42 turns each." : detail,
        remedy: { label: "Play again", button: "#new-game" },
      };
    }
    default:
      return { headline: game.refereed ? "Waiting for the referee." : "Getting ready…" };
  }
}

function hintWords({ best }, board) {
  if (!best) return "Let me see…";
  const move = nameOf(best.move, board);
  if (!best.proven) return `Psst: I would try ${move}, though I can't prove it.`;
  if (best.score > 0) return `Psst: you can force a win with ${move}.`;
  return best.score === 0 ? `Psst: ${move} holds the draw.` : `Psst: I can win anyway, but ${move} is your best try.`;
}

export function say({ headline, detail = "", tone = "", notice = false, remedy }, mayControl) {
  write($("#headline"), headline);
  write($("#detail"), detail);
  $("#detail").classList.toggle("notice", notice);
  $("#speech").dataset.tone = tone;
  const button = $("#remedy");
  button.hidden = !remedy || !mayControl;
  write(button, remedy?.label ?? "");
  button.onclick = () => $(remedy.button).click();
  if (newWords(headline, detail, button.hidden, $("#carry-on").hidden)) fit();
}

/** The largest type at which the words fit the bubble, so that the board need not move. */
function fit() {
  const bubble = $("#speech");
  const words = bubble.firstElementChild;
  let least = null; // on a phone the bubble can grow, and should not
  for (let size = SMALLEST; size <= 1; size += 1 / 16) {
    bubble.style.setProperty("--size", size);
    least ??= bubble.offsetHeight;
    if (bubble.offsetHeight > least || words.scrollHeight > words.clientHeight) {
      return bubble.style.setProperty("--size", Math.max(SMALLEST, size - 1 / 16));
    }
  }
}

addEventListener("resize", fit);
