"""Convex solids: the parts of an arm, and the obstacles around it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

CUBE = np.array(list(product((-1.0, 1.0), repeat=3)))
SIDES = np.arange(12) * math.tau / 12
PRISM = np.array([(math.cos(side), math.sin(side), end) for side in SIDES for end in (-1, 1)]) * (1.036, 1.036, 1)


def transform(xyz: ArrayLike, rpy: Sequence[float] = (0.0, 0.0, 0.0)) -> Array:
    """The 4x4 matrix of a URDF <origin>."""
    (cr, cp, cy), (sr, sp, sy), (x, y, z) = np.cos(rpy), np.sin(rpy), np.asarray(xyz, float)
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, x],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, y],
            [-sp, cp * sr, cp * cr, z],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


@dataclass(frozen=True, eq=False)
class Shape:
    """All that is within `rounding` of the convex hull of its `points`."""

    kind: str  # a type of MuJoCo's geoms
    size: ArrayLike  # as MuJoCo gives it, or all of a mesh's vertices
    points: Array  # in its own frame
    rounding: float
    place: Array  # 4x4
    guessed: bool = False  # it stands in for a link whose shape is not known

    def moved(self, by: Array) -> "Shape":
        return replace(self, place=by @ self.place)

    @cached_property
    def corners(self) -> Array:
        return self.points @ self.place[:3, :3].T + self.place[:3, 3]

    @cached_property
    def bounds(self) -> Array:
        """The middle and the half sides of a box around it."""
        low, high = self.corners.min(axis=0), self.corners.max(axis=0)
        return np.array([(low + high) / 2, (high - low) / 2 + self.rounding])


def box(low: ArrayLike, high: ArrayLike) -> Shape:
    half = np.subtract(high, low) / 2
    return Shape("box", half, CUBE * half, 0.0, transform(low + half))


def cylinder(foot: ArrayLike, radius: float, height: float) -> Shape:
    """Upright, on this point."""
    points = PRISM * (radius, radius, height / 2)
    return Shape("cylinder", (radius, height / 2, 0), points, 0.0, transform(np.add(foot, (0, 0, height / 2))))


def ball(centre: ArrayLike, radius: float) -> Shape:
    return Shape("sphere", (radius, 0, 0), np.zeros((1, 3)), radius, transform(centre))


def rod(start: Array, end: Array, radius: float, guessed: bool = False) -> Shape:
    """With round ends."""
    (x, y, z), half = end - start, math.dist(start, end) / 2
    place = transform((start + end) / 2, (0, math.atan2(math.hypot(x, y), z), math.atan2(y, x)))
    return Shape("capsule", (radius, half, 0), np.array([(0, 0, -half), (0, 0, half)]), radius, place, guessed)
