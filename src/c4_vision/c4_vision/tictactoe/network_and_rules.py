"""Weighs the network's opinion of each cell against the rules'. Either may settle a doubt; a quarrel is refused."""

import cv2
import numpy as np

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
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
BURNT, STRETCH = 251, 16
"""Paper this white is overexposed. What is left of a mark on it is made so many times as dark."""


def ask_network(cells: Cells) -> Floats:
    """For each cell, the probability of each of `Holds`."""
    return _chances(cells, cells.grid.sheet.colours)


def _chances(cells: Cells, colours: Picture) -> Floats:
    return network.chances(np.array([network.window(colours, *cells.corners(index)) for index in range(9)]))


def burnt_traces(cells: Cells) -> Mask:
    """The cells that are overexposed, yet not quite blank. Too much light leaves only a trace of a pale mark."""
    colours = cells.grid.sheet.colours
    burnt = cells.share(as_bytes(cv2.inRange(colours, as_floats([BURNT] * 3), as_floats([255] * 3))) > 0) > 0.75
    if not burnt.any():
        return burnt
    stretched = ~as_bytes(cv2.convertScaleAbs(~colours, alpha=STRETCH))
    return burnt & (_chances(cells, stretched)[:, Holds.NOTHING] < 0.4)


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
    if ruled.letter == "O" and seen.letter == EMPTY and chance > SURE:  # A shadow's curved edge passes for a ring.
        return Mark(ruled.letter, 0.0)
    # The rules see finer strokes than the network, so its "nothing" must be surer to count against them.
    return Mark(ruled.letter, 0.0) if chance > (CERTAIN if seen.letter == EMPTY else 0.7) else ruled
