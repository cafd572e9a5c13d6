"""Checks a path before it is sent, and says whether a pose is outside the neutral area."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from c4_arm.rig import Box, Layout, Pose, Rig
from c4_geometry.kinematics import GRAZE, Array, Model
from c4_geometry.shapes import Shape, box, transform
from c4_language import Words, say, verbatim

STEP = 0.01  # rad between the poses that are checked: 5 mm at half a metre
TOUCH = 0.001  # m; distances are measured up to this
FOLDED = 0.02  # m by which the arm's shapes may overlap at the end of a line, where it was taught and seen to fit


class UnsafePath(Exception):
    """Its words say which limit the path would break, as a clause with no full stop."""

    def __init__(self, words: Words | str) -> None:
        super().__init__(words)
        self.words = verbatim(words)


def check_path(
    rig: Rig,
    layout: Layout | None,
    path: Sequence[Pose],
    found: Sequence[Shape] = (),
    jaw: float = 0.0,
    held: Shape | None = None,
) -> None:
    """The path starts where the arm is, which may be out of range, and is straight in joint space between poses.

    `found` are obstacles beside the layout's. Only they count for the `held` piece, which starts and ends on a board.
    """
    for pose in path[1:]:
        check_pose(rig, pose)
    if rig.model is None:
        return
    body = rig.model.body
    for start, end in pairwise(path):
        poses = along([start, end])
        if layout:
            room = body.clearances(poses, solids(layout.keep_out.values()), TOUCH, jaw)
            if entered := [name for name, least in zip(layout.keep_out, room, strict=True) if least.min() <= 0]:
                raise UnsafePath(say("arm-would-enter", box=f"{layout.name}.keep_out.{entered[0]}"))
        if found and body.clearances(poses, found, TOUCH, jaw, held).min() <= 0:
            raise UnsafePath(say("arm-would-touch"))
        depth, one, other = body.overlap(poses, jaw)
        if depth > GRAZE and depth > GRAZE + max(body.overlap(start, jaw)[0], min(body.overlap(end, jaw)[0], FOLDED)):
            raise UnsafePath(say("arm-would-hit-itself", link=other, other=one))


def along(path: Sequence[Pose], step: float = STEP) -> Array:
    """Poses on the straight lines between these."""
    lines = pairwise(np.array(path))
    return np.concatenate([np.linspace(start, end, 2 + int(np.abs(end - start).max() / step)) for start, end in lines])


def solids(boxes: Iterable[Box]) -> list[Shape]:
    return [box(one.low, one.high).moved(transform(one.frame.position, (0, 0, one.frame.yaw))) for one in boxes]


def trimmed(whole: Box, model: Model, poses: Array, gap: float, most: float) -> Box | None:
    """The box, cut back until the poses are `gap` clear of it; None if a face would have to move further than `most`.

    A box is larger than the thing in it, and so are the arm's shapes: where the arm was shown to fit, it fits.
    """
    corners, inwards = np.array([whole.low, whole.high]), np.eye(6).reshape(6, 2, 3) * [[1], [-1]]

    def between(corners: Array) -> Box:
        return Box(tuple(corners[0].tolist()), tuple(corners[1].tolist()), whole.frame)

    while (room := model.body.clearances(poses, solids([between(corners)]), gap)[0]).min() < gap:
        cuts = [cut for cut in corners + inwards * (gap - room.min() + 0.0002) if (cut[0] < cut[1]).all()]
        if not cuts:
            return None
        after = model.body.clearances(poses[room.argmin()], solids(map(between, cuts)), 2 * gap)
        corners, poses = cuts[after.argmax()], poses[room < gap]
        if np.abs(corners - [whole.low, whole.high]).max() > most:
            return None
    return between(corners)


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
    return bool(rig.model.body.clearances(pose, solids([area]), TOUCH).min() > 0)


def resting_poses(rig: Rig, layout: Layout) -> dict[str, Pose]:
    """By their keys."""
    poses = {f"{layout.name}.wait": layout.wait, "home": rig.home}
    if dispenser := layout.stations.get("dispenser"):
        poses |= {f"{layout.name}.dispenser.{part}": pose for part, pose in vars(dispenser).items()}
    return {name: pose for name, pose in poses.items() if pose}


def in_the_way(rig: Rig, layout: Layout) -> Iterator[tuple[str, Pose]]:
    """The poses for fetching and waiting that are in the neutral area, with their keys."""
    for name, pose in resting_poses(rig, layout).items():
        if (name != "home" or pose == layout.wait) and not is_clear(rig, layout, pose):
            yield "home" if pose == rig.home else name, pose
