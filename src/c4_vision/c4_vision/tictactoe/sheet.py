"""The board seen square on: the picture resampled so that the middle cell is a square in the centre."""

from dataclasses import dataclass

import cv2
import numpy as np

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
from c4_vision.tictactoe.ink import Ink, ink_of, shrunk

CELL = 64
"""Pixels across the middle cell. Lengths in this package are in these pixels unless they say otherwise."""
NEAR, FAR = 112, 112 + CELL
"""Where the inner lines are. Drawn cells are uneven, so there is room for outer ones of 1.75 times the size."""
SIZE = NEAR + FAR
WIDEST_STROKE = 27


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture, straightened around four corners."""

    corners: Floats
    """The middle cell in the picture, clockwise from the top left."""
    chalk: bool
    """The lines are lighter than the board."""
    colours: Picture
    ink: Ink
    pictured: Mask
    """False where the sheet runs off the picture."""

    @classmethod
    def of(cls, picture: Picture, corners: Floats, *, chalk: bool) -> "Sheet":
        steps = as_floats(np.arange(SIZE) - NEAR)[:, None] / CELL
        top, bottom = (corners[a] + steps * (corners[b] - corners[a]) for a, b in ((0, 1), (3, 2)))
        where: Floats = as_floats(top.ravel() + steps * (bottom - top).ravel()).reshape(SIZE, SIZE, 2)
        height, width = picture.shape[:2]
        pictured = as_bytes(cv2.inRange(where, as_floats([0, 0]), as_floats([width - 1, height - 1]))) > 0
        while cv2.contourArea(corners) * (picture.shape[1] / width) ** 2 > (1.9 * CELL) ** 2:
            picture, where = shrunk(picture, 0.5), as_floats(where / 2 - 0.25)
        colours = as_bytes(cv2.remap(picture, where, as_floats([]), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
        ink = ink_of(~colours if chalk else colours, WIDEST_STROKE)
        return cls(corners, chalk, colours, ink * pictured, pictured)

    def in_picture(self, points: Floats) -> Floats:
        """Where points (..., 2) of the sheet are in the picture."""
        # Bilinear, because a homography through a cell drawn askew flies apart a cell further out.
        across, down = np.split((points - NEAR) / CELL, 2, axis=-1)
        a, b, c, d = self.corners
        return as_floats((a + across * (b - a)) * (1 - down) + (d + across * (c - d)) * down)
