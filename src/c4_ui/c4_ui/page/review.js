// Steps through a finished game, over a plot of what each move was worth.

import { $, changes, html, write } from "./dom.js";
import { nameOf } from "./games.js";
import { hunch, outlook } from "./scores.js";

// Each slip on its button, and as said of the person's move or of the other machine's.
const SLIPS = {
  win: {
    label: (number) => `Move ${number} let the win slip`,
    yours: (number, move) => `Move ${number}: You played ${move} and let the win slip.`,
    theirs: (number, move) => `Move ${number}: They played ${move} and let the win slip.`,
  },
  draw: {
    label: (number) => `Move ${number} let the draw slip`,
    yours: (number, move) => `Move ${number}: You played ${move} and let the draw slip.`,
    theirs: (number, move) => `Move ${number}: They played ${move} and let the draw slip.`,
  },
  block: {
    label: (number) => `Move ${number} missed a block`,
    yours: (number, move) => `Move ${number}: You played ${move} and missed a block.`,
    theirs: (number, move) => `Move ${number}: They played ${move} and missed a block.`,
  },
};

// The robot's own moves are not judged.
const NO_SLIP = {
  proven: { yours: "You let no win or draw slip.", theirs: "They let no win or draw slip." },
  unproven: { yours: "I found no win or draw that you let slip.", theirs: "I found no win or draw that they let slip." },
};

export class Review {
  #review = null;
  #step = 0; // moves shown; the plot has a place for each, and one for the start
  #newGame = changes();
  #newPlot = changes();
  #newSlips = changes();

  constructor(onStep) {
    this.onStep = onStep;
    $("#earlier").onclick = () => this.stepBy(-1);
    $("#later").onclick = () => this.stepBy(1);
    $("#step").oninput = ({ target }) => this.#goTo(Number(target.value));
    $("#bars").onpointerdown = $("#bars").onpointermove = (event) => {
      const { left, width } = $("#bars").getBoundingClientRect();
      if (event.buttons) this.#goTo(Math.floor(((event.clientX - left) / width) * (this.#review.turns.length + 1)));
    };
  }

  stepBy(moves) {
    if (this.#review) this.#goTo(this.#step + moves);
  }

  #goTo(step) {
    this.#step = Math.max(0, Math.min(this.#review.turns.length, step));
    this.onStep();
  }

  /** Shows this review, or none; and gives the board's view of the chosen move. */
  show(review) {
    this.#review = review;
    $("#review").hidden = !review;
    if (!review) return null;
    const { game, turns, verdicts } = review;
    if (this.#newGame(game.id)) this.#step = turns.length;
    const step = this.#step;
    this.#plot();
    this.#listSlips();
    write($("#verdict"), this.#words());
    Object.assign($("#step"), { max: turns.length, value: step });
    return {
      game: game.game,
      board: turns[step]?.before ?? game.board,
      last: turns[step - 1],
      winning: step === turns.length ? game.winning_cells : [],
      suggested: verdicts[step - 1]?.better,
    };
  }

  #words() {
    const { game, turns, verdicts, done } = this.#review;
    if (this.#step === 0) return "The start.";
    const [{ colour, move }, verdict] = [turns[this.#step - 1], verdicts[this.#step - 1]];
    const [number, name] = [this.#step, nameOf(move, game.board)];
    if (verdict?.slip) {
      const slipped = SLIPS[verdict.slip][game.refereed ? "theirs" : "yours"](number, name);
      return [slipped, `Better was ${nameOf(verdict.better, game.board)}.`].join(" ");
    }
    const persons = game.refereed ? `Move ${number}: They played ${name}.` : `Move ${number}: You played ${name}.`;
    const played = colour === game.robot_colour ? `Move ${number}: I played ${name}.` : persons;
    if (number === turns.length) return [played, "That was the game."].join(" ");
    const unproven = done ? hunch(verdict?.guess ?? null, game) : "Working it out…";
    return [played, (verdict?.value ?? null) === null ? unproven : outlook(verdict, game)].join(" ");
  }

  #plot() {
    const { verdicts, game } = this.#review;
    if (!this.#newPlot(verdicts, this.#step)) return;
    write($("#plot .up"), game.refereed ? "They win" : "You win");
    const tallest = Math.max(1, ...verdicts.map((verdict) => Math.abs(verdict?.value ?? 0)));
    const bars = verdicts.map((verdict) => {
      const value = verdict?.value ?? null;
      const bar = html("div", { class: value === null ? "unknown" : ["down", "level", "up"][Math.sign(value) + 1] });
      const [mark, guess] = [html("i"), verdict?.guess ?? 0];
      bar.append(mark);
      bar.classList.toggle("slip", Boolean(verdict?.slip));
      // Even the slowest win must not look like a draw.
      bar.style.setProperty("--size", value ? 0.25 + (0.75 * Math.abs(value)) / tallest : Math.abs(guess) / 100);
      // A guess draws the grey dot out into a thin stalk, which nobody can take for a proven bar.
      if (guess > 0) mark.style.translate = "0 calc(.24rem - 100%)";
      return bar;
    });
    $("#bars").replaceChildren(html("div"), ...bars);
    $("#bars").children[this.#step].classList.add("current");
  }

  /** A button for the last slip of each kind: an earlier one was handed back. */
  #listSlips() {
    const { game, turns, verdicts, done } = this.#review;
    // A robot that hands the person a chance, even one that they miss, has not won from the start.
    const hadChance = game.result !== "robot" || verdicts.some((verdict) => (verdict?.value ?? -1) >= 0);
    const doomed = turns[0].colour === game.robot_colour && verdicts[0]?.value < 0 && !hadChance;
    const plies = Object.keys(SLIPS).map((kind) => verdicts.findLastIndex((verdict) => verdict?.slip === kind));
    const slips = plies.filter((ply) => ply >= 0).sort((one, other) => one - other);
    if (!this.#newSlips(game.id, plies, done, doomed)) return;
    const buttons = slips.map((ply) => {
      const button = html("button", { class: "mischief" }, SLIPS[verdicts[ply].slip].label(ply + 1));
      button.onclick = () => this.#goTo(ply + 1);
      return button;
    });
    const exact = verdicts.every((verdict) => verdict?.exact);
    const none = NO_SLIP[exact ? "proven" : "unproven"][game.refereed ? "theirs" : "yours"];
    const notes = doomed ? ["The game was lost from the start: after my first move I could force a win."] : [];
    if (!doomed && !buttons.length) notes.push(done ? none : "Looking for the turning point…");
    $("#slips").replaceChildren(...buttons, ...notes.map((note) => html("p", {}, note)));
  }
}
