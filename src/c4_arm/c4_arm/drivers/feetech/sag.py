"""Remembers how far beyond a pose the goals had to be set, so that the next visit arrives without sinking first."""

from typing import NamedTuple

import numpy as np

from c4_geometry.kinematics import Array

MOST_SAG = 0.15  # rad
SAME = 0.03  # rad between poses that count as one
NEAR = 0.3  # rad within which the weight is much the same
LOADED = [1, 2, 3]  # the joints whose angles change that weight
KEPT = 100


class Visit(NamedTuple):
    pose: Array
    lift: Array
    at_rest: bool  # a corner that was only passed had no time to show its sag, so it is no guide to other poses

    def is_at(self, pose: Array) -> bool:
        return bool(np.abs(self.pose - pose).max() <= SAME)


class Sag:
    def __init__(self) -> None:
        self._visits: list[Visit] = []

    def learn(self, pose: Array, lift: Array, at_rest: bool) -> None:
        at_rest |= any(visit.at_rest for visit in self._at(pose))
        others = [visit for visit in self._visits if not visit.is_at(pose)]
        self._visits = [*others[-KEPT:], Visit(pose, lift, at_rest)]

    def knows(self, pose: Array) -> bool:
        return bool(self._at(pose))

    def expected(self, pose: Array) -> Array | None:
        def distance(visit: Visit) -> float:
            return float(np.abs(visit.pose - pose)[LOADED].max())

        guides = self._at(pose) or [visit for visit in self._visits if visit.at_rest and distance(visit) < NEAR]
        return min(guides, key=distance).lift if guides else None

    def _at(self, pose: Array) -> list[Visit]:
        return [visit for visit in self._visits if visit.is_at(pose)]
