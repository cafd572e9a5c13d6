// The brain's scores in words. "In 6" counts the winner's own moves.

/** What best play leads to. `value` is above 0 if the person wins; in PopOut `moves` is only an upper bound. */
export function outlook({ value, moves }, { game, refereed }) {
  if (value === 0) return "With best play it's a draw.";
  if (game === "popout") {
    if (value < 0) return `With best play I win in ${moves} at most.`;
    return refereed ? `With best play they win in ${moves} at most.` : `With best play you win in ${moves} at most.`;
  }
  if (value < 0) return `With best play I win in ${moves}.`;
  return refereed ? `With best play they win in ${moves}.` : `With best play you win in ${moves}.`;
}
