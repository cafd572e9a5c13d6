"""Where an arm's tool and body are for given joint positions, and the other way round. models.py builds one.

A tool pose is x, y, z, roll, pitch and yaw of the finger tips from the arm's base, as in URDF.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from c4_arm.motion.joints import Joint, Pose

Array = NDArray[np.float64]

SINGULAR = 1e-7
EXACT = 1e-6  # m and rad
MOST_TILT = math.radians(15)  # by which five joints may miss an orientation
SAME_POSTURE = 1.5  # rad; a solution further than this from the pose before may have a nearer twin
STARTS = 40  # of a wider search
ENOUGH = 8  # solutions, for five or seven joints; six have eight postures, and each is wanted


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

    def tip(self, pose: Array) -> Array:
        tip: Array = self.frames(pose)[-1] @ self.tool
        return tip

    def slopes(self, pose: Array) -> Array:
        """How the twelve upper values of `tip` change with each joint."""
        frames = self.frames(pose)
        slopes: Array = frames @ self.twists @ np.linalg.inv(frames) @ (frames[-1] @ self.tool)
        return slopes[:, :3].reshape(-1, 12).T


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
    found = search.descend(search.near)
    if not (found and found[0][0] < 0.01 and math.dist(found[0][1], near) < SAME_POSTURE):
        starts = np.random.default_rng(0).uniform(low, high, (STARTS, len(joints))).tolist()
        for start in sorted(starts, key=lambda start: math.dist(start, near)):
            found += search.descend(np.array(start))
            if len(joints) != 6 and len(found) == ENOUGH:
                break
    least = min((tilt for tilt, _ in found), default=0.0)
    return min((pose for tilt, pose in found if tilt < least + 0.01), key=lambda p: math.dist(p, near), default=None)


@dataclass
class _Search:
    chain: Chain
    target: Array
    near: Array
    low: Array
    high: Array

    def descend(self, pose: Array) -> list[tuple[float, Pose]]:
        """The solution downhill of the pose, if there is one, after the angle by which it misses."""
        count = len(pose)
        # Five joints cannot have everything, so position is given more weight in steps, until it wins outright.
        for weight in (5.0, 300.0, 3e4) if count == 5 else (5.0,):
            pose = self._least_squares(pose, weight)
            if self._miss(pose)[1] > MOST_TILT:  # more weight would only tilt it further
                return []
        if count == 6:
            pose = self._keep_still(pose)
        nearest = np.round((self.near - pose) / math.tau)
        fewest, most = np.ceil((self.low - EXACT - pose) / math.tau), np.floor((self.high + EXACT - pose) / math.tau)
        pose = np.clip(pose + self.chain.turns * math.tau * np.clip(nearest, fewest, most), self.low, self.high)
        gap, tilt = self._miss(pose)
        reached = gap < EXACT and tilt < (MOST_TILT if count == 5 else EXACT)
        return [(tilt, tuple(pose.tolist()))] if reached else []

    def _miss(self, pose: Array) -> tuple[float, float]:
        """In metres, and in radians."""
        miss = self.chain.tip(pose) - self.target
        return math.hypot(*miss[:3, 3]), 2 * math.asin(min(1.0, math.hypot(*miss[:3, :3].flat) / math.sqrt(8)))

    def _least_squares(self, start: Array, weight: float) -> Array:
        from scipy.optimize import leastsq  # slow to import, and a rig of joint poses does not need it

        weights = np.tile([1.0, 1.0, 1.0, weight], 3)
        # Six joints have separate solutions, which are sifted afterwards. Others must be held within their ranges.
        wall = 0.0 if len(start) == 6 else 10 * weight

        def errors(pose: Array) -> Array:
            miss = (self.chain.tip(pose) - self.target)[:3].ravel()
            return np.concatenate([weights * miss, wall * (pose - pose.clip(self.low, self.high))])

        def slopes(pose: Array) -> Array:
            outside = (pose < self.low) | (pose > self.high)
            return np.concatenate([weights[:, None] * self.chain.slopes(pose), np.diag(wall * outside)])

        # MINPACK sizes its first step by the start, so it is given a start of ones: that step is then about a radian.
        shift = start - 1
        found: Array = leastsq(
            lambda x: errors(x + shift),
            np.ones(len(start)),
            Dfun=lambda x: slopes(x + shift),
            full_output=True,  # or it warns of every start that leads nowhere
            xtol=1e-10,
            maxfev=60,
            factor=0.4,
            diag=np.ones(len(start)),
        )[0]
        return found + shift

    def _keep_still(self, pose: Array) -> Array:
        """When two joints are in line, as in a straight wrist, the first stays where it is."""
        _, sizes, directions = np.linalg.svd(self.chain.slopes(pose), full_matrices=False)
        free = directions[-1]
        pair = np.flatnonzero(np.abs(free) > 1e-3)
        if sizes[-1] > SINGULAR or len(pair) != 2:
            return pose
        slid: Array = pose + free * (self.near - pose)[pair[0]] / free[pair[0]]
        return slid if np.allclose(self.chain.tip(slid), self.target, atol=EXACT / 2, rtol=0) else pose
