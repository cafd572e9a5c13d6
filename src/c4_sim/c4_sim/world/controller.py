"""Follows joint trajectories as ros2_control's joint_trajectory_controller does, on ideal servos."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from c4_language import Problem, Refused
from c4_sim.scene import Point

HUGE = 1e6  # no position or speed is this large, and far larger ones overflow in a spline


@dataclass(frozen=True)
class Joint:
    name: str
    low: float
    high: float
    speed: float  # rad/s or m/s
    start: float


@dataclass(frozen=True)
class Waypoint:
    time: float  # s from the trajectory's start
    positions: Point
    velocities: Point = ()


class Controller:
    def __init__(self, joints: Sequence[Joint]) -> None:
        self.names = [joint.name for joint in joints]
        self.positions: NDArray[np.float64] = np.array([joint.start for joint in joints])
        self.velocities: NDArray[np.float64] = np.zeros(len(joints))
        self._low, self._high, self._speed = np.array([(joint.low, joint.high, joint.speed) for joint in joints]).T
        self._path: list[Waypoint] = []
        self._times: list[float] = []
        self._elapsed = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._path) or bool(self.velocities.any())

    def take(self, names: Sequence[str], path: Sequence[Waypoint]) -> None:
        """A message. Like `validate_trajectory_msg` in Jazzy's joint_trajectory_controller, it refuses an empty one."""
        if not path:
            raise _refusal("A trajectory needs a point. To stop, send the measured positions.")
        self.follow(names, path)

    def follow(self, names: Sequence[str], path: Sequence[Waypoint]) -> None:
        """Replaces the trajectory. An empty one holds the position; a faulty one is refused and the old goes on."""
        if path:
            self._check(names, path)

            def in_order(values: Point) -> Point:
                return values and tuple(values[names.index(name)] for name in self.names)

            path = [Waypoint(p.time, in_order(p.positions), in_order(p.velocities)) for p in path]
            if path[0].time > 0:
                path = [Waypoint(0.0, tuple(self.positions), tuple(self.velocities)), *path]
        self._path, self._times, self._elapsed = list(path), [point.time for point in path], 0.0

    def advance(self, seconds: float) -> None:
        if not self._path:
            self.velocities = np.zeros_like(self.positions)
            return
        self._elapsed += seconds
        wanted = np.clip(self._sample(), self._low, self._high)
        most = self._speed * seconds
        reached = np.clip(wanted, self.positions - most, self.positions + most)
        self.velocities = (reached - self.positions) / seconds
        self.positions = reached
        if self._elapsed >= self._times[-1] and np.array_equal(reached, wanted):
            self.follow((), ())
            self.velocities = np.zeros_like(self.positions)

    def _sample(self) -> Point:
        index = bisect_right(self._times, self._elapsed)
        if index == len(self._path):
            return self._path[-1].positions
        before, after = self._path[index - 1], self._path[index]
        span = after.time - before.time
        part = (self._elapsed - before.time) / span
        start, change = np.array(before.positions), np.subtract(after.positions, before.positions)
        if not (before.velocities and after.velocities):
            return tuple(start + part * change)
        bend = (1 - part) * np.array(before.velocities) - part * np.array(after.velocities)
        return tuple(start + part * part * (3 - 2 * part) * change + part * (1 - part) * span * bend)

    def _check(self, names: Sequence[str], path: Sequence[Waypoint]) -> None:
        if sorted(names) != sorted(self.names):
            raise _refusal(f"A trajectory must name each of {', '.join(self.names)} once.")
        earlier = -math.inf
        for number, point in enumerate(path, 1):
            if len(point.positions) != len(names) or len(point.velocities) not in (0, len(names)):
                raise _refusal(f"Point {number} of the trajectory lacks one value for each joint.")
            if not all(abs(value) < HUGE for value in point.positions + point.velocities):
                raise _refusal(f"Point {number} of the trajectory has a huge value, or NaN.")
            if point.time <= earlier or point.time < 0:
                raise _refusal(f"Point {number} of the trajectory is not later than the one before.")
            earlier = point.time


def _refusal(text: str) -> Refused:
    """In English, as it goes only to the log."""
    return Refused(Problem("bad_trajectory", text))
