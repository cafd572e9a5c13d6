"""Compares how holes look. A hole's look is its middle's colours against the plastic round it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.connect4.network import CELL
from c4_vision.pixels import Floats, Mask, Picture, as_floats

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
UNGREY = (np.eye(3) - 1 / 3).astype(np.float32)


def _pixels(within: slice) -> NDArray[np.intp]:
    """Samples x 42: where the same part of each cell is, among the samples of the whole board."""
    cells = np.arange(ROWS * SIDE * COLUMNS * SIDE).reshape(ROWS, SIDE, COLUMNS, SIDE)
    return cells[:, within, :, within].transpose(1, 3, 0, 2).reshape(-1, ROWS * COLUMNS)


CORNERS, MIDDLES = _pixels(np.s_[:: SIDE - 1]), _pixels(np.s_[2:-2])


def _levels(window: Picture, samples: NDArray[np.intp]) -> Floats:
    board = cv2.resize(window[CELL:-CELL, CELL:-CELL], (COLUMNS * SIDE, ROWS * SIDE), interpolation=cv2.INTER_AREA)
    return as_floats(np.log(board.reshape(-1, 3).take(samples, 0) + np.float32(0.2 * cv2.mean(board)[1] + 2)))


def plastic_of(window: Picture) -> Floats:
    """Rows x columns x 4 x 3: the log levels at each cell's corners."""
    return _levels(window, CORNERS.T).reshape(ROWS, COLUMNS, 4, 3)


def looks_of(window: Picture) -> Floats:
    """The middle of each hole against the plastic round it, which cancels the light on both."""
    levels = _levels(window, np.concatenate([CORNERS, MIDDLES]))
    return as_floats((levels[4:] - levels[:4].sum(0) / 4).transpose(1, 0, 2)).reshape(ROWS, COLUMNS, -1)


def changes(looks: Floats, before: Floats) -> Floats:
    """For each of the 42 holes, how far its look is from the one before."""
    change = looks.reshape(ROWS * COLUMNS, -1) - before.reshape(ROWS * COLUMNS, -1)
    return as_floats(np.sqrt(np.einsum("ij,ij->i", change, change) / change.shape[1] + NOISE**2))


def tints(looks: Floats) -> Floats:
    """Looks without their brightness, which is nearly all that a shadow changes."""
    return as_floats(looks.reshape(-1, 3) @ UNGREY)


def distances(looks: Floats, others: Floats) -> Floats:
    """42 x 42: how far each of one board's looks is from each of another's."""
    one, two = (each.reshape(ROWS * COLUMNS, -1) for each in (looks, others))
    squares = np.einsum("ij,ij->i", one, one)[:, None] + np.einsum("ij,ij->i", two, two) - 2 * one @ two.T
    return as_floats(np.sqrt(np.abs(squares) / one.shape[1] + NOISE**2))


def likeness(looks: Floats, scores: Floats) -> Floats:
    """Rows x columns x 3: log odds to add, because a set's chips of one colour all look alike.

    A spare chip or a bright thing behind a hole has a chip's colour, but is not as like the sure
    chips as they are like each other.
    """
    apart, sure = distances(looks, looks), scores.reshape(-1, 3) > np.log(CERTAIN)
    np.fill_diagonal(apart, np.inf)
    nearest = np.array([apart[kind].min(0, initial=np.inf) for kind in sure.T]).T
    to_chip = nearest[np.arange(len(apart)), 1 + scores.reshape(-1, 3)[:, 1:].argmax(1)]
    known = np.isfinite(to_chip)
    among_chips = to_chip[known & sure[:, 1:].any(1)]
    usual = among_chips.mean() if len(among_chips) else ALIKE
    odds = np.log(np.minimum(2 * usual, nearest[:, 0]) / np.where(known, to_chip, 1)).clip(-1, 1) * known
    return as_floats(np.outer(LIKENESS_ODDS * odds, (0, 1, 1))).reshape(scores.shape)


def overlooked(looks: Floats, letters: Floats, empty: Mask) -> Mask:
    """Rows x columns: the holes taken for `empty` that are filled with a chip's colour, as few other empty ones are.

    The network has learnt that chips fall, and that the top row is seldom reached, so it can miss a plain chip there.
    """
    gaps = empty.ravel()
    if not gaps.any():
        return empty
    # Within any hole. The holes come last, because NumPy is slow along a short axis.
    samples = np.ascontiguousarray(looks.reshape(-1, 4, 4, 3)[:, 1:3, 1:3].transpose(1, 2, 3, 0)).reshape(4, 3, -1)
    colour = (samples.sum(0) - samples.min(0) - samples.max(0)) / 2  # the median of four
    tint, level = UNGREY @ colour, colour.sum(0) / 3
    apart = np.sqrt(np.square(tint[:, None] - tint[..., None]).sum(0)) + 0.3 * np.abs(level[:, None] - level)
    to_chip = apart[~gaps].min(0, initial=np.inf)
    # Up to two other chips may have been overlooked with it. The nearest of all is the hole itself.
    to_empty = np.sort(apart[gaps], 0)[3] if np.count_nonzero(gaps) > 6 else np.full(len(gaps), 3 * ALIKE)
    even = np.abs(UNGREY @ samples - tint).sum((0, 1)) / 12 < 0.75 * ALIKE
    if not (odd := gaps & even & (to_empty > 2.5 * ALIKE)).any():
        return np.zeros_like(empty)
    chance = np.exp(letters[..., 0].ravel())
    warmth = tint[2] - tint[0]
    vivid = (warmth - np.median(warmth[gaps]) > VIVID) & (chance < CERTAIN)
    twin = (to_chip < np.minimum(to_empty / 3, 2 * ALIKE)) & ((chance < CERTAIN) | (np.arange(len(gaps)) < COLUMNS))
    plain = odd & (vivid | twin | (chance < 1 - CERTAIN))
    plain[-COLUMNS:] = False  # Nothing biases the network here, and spare chips lie behind.
    return np.asarray(plain).reshape(ROWS, COLUMNS)
