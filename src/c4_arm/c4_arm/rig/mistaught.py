"""Finds poses that the arm can reach but that cannot be right: stations in one place, out of order, or colliding.

Reading a rig only notes them, so that a file with such poses still opens, and can be taught again.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from statistics import median

import numpy as np

from c4_arm.rig import BOARDS, BoardKind, Pose, Rig
from c4_arm.rig.layouts import poses_of
from c4_arm.rig.safety import UnsafePath, check_path, in_the_way
from c4_language import Words, say

LEAST_GAP = 0.008  # m; less than any piece is wide
LEAST_SHARE = 1 / 3  # of the usual gap in a row

Poses = Mapping[str, Pose]  # by their keys in the file


def mistakes(rig: Rig, board: str) -> Iterator[Words]:
    """What is wrong with one board's poses, the plainest first."""
    poses = {key: pose for key, pose in poses_of(rig).items() if key.startswith(f"{board}.")}
    if rig.home and poses.get(f"{board}.wait") == rig.home:
        poses["home"] = poses.pop(f"{board}.wait")
    yield from clashes(rig, board, poses)
    places = {key: _place(rig, pose) for key, pose in poses.items()}
    rows = [[f"{board}.{station}.at" for station in row] for row in _rows(BOARDS[board])]
    rows = [row for row in rows if row and all(key in places for key in row)]
    for row in rows:
        yield from _disorder(row, places)
    if not BOARDS[board].flat and len(rows) == 2:
        drops, pops = (np.subtract(places[row[-1]], places[row[0]]) for row in rows)
        if drops @ pops < 0:
            yield say("arm-opposite-ends", board=board)
    yield from _collisions(rig, board)


def _collisions(rig: Rig, board: str) -> Iterator[Words]:
    layout = rig.layouts[board]
    if not (rig.model and rig.home and layout.wait):
        return
    paths = {f"{board}.wait": [rig.home, layout.wait], "rest": [rig.home, rig.rest or rig.home]}
    paths |= {f"{board}.{name}": [layout.wait, *station.way_in] for name, station in layout.stations.items()}
    for key, path in paths.items():
        try:
            check_path(rig, layout, path)
        except UnsafePath as error:
            yield say("arm-on-the-way", pose=key, why=error.words)
    for key, _ in in_the_way(rig, layout):
        yield say("arm-in-neutral-area", pose=key, box=f"{board}.neutral_area")


def clashes(rig: Rig, board: str, poses: Poses) -> Iterator[Words]:
    """Those of the poses that are in one place and must not be. They need not be all of the board's."""
    # A hopper or a popper that rides on the arm works away from its pose, and only when it is told to.
    allowed = [{"dispenser", "discard"}, {"home", "wait"}]
    if f"{board}.dispenser.at" not in poses:
        allowed += [{rest, work} for rest in ("home", "wait") for work in (BOARDS[board].target, "pop", "discard")]
    if any(key.endswith("popper") and value for key, value in rig.settings.items()):
        allowed.append({BOARDS[board].target, "pop"})
    kinds = {key: key.removeprefix(f"{board}.").removesuffix(".at").partition("_")[0] for key in poses}
    ends = [key for key in poses if not key.endswith((".over", ".via"))]
    for one, other in combinations(ends, 2):
        if {kinds[one], kinds[other]} not in allowed and _coincide(rig, poses[one], poses[other]):
            yield say("arm-same-place", pose=other, other=one)
    for key in ends:
        if (over := f"{key.removesuffix('.at')}.over") in poses and rig.near(poses[over], poses[key]):
            yield say("arm-same-place", pose=over, other=key)


def _place(rig: Rig, pose: Pose) -> Pose:
    """Without a model the joints stand in for the place: along a row they too change steadily."""
    return tuple(rig.model.tool_pose(pose)[:3]) if rig.model else pose


def _coincide(rig: Rig, one: Pose, other: Pose) -> bool:
    in_metres = rig.model is not None or all(joint.unit == "m" for joint in rig.joints)
    return rig.near(one, other) or (in_metres and math.dist(_place(rig, one), _place(rig, other)) < LEAST_GAP)


def _rows(board: BoardKind) -> list[Sequence[str]]:
    """The stations that lie in a line."""
    if not board.flat:
        return [board.targets, board.pops]
    across = [board.targets[start : start + board.columns] for start in range(0, len(board.targets), board.columns)]
    return [*across, *zip(*across, strict=True)]


def _disorder(row: Sequence[str], places: Poses) -> Iterator[Words]:
    gaps = [math.dist(places[one], places[other]) for one, other in pairwise(row)]
    for index, (before, key, after) in enumerate(zip(row, row[1:], row[2:], strict=False)):
        if math.dist(places[before], places[after]) <= max(gaps[index : index + 2]):
            yield say("arm-not-between", pose=key, before=before, after=after)
    for (one, other), gap in zip(pairwise(row), gaps, strict=True):
        if gap < LEAST_SHARE * median(gaps):
            yield say("arm-too-near", pose=other, other=one)
