"""Finds the way from wherever the arm is to a station, along the taught lines only.

The taught poses form a tree: home, rest, each board's waiting pose, and each station's via, over and at. An arm that
was stopped is on one of its lines, so it can back out the way it came without remembering anything.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np

from c4_arm.rig import Layout, Pose, Rig
from c4_arm.rig.fitness import objection
from c4_arm.rig.safety import UnsafePath, check_path
from c4_language import say

# An arm that was stopped hard may be this far beside its line, or three of its tolerances if that is more.
SLACK = {"rad": 0.05, "m": 0.005}


@dataclass(frozen=True)
class Waypoint:
    pose: Pose
    layout: Layout | None  # whose obstacles stand beside the line that leads here


Branch = tuple[Waypoint, ...]


@dataclass(frozen=True)
class Route:
    waypoints: tuple[Pose, ...]
    astray: bool = False  # the arm is on no taught line; this only brings it back to one, and should be slow


def branch(rig: Rig, layout: Layout, way_in: Sequence[Pose] = ()) -> Branch:
    """From home to the waiting pose, and on by these poses."""
    assert rig.home is not None
    return (Waypoint(rig.home, None), *(Waypoint(pose, layout) for pose in (layout.wait, *way_in)))


def plan(rig: Rig, position: Pose, target: Branch) -> Route:
    """A route that has been checked from this very position."""
    assert target[-1].layout is not None
    if why := objection(rig, target[-1].layout):
        raise UnsafePath(why)
    tree = list(_lines(rig))
    lines = sorted(zip(_distances(rig, position, tree), tree, strict=True), key=lambda pair: pair[0])
    on = [line for distance, line in lines if distance <= 1]
    on = on or [line for _, line in lines[:1] if is_beside(rig, position, line)]
    if not on:
        return _rejoin(rig, position, target)
    here, waypoints = position, []
    for waypoint in min((_walk(line, target) for line in on), key=len):
        if not rig.near(here, waypoint.pose):
            check_path(rig, waypoint.layout, [here, waypoint.pose])
            here = waypoint.pose
            waypoints.append(here)
    return Route(tuple(waypoints))


def is_beside(rig: Rig, position: Pose, line: Branch) -> bool:
    """Whether the arm is on the branch's last line, as nearly as one that was stopped there would be."""
    slack = min(max(SLACK[joint.unit] / joint.tolerance, 3) for joint in rig.joints)
    return _distances(rig, position, [line])[0] <= slack


def _distances(rig: Rig, position: Pose, lines: Sequence[Branch]) -> list[float]:
    """From each branch's last line, in tolerances of the joint that is farthest off."""
    tolerances = np.array([joint.tolerance for joint in rig.joints])
    start, end = (np.array([line[at].pose for line in lines]) / tolerances for at in (-2, -1))
    along, offset = end - start, position / tolerances - start
    share = ((offset * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-12)).clip(0, 1)
    return list(np.abs(offset - share[:, None] * along).max(axis=1).tolist())


def _lines(rig: Rig) -> Iterator[Branch]:
    """Each line of the tree, as the branch that ends with it."""
    for layout in rig.layouts.values():
        if layout.wait and not objection(rig, layout):
            yield branch(rig, layout)
            if rig.rest:
                yield (branch(rig, layout)[0], Waypoint(rig.rest, layout))
            for station in layout.stations.values():
                for length in range(len(station.way_in)):
                    yield branch(rig, layout, station.way_in[: length + 1])


def _walk(line: Branch, target: Branch) -> list[Waypoint]:
    same = takewhile(lambda pair: pair[0].pose == pair[1].pose, zip(line, target, strict=False))
    shared = sum(1 for _ in same)
    if shared == len(line):
        return list(target[shared - 1 :])
    back = [Waypoint(inner.pose, outer.layout) for inner, outer in pairwise(line[shared - 1 :])]
    return [*reversed(back), *target[shared:]]


def _rejoin(rig: Rig, position: Pose, target: Branch) -> Route:
    """To the nearest pose that is in the open: never straight to where a station grips or presses."""
    layout = target[-1].layout
    assert layout is not None
    poses = [waypoint.pose for waypoint in target[:2]]
    poses += [pose for station in layout.stations.values() for pose in station.way_in[:-1]]
    times = [1 / joint.max_speed for joint in rig.joints]
    refusals = []
    for pose in sorted(poses, key=lambda pose: float(np.abs(np.subtract(pose, position) * times).max())):
        try:
            check_path(rig, layout, [position, pose])
        except UnsafePath as refusal:
            refusals.append(refusal)
        else:
            return Route((pose,), astray=True)
    raise UnsafePath(say("arm-way-back", why=refusals[0].words))
