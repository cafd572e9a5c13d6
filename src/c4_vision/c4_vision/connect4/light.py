"""Which holes show the same thing as before, in other light.

Light multiplies a pixel's three levels by much the same gain, and it does the same to the plastic nearby.
A chip changes the hole's colour, or its brightness alone.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from c4_vision.connect4.network import CELL
from c4_vision.pixels import WHITE, Floats, Mask, Picture, as_bytes, as_floats

SIDE = CELL // 2
"""Samples from one cell's edge to the next."""
_ACROSS, _DOWN = np.abs(np.indices((SIDE + 1, SIDE + 1)) - SIDE // 2)
EDGE, MIDDLE = np.maximum(_ACROSS, _DOWN) == SIDE // 2, np.hypot(_ACROSS, _DOWN) < 0.3 * SIDE
NOISE = 2  # levels
TINT, TINT_OF_SHADE = 0.06, 0.16
"""How far one channel's log gain may be from the common one: always, and for each unit by which the light changed."""
CROSSED = 0.4
"""A shadow's edge spreads the log gains round one cell by more than this."""
MOST_BALANCE = 0.6
"""The most that a change of white balance does to a channel's log gain."""
MOST_OF_HOLE = 0.75
"""The share of a hole that light must explain. Compression smears the rest, along a shadow's edge."""


def _samples(window: Picture) -> Floats:
    """Half the size, with samples on the cells' edges."""
    return as_floats(cv2.resize(as_floats(window[1:-1, 1:-1]), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def _cells(samples: Floats, part: Mask) -> Floats:
    """Rows x columns x some: that part of each of the board's cells."""
    board = samples[SIDE - 1 : 1 - SIDE, SIDE - 1 : 1 - SIDE]
    cells = sliding_window_view(sliding_window_view(board, SIDE + 1, 0), SIDE + 1, 1)
    return cells[::SIDE, ::SIDE][..., part]


def _balance(now: Floats, then: Floats) -> Floats:
    """The change of white balance, as each channel's log gain over green's."""
    gains = np.log((now + 1) / (then + 1))
    plain = (np.minimum(now, then) > 8 * NOISE) & (np.maximum(now, then) < WHITE)
    tints = [(gains[..., channel] - gains[..., 1])[plain[..., channel] & plain[..., 1]] for channel in range(3)]
    return as_floats([np.median(tint) if len(tint) else 0 for tint in tints]).clip(-MOST_BALANCE, MOST_BALANCE)


class Relighting:
    """Compares a window with an earlier one."""

    def __init__(self, window: Picture, earlier: Picture) -> None:
        now, then = _samples(window), _samples(earlier)
        balance = _balance(now[::2, ::2], then[::2, ::2])
        unclipped = (np.maximum(now, then) < WHITE) + np.float32(0.01)
        levels = (as_floats((each * unclipped).sum(-1) + 1) for each in (now, then * np.exp(balance)))
        self._gains = np.log(np.divide(*levels))
        self._least = np.log(np.maximum(now - NOISE, 0.01) / (then + NOISE)) - balance
        self._most = np.log((now + NOISE) / np.maximum(then - NOISE, 0.01)) - balance
        self._was_white, self._is_white = then > WHITE, now > WHITE
        edges = np.sort(_cells(self._gains, EDGE))
        self._plastic = edges[..., 1:2], edges[..., -2:-1]

    def holes(self, *, tinted: bool) -> Mask:
        """Rows x columns: the holes in which only the light has changed. `tinted`: no chip is black or white."""
        same = self._explains(*self._plastic, clipping=True)
        if tinted:  # The board and the wall behind it catch a shadow in different places.
            low, high = np.percentile(self._gains, (2, 98))
            same |= self._explains(low, high, clipping=False)
        return np.asarray(same.mean(-1) >= MOST_OF_HOLE)

    def crossed(self) -> Mask:
        """Rows x columns: the cells that a shadow's edge has reached or left."""
        low, high = self._plastic
        return np.asarray(high - low > CROSSED)[..., 0]

    def _explains(self, low: Floats, high: Floats, *, clipping: bool) -> Mask:
        """For each sample of each hole, whether one log gain from `low` to `high` fits every channel."""
        least, most = self._least, self._most
        if clipping:
            least, most = np.where(self._was_white, -np.inf, least), np.where(self._is_white, np.inf, most)
        slack = TINT + TINT_OF_SHADE * np.minimum(
            np.maximum(*np.abs(self._plastic)), np.abs(_cells(self._gains, MIDDLE))
        )
        least, most = _cells(least, MIDDLE).max(2) - slack, _cells(most, MIDDLE).min(2) + slack
        return np.asarray(np.maximum(least, low) <= np.minimum(most, high))


def unevenness(window: Picture) -> float:
    """The log of how much brighter the best lit cell's plastic is than the worst lit one's."""
    return float(np.ptp(np.log(_cells(_samples(window).sum(-1) + 1, EDGE).mean(-1))))


def evened(window: Picture) -> Picture:
    """The window as if its plastic were lit evenly."""
    across, down = np.indices(window.shape[:2]) % CELL - (CELL - 1) / 2
    plastic = np.zeros(window.shape[:2], np.float32)
    plastic[CELL:-CELL, CELL:-CELL] = (np.hypot(across, down) > 0.47 * CELL)[CELL:-CELL, CELL:-CELL]
    light = np.log(as_floats(window).sum(-1) + NOISE)
    light -= np.percentile(light[plastic > 0], 60)
    # The wide blur only fills in where no plastic is near.
    total, weight = (
        cv2.GaussianBlur(each, (0, 0), CELL / 8) + 0.003 * cv2.GaussianBlur(each, (0, 0), CELL)
        for each in (light * plastic, plastic)
    )
    return as_bytes(cv2.convertScaleAbs(window * np.exp(-total / weight)[..., None]))
