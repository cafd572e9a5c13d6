"""The small network that says what a straightened cell holds. `training/vision/tictactoe.py` trains it."""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from c4_vision.layers import Layers
from c4_vision.pixels import Floats, Picture, as_bytes, as_floats

WINDOW = 48
"""Pixels across a window, which shows a cell and a quarter of each neighbour."""
CONVOLUTIONS = ((4, 2, 16), (4, 2, 32), (3, 1, 32), (4, 2, 48), (4, 2, 64))
"""Size, stride and channels of each layer."""
LAYERS = Layers(Path(__file__).with_name("weights.npz"))


class Holds(IntEnum):
    """What a cell holds."""

    NOTHING = 0
    CROSS = 1
    RING = 2
    COUNTER = 3
    OTHER_SIGN = 4
    HAND = 5


def window(picture: Picture, first: complex, last: complex) -> Picture:
    """The window on the cell with these top left and bottom right corners, as x + iy in pixels."""
    start, step = first - (last - first) / 4, 1.5 * (last - first) / (2 * WINDOW)
    view = as_floats([[step.real, 0, start.real], [0, step.imag, start.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(picture, view, (2 * WINDOW,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return as_bytes(cv2.resize(large, (WINDOW, WINDOW), interpolation=cv2.INTER_AREA))


def levelled(windows: Picture) -> Floats:
    """On a log scale about each window's own colour, and stretched so that pencil looks much like marker."""
    levels = np.log(as_floats(windows) + 20)
    for each in levels:
        each -= as_floats(cv2.mean(each)[:3])
        each /= each.std() + 0.04
    return as_floats(levels)


def chances(windows: Picture) -> Floats:
    """For each window, the probability of each of `Holds`, averaged with that of its mirror image."""
    x = levelled(windows)
    x = LAYERS.convolutions(np.concatenate([x, x.transpose(0, 2, 1, 3)]), CONVOLUTIONS)
    scores = LAYERS.dense(x.reshape(len(x), -1), "holds")
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return as_floats((odds / odds.sum(axis=1, keepdims=True)).reshape(2, len(windows), -1).mean(axis=0))
