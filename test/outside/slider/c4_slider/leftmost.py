"""Fills the board from the left."""

GAMES = ["connect4"]


def choose(rules, position, rng, seconds):
    return min(rules.moves(position), key=lambda move: move.column)
