"""How holes look, each beside the board's others."""

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.connect4.network import CELL
from c4_vision.reading import Floats, Picture

SIDE = 8
"""Samples across a cell."""
ALIKE = 0.1
"""Two looks this close (root mean square, in log levels) are the same thing in other light."""
NOISE = 0.03
"""No two looks count as closer than this."""
CERTAIN = 0.95
LIKENESS_ODDS = 4.0
"""The most log odds that likeness to other chips can give or take."""
VIVID = 0.7
"""A red or yellow chip has this much more red than blue (in log levels) than what is behind the board."""


def _cells(window: Picture) -> Floats:
    board = cv2.resize(window[CELL:-CELL, CELL:-CELL], (COLUMNS * SIDE, ROWS * SIDE), interpolation=cv2.INTER_AREA)
    levels = np.log(board.astype(np.float32) + np.float32(0.2 * cv2.mean(board)[1] + 2))
    return np.asarray(levels.reshape(ROWS, SIDE, COLUMNS, SIDE, 3).transpose(0, 2, 1, 3, 4), np.float32)


def plastic_of(window: Picture) -> Floats:
    """Rows x columns x 4 x 3: the log levels at each cell's corners."""
    return _cells(window)[:, :, :: SIDE - 1, :: SIDE - 1].reshape(ROWS, COLUMNS, 4, 3)


def looks_of(window: Picture) -> Floats:
    """The middle of each hole against the plastic round it, which cancels the light on both."""
    cells = _cells(window)
    plastic = cells[:, :, :: SIDE - 1, :: SIDE - 1].mean((2, 3), keepdims=True)
    return np.asarray(cells[:, :, 2:-2, 2:-2] - plastic, np.float32).reshape(ROWS, COLUMNS, -1)


def distances(looks: Floats, others: Floats) -> Floats:
    """42 x 42: how far each of one board's looks is from each of another's."""
    one, two = (each.reshape(ROWS * COLUMNS, -1) for each in (looks, others))
    squares = (one * one).sum(1)[:, None] + (two * two).sum(1) - 2 * one @ two.T
    return np.asarray(np.sqrt(np.maximum(squares, 0) / one.shape[1] + NOISE**2), np.float32)


def likeness(looks: Floats, scores: Floats) -> Floats:
    """Rows x columns x 3: log odds to add, because a set's chips of one colour all look alike.

    A spare chip or a bright thing behind a hole has a chip's colour, but is not as like the sure
    chips as they are like each other.
    """
    apart, sure = distances(looks, looks), scores.reshape(-1, 3) > np.log(CERTAIN)
    np.fill_diagonal(apart, np.inf)
    nearest = np.stack([apart[:, kind].min(1, initial=np.inf) for kind in sure.T], 1)
    to_chip = nearest[np.arange(len(apart)), 1 + scores.reshape(-1, 3)[:, 1:].argmax(1)]
    known = np.isfinite(to_chip)
    among_chips = to_chip[known & sure[:, 1:].any(1)]
    usual = among_chips.mean() if len(among_chips) else ALIKE
    odds = np.log(np.minimum(2 * usual, nearest[:, 0]) / np.where(known, to_chip, 1)).clip(-1, 1) * known
    return np.asarray(np.outer(LIKENESS_ODDS * odds, (0, 1, 1)), np.float32).reshape(scores.shape)


def overlooked(looks: Floats, letters: Floats, empty: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Rows x columns: the holes taken for `empty` that are filled with a chip's colour, as few other empty ones are.

    The network has learnt that chips fall, and that the top row is seldom reached, so it can miss a plain chip there.
    """
    samples, gaps = looks.reshape(-1, 4, 4, 3)[:, 1:3, 1:3].reshape(-1, 4, 3), empty.ravel()  # Within any hole.
    if not gaps.any():
        return empty
    colour = np.median(samples, 1)
    tint = colour - colour.mean(1, keepdims=True)
    apart = np.linalg.norm(tint[:, None] - tint, axis=-1) + 0.3 * np.abs(colour.mean(1)[:, None] - colour.mean(1))
    to_chip = apart[:, ~gaps].min(1, initial=np.inf)
    # Up to two other chips may have been overlooked with it. The nearest of all is the hole itself.
    to_empty = np.sort(apart[:, gaps], 1)[:, 3] if gaps.sum() > 6 else np.full(len(gaps), 3 * ALIKE)
    even = np.abs(samples - samples.mean(2, keepdims=True) - tint[:, None]).mean((1, 2)) < 0.75 * ALIKE
    chance = np.exp(letters[..., 0].ravel())
    warmth = tint[:, 2] - tint[:, 0]
    vivid = (warmth - np.median(warmth[gaps]) > VIVID) & (chance < CERTAIN)
    twin = (to_chip < np.minimum(to_empty / 3, 2 * ALIKE)) & ((chance < CERTAIN) | (np.arange(len(gaps)) < COLUMNS))
    plain = even & (to_empty > 2.5 * ALIKE) & (vivid | twin | (chance < 1 - CERTAIN))
    plain[-COLUMNS:] = False  # Nothing biases the network here, and spare chips lie behind.
    return np.asarray(gaps & plain).reshape(ROWS, COLUMNS)
