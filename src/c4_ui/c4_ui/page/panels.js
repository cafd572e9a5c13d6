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

export class Settings {
  #fields = $("#settings").elements;
  #changed = { game: changes(), level: changes(), first: changes(), colour: changes() };
  #state;

  constructor() {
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
  constructor() {
    const confirm = async (words, ...request) => (await press(...request)) && toast(words);
    $("#stop").onclick = () => press("stop");
    $("#reset").onclick = () => confirm("The arm is armed.", "reset");
    $("#continue").onclick = () => confirm("Carrying on.", "continue");
    $("#resend").onclick = () => confirm("The move was sent again.", "resend");
    $("#empty").onclick = () => confirm("Thank you. I will remember how it looks.", "empty");
    $("#mend").onclick = () => press("fault", { name: "none" });
    onSubmit($("#reload"), ({ count }) => {
      $("#reload").reset();
      confirm("Thank you for the chips!", "reloaded", { count: Number(count) });
    });
    onSubmit($("#faults"), ({ fault }) => confirm(`${faultName(fault)}. Watch what I do!`, "fault", { name: fault }));
  }

  show({ game, sim, setup }) {
    $("#resend").hidden = !game?.refereed;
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
