"""Remembers how far beyond a pose the goals had to be set, so that the next visit arrives without sinking first."""

import numpy as np

from c4_geometry.kinematics import Array

MOST_SAG = 0.15  # rad
SAME = 0.03  # rad between poses that count as one
NEAR = 0.3  # rad within which the weight is much the same
KEPT = 100


class Sag:
    def __init__(self) -> None:
        self._known: list[tuple[Array, Array, bool]] = []

    def learn(self, pose: Array, lift: Array, at_rest: bool) -> None:
        others = [known for known in self._known if np.abs(known[0] - pose).max() > SAME]
        self._known = [*others[-KEPT:], (pose, lift, at_rest)]

    def knows(self, pose: Array) -> bool:
        return any(np.abs(known - pose).max() <= SAME for known, *_ in self._known)

    def expected(self, pose: Array, otherwise: Array) -> Array:
        """A corner that was only passed had no time to show its sag, so a pose of rest is a better guide."""
        near = [
            (distance > SAME and not at_rest, distance, lift)
            for known, lift, at_rest in self._known
            if (distance := float(np.abs(known - pose).max())) < NEAR
        ]
        return min(near, key=lambda each: each[:2])[2] if near else otherwise
