// How each game looks and is spoken of. The rules stay on the robot, which sends the legal moves.

import { say } from "./language.js";

export const [DROP, POP, PLACE] = [1, 2, 3];

const UPRIGHT = { upright: true, sides: {}, piece: "page-chips" };

/** The real colours of sides 1 and 2. */
export const paints = {};

/** Those of X and O. */
export const inks = {};

export function usePaints(names, simulated) {
  [paints[1], paints[2]] = names ?? ["red", "yellow"];
  Object.assign(inks, paints, simulated && { 2: "blue" }); // as the simulator makes its O
  for (const side of [1, 2]) UPRIGHT.sides[side] = say("page-colour", { name: paints[side] });
}

export const GAMES = {
  connect4: UPRIGHT,
  popout: { ...UPRIGHT, pops: true },
  tictactoe: { sides: { 1: "X", 2: "O" }, piece: "page-pieces" },
};

export const lookOf = (name) => (Object.hasOwn(GAMES, name) ? GAMES[name] : UPRIGHT);

export const gameName = (name) => say("page-game-name", { name: name || "c4" });

/** What this many of a game's pieces are called. */
export const pieceName = (game, count = 1) => say(lookOf(game).piece, { count });

export const cellOf = (move, board) => move.row * board.columns + move.column;

/** The move's key, which is also its notation. */
export function keyOf(move, board) {
  if (move.kind === POP) return String.fromCharCode(97 + move.column);
  return String((move.kind === PLACE ? cellOf(move, board) : move.column) + 1);
}

export function moveName(move, board) {
  if (move.kind === PLACE) return say("page-cell", { number: cellOf(move, board) + 1 });
  return say(move.kind === POP ? "page-pop-in-column" : "page-column", { number: move.column + 1 });
}

/** For a name that the catalogues do not know, such as a user's own level. */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

export const levelName = (name) => say("page-level-name", { name, title: titleOf(name) });

usePaints();
