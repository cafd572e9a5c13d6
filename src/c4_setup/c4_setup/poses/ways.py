"""Finds short ways between poses that keep the arm, and a piece in its jaws, well clear of the obstacles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from c4_arm.rig import Box, Pose
from c4_arm.rig.safety import STEP, along
from c4_geometry.kinematics import Model
from c4_setup.poses.keep_out import clearances, outwards
from c4_setup.poses.reach import UP, place_of, reach

MARGIN = 0.015  # m; for joints that lag, sag, or have their zeros out
GRAZE = 0.002  # m by which a line may come nearer to a thing than its own ends are
LIFTS = (0.0, 0.04, 0.1, 0.2)  # m
PULLS = (0.0, 0.04, 0.08)  # m towards the arm's base


@dataclass(frozen=True)
class Ways:
    model: Model
    boxes: Sequence[Box]

    def is_free(self, start: Pose, end: Pose, holding: bool = True) -> bool:
        poses, body = along([start, end], 3 * STEP), self.model.body
        room = clearances(self.model, poses, self.boxes, holding)
        clear = (room.min(axis=1) >= np.minimum(room[:, [0, -1]].min(axis=1) - GRAZE, MARGIN)).all()
        return bool(clear and body.overlap(poses)[0] <= body.overlap([start, end])[0] + GRAZE / 2)

    def is_open(self, pose: Pose, holding: bool = True) -> bool:
        return bool(clearances(self.model, np.array([pose]), self.boxes, holding).min() >= MARGIN)

    def between(self, start: Pose, end: Pose, holding: bool = True) -> tuple[Pose, ...] | None:
        """No pose if the straight line will do, or else one to go by. None if there is no such way."""
        if self.is_free(start, end, holding):
            return ()
        for via in self._detours(start, end):
            if self.is_open(via, holding) and self.is_free(start, via, holding) and self.is_free(via, end, holding):
                return (via,)
        return None

    def _detours(self, start: Pose, end: Pose) -> list[Pose]:
        """Higher up or nearer the base, the shortest first. As a last resort, some joints move before the others."""
        middle, vias = tuple(np.mean([start, end], axis=0).tolist()), []
        for lift, pull, like in product(LIFTS, PULLS, (middle, end, start)):
            place = place_of(self.model, like)
            if via := reach(self.model, like, place + lift * UP - pull * outwards(self.model, place)):
                vias.append(via)
        vias.sort(key=lambda via: float(np.abs(np.diff([start, via, end], axis=0)).max(axis=1).sum()))
        return [*vias, *product(*zip(start, end, strict=True))]
