"""Which cells show the same thing as before, in other light.

In the ratio of two pictures, a shadow is broad and reaches in from outside. A mark is thin, or is an island.
"""

import cv2
import numpy as np

from c4_vision.pixels import WHITE, Floats, Mask, Picture, as_floats
from c4_vision.tictactoe.cells import OUTSIDE, Cells
from c4_vision.tictactoe.ink import box, dilated, shrunk

FAINTEST, NOISE = 0.05, 4.0
"""A mark changes the log of the level by more than the first, plus the second in levels."""
RIDGE = 0.15
"""The crest of a narrow, soft shadow is thin too, but is no more than this share of its depth."""
STROKE = 3
"""At half size, anything narrower is no shadow."""
FEWEST = 12
"""Pixels of change, at half size, that may be a mark."""


def glare(colours: Picture) -> Mask:
    """Where a channel is clipped."""
    return np.asarray(colours.max(-1) > WHITE)


def _peaks(heights: Floats) -> Floats:
    """How far each pixel stands above what is broad and joined to the picture's edge."""
    broad = cv2.morphologyEx(heights, cv2.MORPH_OPEN, box(STROKE))
    joined = broad.copy()
    joined[1:-1, 1:-1] = broad.min()
    for _ in range(len(heights) // 2):
        joined = cv2.min(cv2.dilate(joined, box(5)), broad)
    return as_floats(heights - joined)


def relit(cells: Cells, earlier: Picture) -> Mask:
    """The nine cells: those in which only the light has changed since the sheet had the `earlier` colours."""
    pictures = [shrunk(colours, 0.5) for colours in (cells.grid.sheet.colours, earlier)]
    now, then = (as_floats(cv2.GaussianBlur(as_floats(picture), (0, 0), 0.7) + NOISE) for picture in pictures)
    gains = np.log(now / then)
    least = FAINTEST + NOISE / np.minimum(now, then) + RIDGE * np.abs(gains - np.median(gains, (0, 1)))
    changed = (np.maximum(_peaks(gains), _peaks(-gains)) > least).any(-1)
    # Too much light wipes out faint marks, which is not to say that they have gone.
    white, was_white = (dilated(glare(picture), 5) > 0 for picture in pictures)
    changed &= ~(white & ~was_white & (gains.min(-1) > 0)) & (cells.clearance[::2, ::2] > 2)
    return np.asarray(np.bincount(cells.wide[::2, ::2][changed], minlength=OUTSIDE)[:OUTSIDE] < FEWEST)
