"""Moves the tool a little from a pose that was shown, keeping the arm's posture and, as far as it can, its tilt."""

import numpy as np

from c4_arm.rig import Pose
from c4_geometry.kinematics import Array, Model

UP = np.array([0.0, 0.0, 1.0])
NEAR_ENOUGH = 0.0005  # m
INSIDE = 0.01  # of a joint's range, by which a pose stays off each end stop


def place_of(model: Model, pose: Pose) -> Array:
    return model.chain.tip(np.array(pose))[:3, 3]


def within_ranges(model: Model, pose: Pose) -> Pose:
    return tuple(np.clip(pose, *ranges(model)).tolist())


def ranges(model: Model) -> tuple[Array, Array]:
    low, high = np.array([(joint.low, joint.high) for joint in model.joints]).T
    return low + INSIDE * (high - low), high - INSIDE * (high - low)


def reach(model: Model, like: Pose, place: Array) -> Pose | None:
    """Unlike `Model.solve` it never changes posture, and it gives up any tilt that the place demands."""
    from scipy.optimize import least_squares  # slow to import

    target = model.chain.tip(np.array(like))
    target[:3, 3] = place
    weights = np.tile([1.0, 1.0, 1.0, 500.0], 3)
    stay = 0.02 * np.eye(len(like))  # settles a joint that the target leaves free
    found = least_squares(
        lambda pose: np.r_[weights * (model.chain.tip(pose) - target)[:3].ravel(), stay @ (pose - like)],
        within_ranges(model, like),
        lambda pose: np.r_[weights[:, None] * model.chain.motion(pose)[1][0], stay],
        bounds=ranges(model),
        max_nfev=60,
    ).x
    pose = tuple(found.tolist())
    return pose if np.linalg.norm(place_of(model, pose) - place) < NEAR_ENOUGH else None


def fixed_jaw(model: Model, pose: Pose) -> Array:
    """The level direction from the tool's frame into a jaw that lies against it; zero if both jaws move."""
    centres, radii = model.body(np.array([pose]))
    tip = model.chain.tip(np.array(pose))
    offsets = centres[0] - tip[:3, 3]
    side = offsets[np.linalg.norm(offsets, axis=1) < radii + 0.001].sum(axis=0) @ tip[:3, :2]
    axis = int(np.abs(side).argmax())  # jaws close along the tool's X or Y
    level: Array = np.sign(side[axis]) * tip[:3, axis] * (1 - UP) * (abs(side[axis]) > 0.001)
    return level
