"""Where a person puts printed paper: a card in the jaws, or a sheet on the table. Never quite where they are asked."""

from dataclasses import dataclass
from random import Random

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_description.table import Placement
from c4_sim.boards.mjcf import numbers
from c4_sim.scene import Paper, Pose

GRIPPED = 0.012  # m of a card that are behind the tool's frame
SLIDE = 0.003  # m
TWIST = (0.07, 0.02, 0.02)  # rad about the tool's axes: a card turns easily between the pads, and hardly tilts
LET_GO = 0.005  # m by which the jaws open before a card falls out


@dataclass
class Card:
    paper: Paper
    in_tool: NDArray[np.float64]  # 4x4, from the paper's frame to the tool's
    tightest: float  # the least that the gripper's joint has been since the card was put in

    def mjcf(self) -> str:
        """For collisions."""
        pose, half = self.pose(np.eye(4)), np.divide((*self.paper.size, self.paper.thickness), 2)
        place = f'pos="{numbers(pose.position)}" quat="{numbers(pose.rotation)}" size="{numbers(half)}"'
        return f'<geom name="card" type="box" {place} mass="0" contype="1" group="3"/>'

    def stays(self, opening: float, slack: float) -> bool:
        self.tightest = min(self.tightest, opening)
        return opening <= self.tightest + slack

    def pose(self, tool: NDArray[np.float64]) -> Pose:
        matrix, rotation = tool @ self.in_tool, np.empty(4)
        mujoco.mju_mat2Quat(rotation, matrix[:3, :3].ravel())
        return Pose(tuple(matrix[:3, 3].tolist()), tuple(rotation.tolist()))


def in_jaws(paper: Paper, asked: NDArray[np.float64] | None, rng: Random) -> NDArray[np.float64]:
    """Unless asked otherwise, its bottom edge is in the jaws, and its front faces along the tool's X."""
    if asked is None:
        asked = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, paper.size[1] / 2 - GRIPPED], [0, 0, 0, 1]], float)
        asked[0, 3] = -paper.thickness / 2
    error = np.eye(4)
    error[:3, :3] = cv2.Rodrigues(np.array([rng.uniform(-most, most) for most in TWIST]))[0]
    error[1:3, 3] = rng.uniform(-SLIDE, SLIDE), rng.uniform(-SLIDE, SLIDE)
    return error @ asked


def on_table(paper: Paper, asked: Placement, rng: Random) -> Pose:
    position = asked.on_table((rng.uniform(-0.01, 0.01), rng.uniform(-0.01, 0.01), paper.thickness / 2))
    return Pose(position, Placement(yaw=asked.yaw + rng.uniform(-0.07, 0.07)).quaternion)
