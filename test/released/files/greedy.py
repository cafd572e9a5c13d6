"""Wins if it can, and otherwise plays anywhere."""

GAMES = ["connect4", "popout"]  # leave this out to play all three


def choose(rules, position, rng, seconds):
    moves = rules.moves(position)
    for move in moves:
        outcome = rules.outcome(rules.play(position, move))
        if outcome and outcome.winner == position.to_move:
            return move
    return rng.choice(moves)
