"""Finds the poses that nobody taught to a real arm: an example's, and those from a rehearsal.

A rehearsal lists its poses under `rehearsed`. A copy of an example has no such mark, so it is known by its numbers.
example_poses.json has each pose that config/ has ever held, as written and as joint positions: add, and never remove.
"""

import json
import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from c4_arm.rig import BOARDS, Pose, Rig
from c4_arm.rig.layouts import poses_of

REHEARSED = "rehearsed"
SAME = 3e-6  # rad or m; a saved pose has six decimals
APART = 5e-5  # rad or m; far less than any arm can repeat


def find(rig: Rig, values: Mapping[str, Any], rehearsed: Iterable[str]) -> frozenset[str]:
    """Their keys. `rig` was read from `values`."""
    poses = {key: pose for key, pose in poses_of(rig).items() if key in values}
    copied = {key for key, pose in poses.items() if _is_example(rig, key, pose)}
    taught = {key: pose for key, pose in poses.items() if key not in copied}
    return frozenset({key for key in copied if not _is_filled_in(key, poses[key], taught)} | (poses.keys() & rehearsed))


def marked(values: Mapping[str, Any], keys: Iterable[str], rehearsed: bool) -> dict[str, Any]:
    """The values, once these poses have been recorded in a rehearsal, or else on the real arm."""
    before = set(values.get(REHEARSED, ()))
    marks = sorted((before | set(keys) if rehearsed else before - set(keys)) & values.keys())
    others = {key: value for key, value in values.items() if key != REHEARSED}
    return {**others, REHEARSED: marks} if marks else others  # ROS cannot read an empty list


def unlike_examples(rig: Rig, key: str, pose: Pose) -> Pose:
    """For a pose that was really taught. A carriage that is jogged by whole millimetres can land on an example's."""
    if not _is_example(rig, key, pose):
        return pose
    return (pose[0] + math.copysign(APART, rig.joints[0].low + rig.joints[0].high - 2 * pose[0]), *pose[1:])


def _is_example(rig: Rig, key: str, pose: Pose) -> bool:
    last = BOARDS["connect4"].columns
    mirrored = re.sub(r"(?<=column_)\d|(?<=pop_)\d", lambda number: str(last + 1 - int(number[0])), key)
    place = rig.model.tool_pose(pose)[:3] if rig.model else ()
    rows = [row for name in {key, mirrored} for row in _examples().get(name, ())]
    return any(_same(pose, row) or _same(place, row[:3]) for row in rows)


def _is_filled_in(key: str, pose: Pose, taught: Mapping[str, Pose]) -> bool:
    """Midway between two taught neighbours, a pose is like an example's only by chance."""
    if not (parts := re.fullmatch(r"(.*_)(\d)(.*)", key)):
        return False
    one, other = (taught.get(f"{parts[1]}{int(parts[2]) + step}{parts[3]}") for step in (-1, 1))
    return bool(one and other and _same(pose, tuple((a + b) / 2 for a, b in zip(one, other, strict=True))))


def _same(one: Pose, other: Pose) -> bool:
    return len(one) == len(other) and math.dist(one, other) < SAME


@cache
def _examples() -> dict[str, list[Pose]]:
    rows = json.loads(Path(__file__).with_name("example_poses.json").read_text())
    return {key: list(map(tuple, poses)) for key, poses in rows.items()}
