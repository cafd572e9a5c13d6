"""A lattice of holes in a picture: its perspective, and the window that it straightens."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_rules import GAMES
from c4_vision.connect4.network import CELL
from c4_vision.pixels import Floats, Mask, Picture, as_bytes, scaled

Points = NDArray[np.floating[Any]]
"""Anything x 2: (x, y) in pixels, or (column, row) in cells."""

ROWS, COLUMNS = GAMES["connect4"].rows, GAMES["connect4"].columns
MIDDLE = 0.22 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
"""The part of a cell that must be in the picture for it to be read."""
STIFFNESS = 0.15
"""How much a lattice resists bending, against errors in its points."""


def grid(rows: int, columns: int, first: float = 0) -> Points:
    """Rows x columns x 2: the cells from (first, first) on."""
    return np.asarray(np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1) + first, np.float64)


HOLES = grid(ROWS, COLUMNS)


def project(matrix: Points, points: Points) -> Points:
    """Points through a homography."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], 1e-6))


def _curves(cells: Points) -> Points:
    """The polynomials up to cubic, which are enough to follow a wide lens."""
    x, y = np.moveaxis(np.clip((cells - (3, 2.5)) / 3, -1.7, 1.7), -1, 0)
    return np.stack([x**0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y], -1)


@dataclass(frozen=True, eq=False)
class Lattice:
    """Maps cells to pixels, by a homography and a slight bend."""

    matrix: Points
    bend: Points = field(default_factory=lambda: np.zeros((10, 2)))
    _kept: dict[object, Any] = field(default_factory=dict, repr=False)
    """What was worked out for one frame, and serves for the next."""

    @classmethod
    def through(cls, cells: Points, pixels: Points, *, bent: bool = False) -> "Lattice | None":
        """The best fit, or None if the points do not pin one down."""
        if len(cells) < 3:
            return None
        spread = cells - cells[0]
        (xx, xy), (_, yy) = (spread.T @ spread).tolist()
        if xx * yy - xy * xy < 0.5:  # All in one line.
            return None
        matrix = None
        if len(cells) >= 7 and np.ptp(cells, axis=0).min() >= 2:
            matrix, _ = cv2.findHomography(cells, pixels)
        if matrix is None:
            affine = np.linalg.lstsq(np.column_stack([cells, np.ones(len(cells))]), pixels, rcond=None)[0]
            matrix = np.vstack([affine.T, (0, 0, 1)])
        flat = cls(np.asarray(matrix, np.float64))
        if not np.isfinite(flat.pitch) or not 3 < flat.pitch < 2000:
            return None
        if not bent:
            return flat
        curves = _curves(cells)
        stiff = curves.T @ curves + STIFFNESS * np.eye(curves.shape[1])
        return cls(flat.matrix, np.linalg.solve(stiff, curves.T @ (pixels - flat.pixels(cells))))

    def pixels(self, cells: Points) -> Points:
        """Where these cells are in the picture."""
        return project(self.matrix, cells) + _curves(cells) @ self.bend

    @cached_property
    def steps(self) -> Points:
        """In pixels, one column to the right and one row down, at the board's middle."""
        points = project(self.matrix, np.array([[3, 2.5], [4, 2.5], [3, 3.5]]))
        return np.asarray(points[1:] - points[0])

    @cached_property
    def centres(self) -> Floats:
        """Rows x columns x 2: the board's holes in the picture."""
        return self.pixels(HOLES).astype(np.float32)

    @cached_property
    def pitch(self) -> float:
        """Pixels from hole to hole."""
        return float(abs(np.linalg.det(self.steps)) ** 0.5)

    @cached_property
    def closest(self) -> float:
        """Pixels between the two holes that are nearest to each other."""
        return min(float(np.linalg.norm(np.diff(self.centres, axis=axis), axis=-1).min()) for axis in (0, 1))

    def in_view(self, picture: Picture, rows: int, columns: int) -> Mask:
        """Which cells of a window have their middles in the picture."""
        key = ("in view", picture.shape, rows, columns)
        if key not in self._kept:
            edges = self.pixels(grid(rows, columns, -1)[..., None, :] + MIDDLE)
            self._kept[key] = ((edges >= 0) & (edges < picture.shape[1::-1])).all((-1, -2))
        return np.asarray(self._kept[key])

    def preview(self, picture: Picture) -> Picture:
        """The board and a cell all round it, not straightened, at about four pixels to a cell: quick to make."""
        if "box" not in self._kept:
            around = self.pixels(grid(ROWS + 3, COLUMNS + 3, -1.5)).reshape(-1, 2).clip(0, 99999).astype(int)
            self._kept["box"] = (*around.min(0).tolist(), *around.max(0).tolist(), round(np.log2(self.pitch / 4)))
        left, top, right, bottom, halvings = self._kept["box"]
        part = picture[top:bottom, left:right]
        for _ in range(halvings):  # OpenCV halves much faster than it shrinks by any other factor.
            height, width = len(part) // 2, part.shape[1] // 2
            if height and width:
                even = part[: 2 * height, : 2 * width]
                part = as_bytes(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return as_bytes(cv2.blur(part, (2, 2))) if part.size else part  # A hole still fills such a square.

    def window(self, picture: Picture, rows: int, columns: int) -> Picture:
        """So many cells, from (-1, -1) on, as seen from straight ahead."""
        halvings = max(0, int(np.log2(self.pitch / (2 * CELL))))
        for _ in range(halvings):
            picture = as_bytes(cv2.pyrDown(picture))
        key = ("map", rows, columns)
        if key not in self._kept:
            # Exact at every half cell, with one spare all round for the interpolation.
            coarse = self.pixels((grid(2 * rows + 2, 2 * columns + 2) - 0.5) / 2 - 1.5) / 2**halvings
            fine = cv2.resize(coarse.clip(-9999, 9999).astype(np.float32), None, fx=CELL, fy=CELL)
            x, y = cv2.split(fine[CELL:-CELL, CELL:-CELL])
            self._kept[key] = cv2.convertMaps(x, y, cv2.CV_16SC2)
        whole, fraction = self._kept[key]
        double = cv2.remap(picture, whole, fraction, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return scaled(double, 0.5)
