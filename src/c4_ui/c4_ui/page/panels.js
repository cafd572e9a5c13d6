// The two panels of controls: the settings of a new game, and the rig's buttons with the simulator's faults.

import { $, changes, toast, write } from "./dom.js";
import { GAMES, lookOf, titleOf } from "./games.js";
import { press } from "./link.js";

// For the simulator's faults whose names do not speak for themselves.
const FAULTS = {
  miss: "My chip misses",
  wrong_column: "I hit the wrong spot",
  late_chip: "My chip is seen late",
  hand: "A hand in the way",
  played_twice: "You play twice",
  wrong_colour: "You play my colour",
  out_of_turn: "You play out of turn",
  chip_moved: "You move a chip",
  chip_removed: "You take a chip",
};
const faultName = (name) => FAULTS[name] ?? titleOf(name);

/** Replaces a list's [value, label] choices only when they change, so that an open list stays open. */
export function offer(select, choices) {
  if (select.dataset.choices === JSON.stringify(choices)) return;
  select.dataset.choices = JSON.stringify(choices);
  const chosen = select.value;
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act(Object.fromEntries(new FormData(form)));
    scrollTo(0, 0); // on a phone, back to the board
  };
}

const HEARTBEATS = 750; // ms in which the game's state shows what a control has done
const STOP_PATIENCE = 1500; // ms before the person is sent to the hardware stop

const isRunning = (game) => game?.ply > 0 && game.phase !== "over";

export class Settings {
  #fields = $("#settings").elements;
  #changed = { game: changes(), level: changes(), first: changes(), colour: changes() };
  #otherGame = changes();
  #state;

  constructor() {
    // The focus stays on New game after a click, so a key that presses it may be a stray one.
    $("#new-game").onclick = (event) => {
      if (!event.isTrusted || event.detail || !isRunning(this.#state?.game)) return;
      event.preventDefault();
      $("#question").hidden = false;
      $("#keep-playing").focus();
    };
    const close = () => {
      $("#question").hidden = true;
      $("#new-game").focus({ preventScroll: true });
    };
    $("#question").onclick = ({ target }) => {
      if (target.id === "give-up") $("#new-game").click();
      if (target.matches("button")) close();
    };
    $("#question").addEventListener("keydown", ({ key }) => key === "Escape" && close());
    onSubmit($("#settings"), (settings) => press("new_game", settings));
    this.#fields.game.onchange = () => this.show(this.#state);
    // The level changes at once; the rest wait for a new game.
    this.#fields.level.onchange = async ({ target }) => {
      if (this.#fields.game.value !== this.#state.game.game) return;
      if (!(await press("level", { level: target.value }))) target.value = this.#state.game.level;
    };
  }

  show(state) {
    this.#state = state;
    const { game, arm, brain } = state;
    if (!isRunning(game)) $("#question").hidden = true;
    const games = new Set([...(arm?.games.length ? arm.games : Object.keys(GAMES)), game.game]);
    offer(
      this.#fields.game,
      [...games].map((name) => [name, lookOf(name).title]),
    );
    this.#follow("game", game.game);

    const chosen = this.#fields.game.value;
    const levels = (brain?.levels ?? []).filter((level) => level.games.includes(chosen)).map((level) => level.name);
    if (chosen === game.game && !levels.includes(game.level)) levels.push(game.level);
    offer(
      this.#fields.level,
      levels.map((name) => [name, titleOf(name)]),
    );
    if (levels.includes(game.level)) this.#follow("level", game.level);
    // A level that was picked for another game was never sent.
    if (this.#otherGame(chosen !== game.game) && chosen === game.game) this.#fields.level.value = game.level;

    const { sides } = lookOf(chosen);
    offer(this.#fields.colour, [
      ["yellow", sides[1]],
      ["red", sides[2]],
    ]);
    this.#follow("colour", game.robot_colour === 1 ? "red" : "yellow");
    this.#follow("first", game.robot_first ? "robot" : "human");
  }

  /** The robot's setting wins when it changes; until then, what the person has chosen stays. */
  #follow(name, value) {
    if (this.#changed[name](value)) this.#fields[name].value = value;
  }
}

export class Rig {
  /** What has become of this page's STOP: "sent", "late", "failed", or null once the arm has answered. */
  stopping = null;
  #state = {};
  #stops = 0;
  #stoppedRun; // the run of the arm's node for which the last STOP was meant

  constructor(redraw) {
    this.redraw = redraw;
    const confirm = async (words, ...request) => (await press(...request)) && toast(words);
    $("#stop").onclick = () => this.#stop();
    $("#reset").onclick = async () => {
      if (!(await press("reset"))) return;
      toast("The arm is armed.");
      this.#setStopping(null);
    };
    $("#continue").onclick = async () => {
      if (await press("continue")) setTimeout(() => toast(this.#obstacle() ?? "Carrying on."), HEARTBEATS);
    };
    $("#resend").onclick = () => confirm("The move was sent again.", "resend");
    $("#empty").onclick = () => confirm("Thank you. I will remember how it looks.", "empty");
    $("#wrong").onclick = () => confirm("I am keeping the last few seconds in the recording.", "keep");
    $("#mend").onclick = () => press("fault", { name: "none" });
    onSubmit($("#reload"), ({ count }) => {
      $("#reload").reset();
      confirm("Thank you for the chips!", "reloaded", { count: Number(count) });
    });
    onSubmit($("#faults"), ({ fault }) => confirm(`${faultName(fault)}. Watch what I do!`, "fault", { name: fault }));
  }

  async #stop() {
    const mine = ++this.#stops;
    this.#stoppedRun = this.#state.arm_run;
    this.#setStopping(this.stopping ?? "sent");
    const timer = setTimeout(() => this.stopping === "sent" && this.#setStopping("late"), STOP_PATIENCE);
    const answer = await press("stop");
    clearTimeout(timer);
    if (answer) this.#setStopping(null);
    else if (mine === this.#stops) this.#setStopping("failed");
  }

  #setStopping(stopping) {
    this.stopping = stopping;
    this.redraw();
  }

  /** A STOP that failed is an alarm until the arm has stopped, or has started again and is at rest. */
  #endAlarm() {
    const { arm, arm_run, connected } = this.#state;
    if (this.stopping !== "failed" || !connected || !arm) return;
    const restarted = arm_run && arm_run !== this.#stoppedRun;
    if (!arm.stopped && (!restarted || arm.busy)) return;
    this.stopping = null;
    if (!arm.stopped) toast("The robot is back, and missed your STOP.");
  }

  #obstacle() {
    const { arm, game } = this.#state;
    if (arm?.stopped) return "The arm is still stopped. Press Reset and arm when it is safe.";
    return game?.problem?.text;
  }

  show(state) {
    const { game, arm, sim, setup } = (this.#state = state);
    this.#endAlarm();
    const armless = Boolean(arm?.by_hand);
    $("#stop").hidden = $("#reload").hidden = armless;
    $("#reset").hidden = armless && !arm.stopped;
    $("#resend").hidden = !game?.refereed;
    $("#wrong").hidden = !state.can_keep;
    const faults = setup?.simulated && sim ? sim.faults.filter((name) => name !== "none") : [];
    $("#faults").hidden = !faults.length;
    offer(
      $("#faults select"),
      faults.map((name) => [name, faultName(name)]),
    );
    $("#active-faults").hidden = !faults.length || !sim.active_faults.length;
    write($("#active-faults span"), sim?.active_faults.map(faultName).join(", ") ?? "");
  }
}
