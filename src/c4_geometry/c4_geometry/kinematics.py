"""Where an arm's tool and body are for given joint positions, and the other way round. models.py builds one.

A tool pose is x, y, z, roll, pitch and yaw of the finger tips from the arm's base, as in URDF.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from c4_geometry.joints import Joint, Pose

Array = NDArray[np.float64]

SINGULAR = 1e-7
EXACT = 1e-6  # m and rad
MOST_TILT = math.radians(15)  # by which five joints may miss an orientation
SAME_POSTURE = 1.5  # rad; a solution further than this from the pose before may have a nearer twin
STARTS = 40  # of a wider search
STEPS = 60  # of one descent, at most


def transform(xyz: Sequence[float], rpy: Sequence[float] = (0.0, 0.0, 0.0)) -> Array:
    """The 4x4 matrix of a URDF <origin>."""
    (cr, cp, cy), (sr, sp, sy) = np.cos(rpy), np.sin(rpy)
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, xyz[0]],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, xyz[1]],
            [-sp, cp * sr, cp * cr, xyz[2]],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


@dataclass(frozen=True, eq=False)
class Chain:
    """The arm's geometry, in 4x4 matrices."""

    origins: Array  # of each moving joint, in the frame of the one before
    twists: Array  # how fast each joint's own frame changes as it moves
    turns: NDArray[np.bool_]  # false if it slides
    tool: Array  # in the last joint's frame

    def frames(self, poses: Array) -> Array:
        """Each joint's frame from the base, for one pose or for a row of them."""
        first = np.where(self.turns, np.sin(poses), poses)[..., None, None]
        second = (1 - np.cos(poses))[..., None, None]
        moved = self.origins @ self.twists
        frames: Array = self.origins + first * moved + second * (moved @ self.twists)  # Rodrigues' formula
        for index in range(1, len(self.origins)):
            frames[..., index, :, :] = frames[..., index - 1, :, :] @ frames[..., index, :, :]
        return frames

    def tip(self, poses: Array) -> Array:
        tip: Array = self.frames(poses)[..., -1, :, :] @ self.tool
        return tip

    def motion(self, poses: Array) -> tuple[Array, Array]:
        """The twelve upper values of `tip`, and how they change with each joint."""
        frames = self.frames(poses)
        tip = frames[..., -1:, :, :] @ self.tool
        slopes = frames @ self.twists @ np.linalg.solve(frames, tip)
        return tip[..., 0, :3, :].reshape(-1, 12), slopes[..., :3, :].reshape(-1, len(self.origins), 12).swapaxes(1, 2)


@dataclass(frozen=True)
class Model:
    joints: tuple[Joint, ...]
    urdf: str = field(repr=False)  # with the rig's tool.length applied
    base_link: str
    tool_link: str
    joint_names: tuple[str, ...]  # in the URDF; a rig may call its joints otherwise
    tool_length: float  # m, from the flange to the finger tips
    tool_radius: float
    finger_length: float  # the slim end of the tool
    chain: Chain = field(repr=False, compare=False)
    spheres: tuple[Array, ...] = field(repr=False, compare=False)  # rows of x, y, z and radius in each joint's frame
    has_gripper: bool = True  # false if neither the URDF nor the rig says how far the gripper reaches

    def tool_pose(self, pose: Pose) -> Pose:
        r = self.chain.tip(np.array(pose))
        level = math.hypot(r[0, 0], r[1, 0])
        if level < SINGULAR:  # roll and yaw are then the same turn
            roll, yaw = math.atan2(-r[1, 2], r[1, 1]), 0.0
        else:
            roll, yaw = math.atan2(r[2, 1], r[2, 2]), math.atan2(r[1, 0], r[0, 0])
        return (*r[:3, 3].tolist(), roll, math.atan2(-r[2, 0], level), yaw)

    def solve(self, tool_pose: Sequence[float], near: Pose) -> Pose | None:
        """The nearest way that is found to reach it within the joints' ranges. Five joints may miss by MOST_TILT."""
        return _solve(self.chain, self.joints, tuple(tool_pose), tuple(near))

    def body(self, poses: Array) -> tuple[Array, Array]:
        """The arm as overlapping spheres: their centres for each pose, and their radii."""
        frames = self.chain.frames(poses).transpose(1, 0, 3, 2)
        centres = [own[:, :3] @ at[:, :3, :3] + at[:, 3:, :3] for own, at in zip(self.spheres, frames, strict=True)]
        return np.concatenate(centres, axis=1), np.concatenate(self.spheres)[:, 3]


@lru_cache(maxsize=1024)  # a command reads its rig several times
def _solve(chain: Chain, joints: tuple[Joint, ...], tool_pose: Pose, near: Pose) -> Pose | None:
    low, high = np.array([(joint.low, joint.high) for joint in joints]).T
    search = _Search(chain, transform(tool_pose[:3], tool_pose[3:]), np.array(near), low, high)
    found = search.descend(search.near[None])
    if not (found and found[0][0] < 0.01 and math.dist(found[0][1], near) < SAME_POSTURE):
        starts = np.random.default_rng(0).uniform(low, high, (STARTS, len(joints))).tolist()
        found += search.descend(np.array(sorted(starts, key=lambda start: math.dist(start, near))))
    least = min((tilt for tilt, _ in found), default=0.0)
    return min((pose for tilt, pose in found if tilt < least + 0.01), key=lambda p: math.dist(p, near), default=None)


@dataclass
class _Search:
    chain: Chain
    target: Array
    near: Array
    low: Array
    high: Array

    def descend(self, poses: Array) -> list[tuple[float, Pose]]:
        """The solutions downhill of a row of poses, each after the angle by which it misses."""
        # Five joints cannot have everything, so position is given more weight in steps, until it wins outright.
        for weight in (5.0, 300.0, 3e4) if len(self.near) == 5 else (5.0,):
            poses = self._least_squares(poses, weight)
            poses = poses[[self._miss(pose)[1] <= MOST_TILT for pose in poses]]  # more weight would only tilt the rest
        return [solution for pose in poses if (solution := self._within_ranges(pose))]

    def _within_ranges(self, pose: Array) -> tuple[float, Pose] | None:
        count = len(pose)
        if count == 6:
            pose = self._keep_still(pose)
        nearest = np.round((self.near - pose) / math.tau)
        fewest, most = np.ceil((self.low - EXACT - pose) / math.tau), np.floor((self.high + EXACT - pose) / math.tau)
        pose = np.clip(pose + self.chain.turns * math.tau * np.clip(nearest, fewest, most), self.low, self.high)
        gap, tilt = self._miss(pose)
        reached = gap < EXACT and tilt < (MOST_TILT if count == 5 else EXACT)
        return (tilt, tuple(pose.tolist())) if reached else None

    def _miss(self, pose: Array) -> tuple[float, float]:
        """In metres, and in radians."""
        miss = self.chain.tip(pose) - self.target
        return math.hypot(*miss[:3, 3]), 2 * math.asin(min(1.0, math.hypot(*miss[:3, :3].flat) / math.sqrt(8)))

    def _least_squares(self, starts: Array, weight: float) -> Array:
        """Levenberg and Marquardt's method, from all starts at once. Importing SciPy's would take longer than this."""
        weights, unit = np.tile([1.0, 1.0, 1.0, weight], 3), np.eye(len(self.near))
        # Six joints have separate solutions, which are sifted afterwards. Others must be held within their ranges.
        wall = 0.0 if len(unit) == 6 else 10 * weight

        def judge(poses: Array) -> tuple[Array, Array]:
            values, slopes = self.chain.motion(poses)
            beyond = poses - poses.clip(self.low, self.high)
            return (
                np.concatenate([weights * (values - self.target[:3].ravel()), wall * beyond], axis=1),
                np.concatenate([weights[:, None] * slopes, wall * unit * (beyond != 0)[:, None]], axis=1),
            )

        poses, damping, going = starts.astype(float), np.full(len(starts), 0.1), np.arange(len(starts))
        errors, slopes = judge(poses)
        for _ in range(STEPS):
            turned = slopes[going].swapaxes(1, 2)
            normal = turned @ slopes[going] + damping[going, None, None] * unit
            steps = np.linalg.solve(normal, -turned @ errors[going, :, None])[..., 0]
            lengths = np.linalg.norm(steps, axis=1)
            steps = (steps / np.maximum(lengths, 1)[:, None])[lengths > 1e-10]  # a radian at most
            if not len(going := going[lengths > 1e-10]):
                break
            new_errors, new_slopes = judge(poses[going] + steps)
            better = (new_errors**2).sum(axis=1) < (errors[going] ** 2).sum(axis=1)
            damping[going] = np.maximum(damping[going] * np.where(better, 0.1, 10.0), 1e-14 * weight**2)
            poses[going[better]] += steps[better]
            errors[going[better]], slopes[going[better]] = new_errors[better], new_slopes[better]
        return poses

    def _keep_still(self, pose: Array) -> Array:
        """When two joints are in line, as in a straight wrist, the first stays where it is."""
        _, sizes, directions = np.linalg.svd(self.chain.motion(pose)[1][0], full_matrices=False)
        free = directions[-1]
        pair = np.flatnonzero(np.abs(free) > 1e-3)
        if sizes[-1] > SINGULAR or len(pair) != 2:
            return pose
        slid: Array = pose + free * (self.near - pose)[pair[0]] / free[pair[0]]
        return slid if np.allclose(self.chain.tip(slid), self.target, atol=EXACT / 2, rtol=0) else pose
