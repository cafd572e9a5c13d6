"""Works out the poses of the stations that lie between the taught ones."""

from collections.abc import Sequence

import numpy as np

from c4_arm.rig import BoardKind, Pose, Rig
from c4_arm.rig.safety import UnsafePath


def between(rig: Rig, board: BoardKind, anchors: Sequence[Pose]) -> list[Pose]:
    """Every station's pose, from both ends (a line), those and the middle (a parabola), or four corners (a grid)."""
    rows, columns = board.rows, board.columns
    if len(anchors) == 2:
        return spread(rig, anchors[0], anchors[1], columns)
    if len(anchors) == 3:
        shares = [2 * column / (columns - 1) - 1 for column in range(columns)]
        triples = list(zip(*anchors, strict=True))
        return [tuple(b + (c - a) / 2 * s + ((a + c) / 2 - b) * s * s for a, b, c in triples) for s in shares]
    left, right = (spread(rig, anchors[side], anchors[side + 2], rows) for side in (0, 1))
    return [pose for ends in zip(left, right, strict=True) for pose in spread(rig, *ends, columns)]


def spread(rig: Rig, first: Pose, last: Pose, count: int) -> list[Pose]:
    """Evenly spaced poses, ends included: on a straight line with a model, and in joint space without."""
    poses = [tuple(float(value) for value in pose) for pose in np.linspace(first, last, count)]
    if rig.model is None:
        return poses
    places = np.linspace(rig.model.tool_pose(first)[:3], rig.model.tool_pose(last)[:3], count)
    start, end = (np.array(rig.model.tool_pose(pose)[3:]) for pose in (first, last))
    swing = (end - start + np.pi) % (2 * np.pi) - np.pi
    for index in range(1, count - 1):
        solved = rig.model.solve([*places[index], *(start + swing * index / (count - 1))], poses[index])
        if solved is None:
            raise UnsafePath(f"the arm cannot reach place {index + 1} of the {count} between those two poses")
        poses[index] = solved
    return poses
