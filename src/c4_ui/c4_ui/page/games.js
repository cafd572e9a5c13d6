// How each game looks and is spoken of. The rules stay on the robot, which sends the legal moves.

export const [DROP, POP, PLACE] = [1, 2, 3];

const UPRIGHT = { upright: true, sides: {}, piece: "chip" };

/** The real colours of sides 1 and 2. */
export const paints = {};

/** Those of X and O. */
export const inks = {};

export function usePaints(names, simulated) {
  [paints[1], paints[2]] = names ?? ["red", "yellow"];
  Object.assign(inks, paints, simulated && { 2: "blue" }); // as the simulator makes its O
  for (const side of [1, 2]) UPRIGHT.sides[side] = titleOf(paints[side]);
}

export const GAMES = {
  connect4: { ...UPRIGHT, title: "Connect 4", invite: "Pick a column.", keys: "Pick a column, or press 1 to 7." },
  popout: { ...UPRIGHT, title: "PopOut", pops: true, invite: "Drop a chip, or pop one of yours out of the bottom." },
  tictactoe: {
    title: "Tic-tac-toe",
    sides: { 1: "X", 2: "O" },
    piece: "piece",
    invite: "Pick a cell.",
    keys: "Pick a cell, or press 1 to 9.",
  },
};

export const lookOf = (name) => GAMES[name] ?? { ...UPRIGHT, title: name || "c4", invite: "Pick a move." };

export const cellOf = (move, board) => move.row * board.columns + move.column;

/** The move's key, which is also its notation. */
export function keyOf(move, board) {
  if (move.kind === POP) return String.fromCharCode(97 + move.column);
  return String((move.kind === PLACE ? cellOf(move, board) : move.column) + 1);
}

export function nameOf(move, board) {
  if (move.kind === PLACE) return `cell ${keyOf(move, board)}`;
  return `${move.kind === POP ? "a pop in " : ""}column ${move.column + 1}`;
}

/** From a name such as wrong_column. */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

usePaints();
