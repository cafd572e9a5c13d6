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
BOLD = 90
"""Where the grid has more ink than this, the light has not faded what is drawn."""


def ask_network(cells: Cells) -> Floats:
    """For each cell, the probability of each of `Holds`."""
    return _chances(cells, cells.grid.sheet.colours)


def _chances(cells: Cells, colours: Picture) -> Floats:
    return network.chances(np.array([network.window(colours, *cells.corners(index)) for index in range(9)]))


def burnt_traces(cells: Cells) -> Mask:
    """The cells that are overexposed, yet not quite blank. Too much light leaves only a trace of a pale mark."""
    colours = cells.grid.sheet.colours
    burnt = cells.share(as_bytes(cv2.inRange(colours, as_floats([BURNT] * 3), as_floats([255] * 3))) > 0) > 0.75
    if not burnt.any() or cells.grid.strength > BOLD:
        return np.zeros_like(burnt)
    # The ink is used because it has no shadows, whose edges would turn as dark as any mark.
    stretched = ~as_bytes(cv2.convertScaleAbs(cells.grid.sheet.ink, alpha=STRETCH))
    signs = _chances(cells, np.dstack([stretched] * 3))[:, [Holds.CROSS, Holds.RING, Holds.OTHER_SIGN]]
    return np.asarray(burnt & (signs.sum(axis=1) > SURE))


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
    if ruled.letter == EMPTY:
        enough = 0.7
    elif ruled.letter == "X" and seen.letter == EMPTY:
        enough = CERTAIN  # The rules see finer strokes than the network.
    else:
        enough = SURE  # They also take a shadow's curved edge for a ring, and a small, struck ring for a cross.
    return Mark(ruled.letter, 0.0) if chance > enough else ruled
