"""A person's hands on a limp arm. They go by what they see, so the servos' wrong zeros do not mislead them."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from c4_language import Problem, Refused, say
from c4_sim.scene import Point
from c4_sim.world.room import Room, arm_of
from c4_sim.world.servo_world import ServoWorld

FOLDED = {"shoulder_lift": -1.66, "elbow_flex": 1.58, "wrist_flex": 1.2, "gripper": 0.0}
SIGHT = 0.1  # m; an angle is misjudged by as much as moves a point this far away by the error
ANGLE_WEIGHT = 0.01  # m/rad: the piece's place matters more than the fingers' slope


def guide(world: ServoWorld, place: str, error: float, rng: np.random.Generator) -> None:
    """The piece ends `error` metres from its place, in any direction."""
    if not world.servos.limp:
        raise Refused(Problem("torque_on", say("sim-torque-on")))
    arm = arm_of(world.workcell)
    if place == "rest":
        world.held = None
        world.put_arm([FOLDED.get(joint.name, joint.start) for joint in (*arm.joints, arm.gripper)])
        return
    grip = world.workcell.layout(world.game).grip
    assert grip is not None
    centre, yaw, pitch = _aim(world, place)
    direction = rng.normal(size=3)
    target = centre + error * direction / np.linalg.norm(direction)
    slope = Rotation.from_rotvec(rng.uniform(-1, 1, 3) * error / SIGHT)
    wanted = slope * Rotation.from_euler("xyz", grip.tool_pose(centre, yaw, pitch)[3:])
    room, jaw = Room(world.workcell, world.table), world.opening(grip.width)

    def off(joints: NDArray[np.float64]) -> NDArray[np.float64]:
        room.pose((*joints, jaw), world.hand.pose)
        turn = (Rotation.from_matrix(room.tool_axes) * wanted.inv()).as_rotvec()
        return np.concatenate((room.tip + room.tool_axes @ grip.centre - target, ANGLE_WEIGHT * turn))

    x, y, _ = world.workcell.arm_at.own(centre)
    limits = [joint.low for joint in arm.joints], [joint.high for joint in arm.joints]
    joints = least_squares(off, (-math.atan2(y, x), 0.0, 0.0, 0.5, arm.joints[-1].start), bounds=limits).x
    world.held, world.grip, slack = (world.game, world.robot_colour), grip.centre, world.servos.slack
    world.put_arm([*joints.tolist(), jaw], [*rng.uniform(-slack, slack, len(joints)).tolist(), 0.0])


def _aim(world: ServoWorld, place: str) -> tuple[Point, float, float]:
    """The piece's centre there, the yaw of what it is lined up with, and the fingers' pitch."""
    table, grip = world.table, world.workcell.layout(world.game).grip
    assert grip is not None
    if place == "dispenser":
        return table.supply.position, table.dispenser_at.yaw, grip.dispenser_pitch
    if table.support(0) is None:
        poses = {f"cell_{cell + 1}": (table.cell_pose(cell), cell) for cell in range(len(world.cells))}
    else:
        poses = {f"column_{cell + 1}": (table.release_pose(cell), cell) for cell in range(table.columns)}
    if place not in poses:
        raise Refused(Problem("unknown_place", say("sim-no-place", name=repr(place[:40]), known=", ".join(poses))))
    pose, cell = poses[place]
    return pose.position, table.board_at.yaw, grip.pitch(cell % table.columns, table.columns)
