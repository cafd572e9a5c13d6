"""Closed-form kinematics of a six-axis arm with a spherical wrist, and the Epson C3's dimensions.

The base is the origin, Z is up, and at the zero pose the forearm points along +Y. The tool's Z points out of the
flange, and its X is up at the zero pose. A tool pose is x, y, z, roll, pitch and yaw of the finger tips, as in URDF.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from c4_arm.motion.joints import Joint, Pose

Array = NDArray[np.float64]

X, Y, Z = 0, 1, 2
TOOL_AT_ZERO = np.array([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]])
FINGER_RADIUS = 0.005  # m
SINGULAR = 1e-7


def turn(axis: int, angles: ArrayLike) -> Array:
    """A rotation matrix for each angle."""
    cos, sin = np.cos(angles), np.sin(angles)
    one, other = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.zeros((*np.shape(cos), 3, 3))
    matrix[..., axis, axis] = 1.0
    matrix[..., one, one] = matrix[..., other, other] = cos
    matrix[..., other, one], matrix[..., one, other] = sin, -sin
    return matrix


@dataclass(frozen=True)
class Model:
    """Lengths in metres. The joints turn about +Z, +X, +X, -Y, +X and -Y at the zero pose."""

    joints: tuple[Joint, ...]
    shoulder_out: float
    shoulder_up: float
    upper_arm: float
    forearm: float
    flange: float  # from the wrist's centre
    upper_arm_radius: float
    forearm_radius: float
    tool_length: float = 0.11  # flange to finger tips
    tool_radius: float = 0.032
    finger_length: float = 0.05  # the slim end of the tool

    def tool_pose(self, pose: Pose) -> Pose:
        skeleton, rotations = self._skeleton(np.array([pose]))
        r = rotations[0] @ TOOL_AT_ZERO
        level = math.hypot(r[0, 0], r[1, 0])
        if level < SINGULAR:  # roll and yaw are then the same turn
            roll, yaw = math.atan2(-r[1, 2], r[1, 1]), 0.0
        else:
            roll, yaw = math.atan2(r[2, 1], r[2, 2]), math.atan2(r[1, 0], r[0, 0])
        return (*(float(value) for value in skeleton[0, -1]), roll, math.atan2(-r[2, 0], level), yaw)

    def solve(self, tool_pose: Sequence[float], near: Pose) -> Pose | None:
        """Of the up to eight ways to reach it within the joints' ranges, the nearest."""
        fitted = (self._fit(pose, near) for pose in self._solutions(tool_pose, near))
        return min((pose for pose in fitted if pose), key=lambda pose: math.dist(pose, near), default=None)

    def body(self, poses: Array) -> tuple[Array, Array]:
        """The arm as overlapping spheres: their centres for each pose, and their radii."""
        shares, radii = self._spheres
        return shares @ self._skeleton(poses)[0], radii

    def _skeleton(self, poses: Array) -> tuple[Array, Array]:
        """Shoulder, elbow, wrist and finger tips for each pose, and how the tool has turned since the zero pose."""
        q = poses.T
        base = turn(Z, q[0])
        upper = base @ turn(X, q[1])
        fore = upper @ turn(X, q[2])
        tool = fore @ turn(Y, -q[3]) @ turn(X, q[4]) @ turn(Y, -q[5])
        shoulder = base @ np.array([0.0, self.shoulder_out, self.shoulder_up])
        elbow = shoulder + upper[..., Z] * self.upper_arm
        wrist = elbow + fore[..., Y] * self.forearm
        tips = wrist + tool[..., Y] * (self.flange + self.tool_length)
        return np.stack([shoulder, elbow, wrist, tips], axis=1), tool

    @cached_property
    def _spheres(self) -> tuple[Array, Array]:
        """Each sphere's centre as shares of the skeleton's four points, and its radius."""
        hand = self.flange + self.tool_length
        palm_end = max(hand - self.finger_length - self.tool_radius, 0.0)
        parts = (  # link, its length, from, to, radius
            (0, self.upper_arm, 0.0, self.upper_arm, self.upper_arm_radius),
            (1, self.forearm, 0.0, self.forearm, self.forearm_radius),
            (2, hand, 0.0, palm_end, self.tool_radius),
            (2, hand, palm_end + self.tool_radius, hand, FINGER_RADIUS),
        )
        shares, radii = [], []
        for link, length, start, end, radius in parts:
            for along in np.linspace(start, end, 2 + int(abs(end - start) / max(radius / 2, 0.008))):
                shares.append(np.roll([1 - along / length, along / length, 0.0, 0.0], link))
                radii.append(radius)
        return np.array(shares), np.array(radii)

    def _solutions(self, tool_pose: Sequence[float], near: Pose) -> Iterator[Pose]:
        roll, pitch, yaw = tool_pose[3:]
        tool = turn(Z, yaw) @ turn(Y, pitch) @ turn(X, roll) @ TOOL_AT_ZERO.T
        x, y, z = np.array(tool_pose[:3]) - tool[:, Y] * (self.flange + self.tool_length)
        for facing in (1.0, -1.0):
            q1 = math.atan2(-x * facing, y * facing)
            out, up = facing * math.hypot(x, y) - self.shoulder_out, z - self.shoulder_up
            sin3 = (out**2 + up**2 - self.upper_arm**2 - self.forearm**2) / (2 * self.upper_arm * self.forearm)
            if abs(sin3) > 1:
                continue
            for q3 in (math.asin(sin3), math.pi - math.asin(sin3)):
                reach = math.atan2(self.upper_arm + self.forearm * math.sin(q3), self.forearm * math.cos(q3))
                q2 = math.atan2(up, out) - reach
                for wrist in _wrists((turn(Z, q1) @ turn(X, q2 + q3)).T @ tool, near[3]):
                    yield (q1, q2, q3, *wrist)

    def _fit(self, pose: Pose, near: Pose) -> Pose | None:
        fitted = []
        for joint, angle, wanted in zip(self.joints, pose, near, strict=True):
            turns = [angle + math.tau * count for count in (-1, 0, 1)]
            allowed = [(abs(value - wanted), value) for value in turns if joint.low <= value <= joint.high]
            if not allowed:
                return None
            fitted.append(min(allowed)[1])
        return tuple(fitted)


def _wrists(r: Array, near4: float) -> Iterator[Pose]:
    """Joints 4 to 6 such that r is turn(Y, -q4) @ turn(X, q5) @ turn(Y, -q6)."""
    sin5 = math.hypot(r[0, 1], r[2, 1])
    if sin5 < SINGULAR:  # joints 4 and 6 are in line, so 4 stays where it is
        q5 = math.atan2(0.0, r[1, 1])
        rest = (turn(Y, -near4) @ turn(X, q5)).T @ r
        yield (near4, q5, -math.atan2(rest[0, 2], rest[0, 0]))
        return
    for sign in (1.0, -1.0):
        q4 = -math.atan2(sign * r[0, 1], sign * r[2, 1])
        yield (q4, math.atan2(sign * sin5, r[1, 1]), -math.atan2(sign * r[1, 0], -sign * r[1, 2]))


def _c3_joint(number: int, low: float, high: float, speed: float) -> Joint:
    # Epson publishes no accelerations; we assume that full speed takes 0.1 s.
    top = math.radians(speed)
    return Joint(f"joint_{number}", "rad", math.radians(low), math.radians(high), top, top / 0.1, tolerance=0.001)


EPSON_C3 = Model(
    joints=(
        _c3_joint(1, -170, 170, 450),
        _c3_joint(2, -118, 65, 450),
        _c3_joint(3, -51, 225, 514),
        _c3_joint(4, -200, 200, 553),
        _c3_joint(5, -135, 135, 553),
        _c3_joint(6, -360, 360, 720),
    ),
    shoulder_out=0.100,
    shoulder_up=0.320,
    upper_arm=0.250,
    forearm=0.250,
    flange=0.065,
    upper_arm_radius=0.055,
    forearm_radius=0.042,
)

MODELS = {"epson_c3": EPSON_C3}
