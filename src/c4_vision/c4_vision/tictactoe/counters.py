"""Tells the two sides' plain counters apart by colour: the red ones, or else the darker, are X."""

import cv2
import numpy as np

from c4_vision.pixels import Floats, as_floats
from c4_vision.tictactoe.cells import OUTSIDE, Cells
from c4_vision.tictactoe.marks import Mark
from c4_vision.tictactoe.shapes import ramp

GLOOM = 25
"""Levels added before the logarithm, so that black has no hue."""
APART = 0.5
"""Colours that are nearer than this may be one colour in light and in shade."""
RED = 0.42
"""The logarithm of red over green and blue, from which a counter is red."""
GREY = 0.28
"""The logarithms of a black or white counter's channels differ by less."""
WHITE = 0.7
"""A white counter is no darker than this share of the board's brightest channel."""


class Counters:
    """Names counters. Once it has learnt both colours, it knows either when that is alone."""

    def __init__(self) -> None:
        self._seen: Floats | None = None
        self._learnt: Floats | None = None
        self.opener = ""
        """The side that moves first, if a game has said."""

    def learn(self) -> None:
        """Remember the colours of the last board, if it had both."""
        if self._seen is not None:
            self._learnt = self._seen

    def name(self, cells: Cells, marks: list[Mark]) -> list[Mark]:
        """The marks, with each solid one given to its side. Beside crosses, all counters are noughts."""
        self._seen = None
        if not any(mark.solid for mark in marks) or any(mark.letter == "X" for mark in marks):
            return marks
        # A counter of nearly the board's colour shows only its rim, and passes for a ring.
        solid = [index for index, mark in enumerate(marks) if mark.letter == "O"]
        board, colours = _colours(cells, solid)
        distances = _distance(colours[:, None], colours)
        if distances.max() > APART:
            ends = colours[list(np.unravel_index(distances.argmax(), distances.shape))]
            self._seen = as_floats(sorted(ends, key=lambda colour: (not _is_red(colour), colour.mean())))
            sides = [_nearer(colour, self._seen) for colour in colours]
        elif self._learnt is not None and _distance(colours[0], self._learnt).min() < APART:
            sides = [_nearer(colour, self._learnt) for colour in colours]
        else:
            # Several that look alike may be two colours which this light does not separate.
            sides = [(self._alone(colours.mean(axis=0), board), float(len(solid) == 1))] * len(solid)
        named = list(marks)
        for index, (letter, confidence) in zip(solid, sides, strict=True):
            named[index] = Mark(letter, min(confidence, marks[index].confidence), solid=True)
        return named

    def _alone(self, colour: Floats, board: Floats) -> str:
        """Black, blue and green are X beside yellow, but O beside red, so only the game can tell."""
        if _is_red(colour):
            return "X"
        grey, yellow = np.ptp(colour) < GREY, colour[1:].min() - colour[0] > RED
        if yellow or (grey and colour.mean() - board.max() > np.log(WHITE)):
            return "O"
        return self.opener or ("X" if grey else "O")


def _colours(cells: Cells, chosen: list[int]) -> tuple[Floats, Floats]:
    """The logarithm of the board's colour, and of the counter's in each chosen cell."""
    levels = np.log(as_floats(cv2.medianBlur(cells.grid.sheet.colours, 5)) + GLOOM)
    board = np.median(levels[(cells.core < OUTSIDE) & (cells.clearance < 6)], axis=0)
    colours = []
    for window, core in (cells.cores[index] for index in chosen):
        # A counter may be off centre. It is where the cell differs most widely from the board.
        unlike = np.abs(levels[window] - board).sum(axis=-1) * core
        widely = cv2.GaussianBlur(unlike, (0, 0), 9, borderType=cv2.BORDER_CONSTANT)
        y, x = np.unravel_index(np.argmax(widely * core), core.shape) + np.array([span.start for span in window])
        colours.append(np.median(levels[y - 6 : y + 7, x - 6 : x + 7], axis=(0, 1)))
    return board, as_floats(colours)


def _distance(one: Floats, other: Floats) -> Floats:
    """Brightness counts for less than hue, since shadows change it."""
    difference = one - other
    return as_floats(np.linalg.norm(difference - 0.67 * difference.mean(axis=-1, keepdims=True), axis=-1))


def _is_red(colour: Floats) -> bool:
    blue, green, red = colour
    return bool(red - max(blue, green) > max(RED, green - blue))  # a warm yellow is still nearer to green


def _nearer(colour: Floats, sides: Floats) -> tuple[str, float]:
    """The side whose colour this is, and how sure that is."""
    distances = _distance(colour, sides)
    return "XO"[int(distances.argmin())], ramp(float(distances.min() / distances.max()), 0.9, 0.3)
