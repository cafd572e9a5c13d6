"""Weighs the network's opinion of each cell against the rules'. Either may settle a doubt; a quarrel is refused."""

import numpy as np

from c4_vision.pixels import Floats, as_floats
from c4_vision.reading import EMPTY
from c4_vision.tictactoe import network
from c4_vision.tictactoe.cells import Cells
from c4_vision.tictactoe.marks import SURE, Mark
from c4_vision.tictactoe.network import Holds

CERTAIN = 0.9
"""The probability at which the network is believed."""
LIKELY = 0.8
"""The same for a mark. It is lower because the likelier mistake is to overlook one."""
LETTERS = {Holds.NOTHING: EMPTY, Holds.CROSS: "X", Holds.RING: "O", Holds.COUNTER: "O"}


def ask_network(cells: Cells) -> Floats:
    """For each cell, the probability of each of `Holds`."""
    colours = cells.grid.sheet.colours
    return network.chances(np.array([network.window(colours, *cells.corners(index)) for index in range(9)]))


def plainly_seen(chances: Floats) -> Floats:
    """For each cell, the probability of the likeliest thing that belongs on a board."""
    return as_floats(chances[:, list(LETTERS)].max(axis=1))


def weigh(ruled: Mark, chances: Floats) -> Mark:
    """One cell's mark, from what the rules made of it and the network's probabilities."""
    holds = Holds(int(chances.argmax()))
    chance = float(chances[holds])
    if holds not in LETTERS:
        return Mark(ruled.letter, 0.0) if chance > CERTAIN else ruled
    seen = Mark(LETTERS[holds], chance, solid=holds is Holds.COUNTER)
    if ruled.confidence < SURE:
        return seen if chance > (CERTAIN if seen.letter == EMPTY else LIKELY) else ruled
    if seen.letter == ruled.letter:
        return Mark(seen.letter, max(chance, ruled.confidence), seen.solid)
    # A wide counter leaves no ink, or only scraps of it around its rim.
    if seen.solid and chance > (CERTAIN if ruled.letter == EMPTY else 0.99):
        return seen
    # The rules see finer strokes than the network, so its "nothing" must be surer to count against them.
    return Mark(ruled.letter, 0.0) if chance > (CERTAIN if seen.letter == EMPTY else 0.7) else ruled
