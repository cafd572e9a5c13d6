// Words for a visitor, who has no terminal and few buttons. What the nodes write is mostly meant for the operator.

// Problems and notices about the board and the game, which anyone can act on.
const FOR_ANYONE = [
  "board_mismatch",
  "can_carry_on",
  "chip_moved",
  "chip_removed",
  "clear_board",
  "hand",
  "move_by_hand",
  "out_of_turn",
  "played_twice",
  "retrying",
  "take_back",
  "wrong_colour",
  "wrong_column",
];
// A command, a node, or a button that the visitor's view lacks.
const BEYOND_A_VISITOR = /`|\bc4\b|\bnode\b|\bpress (?!Carry on|New game)/i;

const BLIND = "I cannot see the board.";
const INSTEAD = {
  board_unreadable: BLIND,
  camera_dark: "It is too dark for me to see.",
  camera_frozen: BLIND,
  camera_missing: BLIND,
  vision_silent: BLIND,
  disarmed: "I am not allowed to move yet.",
  dispenser_empty: "I have run out of pieces.",
  dispenser_low: "I am running out of pieces.",
  need_help: "I need help with my move.",
  starting: "",
};

/** The problem in a visitor's words, and without the operator's button. `help` is whether it needs the operator. */
export function forVisitor(problem, mayControl = true) {
  if (!problem) return null;
  const { code, text, cells } = problem;
  if (code === "clear_board" && !mayControl) return { code, text: "Please empty the board." }; // it has no Carry on
  if (FOR_ANYONE.includes(code) && !BEYOND_A_VISITOR.test(text)) return { code, text, cells };
  return { code, text: INSTEAD[code] ?? "I cannot go on by myself.", help: true };
}

/** Why a button did nothing, for whoever is looking at the page. */
export function refusalText({ text }) {
  const visiting = document.body.classList.contains("visitor");
  return visiting && BEYOND_A_VISITOR.test(text) ? "That did not work. Please try again in a moment." : text;
}
