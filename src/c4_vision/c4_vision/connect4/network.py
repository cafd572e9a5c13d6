"""The small network that says what each cell of a straightened window holds, in NumPy.

Convolutions look at each cell and its neighbours. Two rounds of attention then let the 42 holes
compare themselves with each other, which is how a chip is told from the wall behind the board.
`training/vision/connect4.py` makes the weights, from generated pictures alone.
"""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from c4_rules import chip_colours
from c4_vision.layers import Layers, log_softmax
from c4_vision.pixels import Floats, Picture, as_floats
from c4_vision.reading import EMPTY

CELL = 16
"""Pixels to a cell in a window."""
LETTERS = EMPTY + "".join(chip_colours.LETTERS.values())
CONVOLUTIONS = ((4, 4, 32), (2, 2, 48), (3, 1, 48), (2, 2, 64))
"""Size, stride and channels of each layer. Together they leave one value a cell."""
ROUNDS, HEADS = 2, 4
OPPONENTS = np.array([[0.3, 0.4, 0.3], [0, -1.5, 1.5], [1.2, -0.6, -0.6]], np.float32)
"""From log blue, green and red to brightness, red against green and blue against yellow."""
FLOOR = 0.2
"""Added before the logarithm, as a share of the mean level, so that noise in black stays small."""
LAYERS = Layers(Path(__file__).with_name("weights.npz"))


class Kind(IntEnum):
    """What is at a point of the lattice."""

    OUTSIDE = 0
    HOLE = 1
    COVERED = 2


@dataclass(frozen=True)
class Survey:
    """The network's first look at a window. Each field is rows x columns x something."""

    kinds: Floats
    """The log probability of each `Kind`."""
    offsets: Floats
    """From the cell's centre to the hole's, in cells (x, y)."""
    features: Floats


def _unit(x: Floats) -> Floats:
    return as_floats(x / np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + 1e-5)[:, None])


def opponents(picture: Picture) -> Floats:
    """Brightness and two colour differences, on a log scale that exposure does not change."""
    mean = sum(cv2.mean(picture)[:3]) / 3 + 1
    lookup = np.log(np.arange(256, dtype=np.float32) / np.float32(mean) + np.float32(FLOOR))
    return as_floats(cv2.transform(cv2.LUT(picture, lookup), OPPONENTS))


def survey(window: Picture) -> Survey:
    """Look for holes in a window of any whole number of cells."""
    x = LAYERS.convolutions(opponents(window), CONVOLUTIONS)
    x = x + LAYERS.convolve(x, "neighbours", 3, 1)
    answers = LAYERS.dense(x, "survey")
    return Survey(log_softmax(answers[..., :3]), answers[..., 3:] / np.float32(4), x)


def name_chips_carefully(window: Picture) -> Floats:
    """As `name_chips`, but agreed between the window moved a pixel each way, and the mirror image of each."""
    answers = []
    for shift in ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)):
        for way in (1, -1):
            view = np.ascontiguousarray(np.roll(window, shift, (0, 1))[:, ::way])
            answers.append(name_chips(survey(view).features[1:-1, 1:-1])[:, ::way])
    return log_softmax(np.mean(answers, 0))


def name_chips(features: Floats) -> Floats:
    """From the features of the 6 x 7 holes, the log probability of each of `LETTERS` in each."""
    x = features.reshape(-1, features.shape[-1]) + LAYERS.weights["places"]
    for turn in range(ROUNDS):
        mixed = LAYERS.dense(_unit(x), f"compare{turn}").reshape(len(x), 3, HEADS, -1)
        query, key, value = mixed.transpose(1, 2, 0, 3)
        likeness = query @ key.transpose(0, 2, 1) / query.shape[-1] ** 0.5
        attention = np.exp(likeness.clip(-80, 80))  # Within float32, and quicker than taking off each row's greatest.
        attention /= attention @ np.ones((len(x), 1), np.float32)
        x = x + LAYERS.dense((attention @ value).transpose(1, 0, 2).reshape(x.shape), f"gather{turn}")
        x = x + LAYERS.dense(np.maximum(LAYERS.dense(_unit(x), f"widen{turn}"), 0), f"narrow{turn}")
    return log_softmax(LAYERS.dense(_unit(x), "letters")).reshape(*features.shape[:2], -1)
