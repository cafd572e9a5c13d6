// The visitor's view and the operator's, and a booth's welcome and tally. booth.css hides what a view leaves out.

import { $, changes, html, write } from "./dom.js";
import { levelName } from "./games.js";
import { press } from "./link.js";

const ALONE = 90_000; // ms without a touch, a key or a move before the welcome returns
const LEVELS = ["easy", "medium", "hard", "perfect"];

const underWay = (game) => game.phase !== "over" && game.ply > (game.robot_first ? 1 : 0);

function levelButtons(onChoose) {
  return LEVELS.map((level) => {
    const button = html("button", { type: "button", class: "control", "data-level": level }, levelName(level));
    button.onclick = () => onChoose(level);
    return button;
  });
}

export class Booth {
  #pinned = new URLSearchParams(location.search).get("view");
  #chosen = null; // the view that a button asked for
  #alone = null; // not known until the first game arrives
  #moved = changes();
  #state = {};
  #idleTimer;

  constructor(redraw) {
    this.redraw = redraw;
    $("#welcome .levels").append(...levelButtons((level) => this.#begin(level)));
    $("#settings .levels").append(...levelButtons((level) => press("level", { level })));
    $("#back-to-game").onclick = () => this.#leaveWelcome();
    $("#to-visitor").onclick = () => this.#choose("visitor", $("#to-operator"));
    $("#to-operator").onclick = () => this.#choose("operator", $("#to-visitor"));
    for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, () => this.#restartIdleTimer(), true);
  }

  isVisiting({ booth }) {
    return (this.#chosen ?? this.#pinned ?? (booth ? "visitor" : "operator")) === "visitor";
  }

  show(state, speech, mayControl) {
    const { game, booth, tally } = (this.#state = state);
    // Somebody who plays on the real board never touches the screen.
    if (game && this.#moved(game.id, game.ply)) {
      this.#alone = this.#alone === null && !underWay(game);
      this.#restartIdleTimer();
    }
    const visiting = this.isVisiting(state);
    // The welcome never covers something that the robot needs.
    const calm = game && !game.refereed && !game.problem && (speech.tone ?? "turn") === "turn";
    const welcoming = Boolean(visiting && booth && this.#alone && calm && mayControl);
    document.body.classList.toggle("visitor", visiting);
    document.body.classList.toggle("welcoming", welcoming);
    $("#welcome").hidden = !welcoming;
    $("#back-to-game").hidden = !game || !underWay(game);
    for (const each of $("#settings .levels").children) each.ariaPressed = each.dataset.level === game?.level;
    $("#tally").hidden = !tally;
    for (const [result, count] of Object.entries(tally ?? {})) write($(`[data-result=${result}]`), String(count));
  }

  #choose(view, wayBack) {
    this.#chosen = view;
    // The inside would go on listening, unseen.
    if ($("#look-inside").ariaExpanded === "true") $("#look-inside").click();
    this.redraw();
    wayBack.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** A game that no visitor has moved in is kept, since a new one would have the real board cleared for nothing. */
  async #begin(level) {
    const { game } = this.#state;
    if (await press(underWay(game) || game.phase === "over" ? "new_game" : "level", { level })) this.#leaveWelcome();
  }

  #leaveWelcome() {
    this.#alone = false;
    this.redraw();
    $("#board button")?.focus({ preventScroll: true });
  }

  #restartIdleTimer() {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      if (!this.#state.booth) return;
      this.#alone = true;
      this.#chosen = null;
      this.redraw();
    }, ALONE);
  }
}
