"""Turns waypoints into a jerk-limited trajectory, for controllers that follow timed points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import ruckig

from c4_arm.rig import Joint, Pose
from c4_arm.rig.safety import UnsafePath
from c4_language import say

SAMPLE = 0.04  # s between points; the controller's splines fill in
RAMP = 0.04  # s to reach full acceleration, which sets the jerk


@dataclass(frozen=True)
class Point:
    time: float  # s from the start
    positions: Pose
    velocities: Pose
    accelerations: Pose


def trajectory(joints: Sequence[Joint], path: Sequence[Pose], speed: float, acceleration: float) -> list[Point]:
    """From path[0], which is not among the points, resting for an instant at each later pose.

    Ruckig times one number, the share of a line that has been covered, so the arm stays exactly on the lines that
    were checked. It is never given intermediate waypoints, which it would send to its makers' server.
    """
    points: list[Point] = []
    for start, end in pairwise(np.array(path, dtype=float)):
        along = end - start
        lengths = np.maximum(np.abs(along), 1e-4)
        request = ruckig.InputParameter(1)
        request.current_position, request.target_position = [0.0], [1.0]
        request.max_velocity = [speed * min([joint.max_speed for joint in joints] / lengths)]
        request.max_acceleration = [acceleration * min([joint.max_acceleration for joint in joints] / lengths)]
        request.max_jerk = [request.max_acceleration[0] / RAMP]
        profile = ruckig.Trajectory(1)
        ruckig.Ruckig(1).calculate(request, profile)
        began = points[-1].time if points else 0.0
        for time in np.linspace(0, profile.duration, 1 + max(math.ceil(profile.duration / SAMPLE), 4))[1:-1]:
            (share,), (rate,), (change,) = profile.at_time(time)
            values = (start + along * share, along * rate, along * change)
            points.append(Point(began + float(time), *(tuple(value.tolist()) for value in values)))
        rest = (0.0,) * len(joints)
        points.append(Point(began + profile.duration, tuple(end.tolist()), rest, rest))
    check_speeds(joints, points)
    return points


def check_speeds(joints: Sequence[Joint], points: Sequence[Point]) -> None:
    for point in points:
        for joint, velocity, acceleration in zip(joints, point.velocities, point.accelerations, strict=True):
            if not (abs(velocity) <= joint.max_speed * 1.001 and abs(acceleration) <= joint.max_acceleration * 1.001):
                raise UnsafePath(say("arm-too-fast", joint=joint.name))
