"""Checks a path before it is sent, and says whether a pose is outside the neutral area."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from c4_arm.rig import Box, Layout, Pose, Rig
from c4_geometry.kinematics import Array
from c4_language import Words, say, verbatim

STEP = 0.01  # rad between the poses that are checked: 5 mm at half a metre


class UnsafePath(Exception):
    """Its words say which limit the path would break, as a clause with no full stop."""

    def __init__(self, words: Words | str) -> None:
        super().__init__(words)
        self.words = verbatim(words)


def check_path(rig: Rig, layout: Layout | None, path: Sequence[Pose]) -> None:
    """The path starts where the arm is, which may be out of range, and is straight in joint space between poses."""
    for pose in path[1:]:
        check_pose(rig, pose)
    if rig.model is None or layout is None:
        return
    for start, end in pairwise(np.array(path)):
        poses = np.linspace(start, end, 2 + int(np.abs(end - start).max() / STEP))
        centres, radii = rig.model.body(poses)
        for name, box in layout.keep_out.items():
            if _touches(centres, radii, box):
                raise UnsafePath(say("arm-would-enter", box=f"{layout.name}.keep_out.{name}"))


def check_pose(rig: Rig, pose: Pose) -> None:
    if len(pose) != len(rig.joints):
        raise UnsafePath(say("arm-pose-length", values=len(pose), joints=len(rig.joints)))
    for joint, value in zip(rig.joints, pose, strict=True):
        if not joint.low <= value <= joint.high:
            at, low, high = (f"{number:.4g}" for number in (value, joint.low, joint.high))
            raise UnsafePath(say("arm-out-of-range", joint=joint.name, value=at, unit=joint.unit, low=low, high=high))


def check_fractions(speed: float, acceleration: float) -> None:
    if not (0 < speed <= 1 and 0 < acceleration <= 1):
        raise UnsafePath(say("arm-bad-fractions", speed=f"{speed:g}", acceleration=f"{acceleration:g}"))


def is_clear(rig: Rig, layout: Layout, pose: Pose) -> bool:
    """Without a neutral area, only the poses where the arm rests or fetches count as clear."""
    area = layout.neutral_area
    if area is None:
        return any(rig.near(pose, rest) for rest in resting_poses(rig, layout).values())
    if rig.model is None:
        return not all(low <= value <= high for low, value, high in zip(area.low, pose, area.high, strict=True))
    return not _touches(*rig.model.body(np.array([pose])), area)


def resting_poses(rig: Rig, layout: Layout) -> dict[str, Pose]:
    """By their keys."""
    poses = {f"{layout.name}.wait": layout.wait, "home": rig.home}
    if dispenser := layout.stations.get("dispenser"):
        poses |= {f"{layout.name}.dispenser.{part}": pose for part, pose in vars(dispenser).items()}
    return {name: pose for name, pose in poses.items() if pose}


def _touches(centres: Array, radii: Array, box: Box) -> bool:
    gaps = centres - np.clip(centres, box.low, box.high)
    return bool((np.einsum("psi,psi->ps", gaps, gaps) < radii**2).any())
