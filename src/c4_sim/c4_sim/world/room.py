"""The room with one game's equipment in it: where the gripper is for given joints, and what the arm touches."""

from functools import cache
from importlib.resources import files
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_sim.table import Table
from c4_sim.values import Point, Pose

GRAZE = 0.0005  # m of overlap that is not yet a collision
NOWHERE = Pose((0.0, -3.0, 3.0))


@cache
def model_of(table: Table) -> Any:
    held = (
        f'<worldbody><body name="held" mocap="true"><geom name="held piece" type="cylinder" contype="1" group="3" '
        f'size="{table.piece_radius} {table.piece_height / 2}"/></body></worldbody>'
    )
    room = files("c4_sim.world").joinpath("room.xml").read_text()
    return mujoco.MjModel.from_xml_string(room.replace("</mujoco>", f"{table.scenery()}{held}</mujoco>"))


class Room:
    """Joints are the arm's six angles and the gap between the fingers."""

    def __init__(self, table: Table) -> None:
        self.model = model_of(table)
        self.data = mujoco.MjData(self.model)
        self._tip = self.data.site("tip")
        self._hand, self._held = (self.model.body(name).mocapid[0] for name in ("hand", "held"))

    def pose(self, joints: Point, hand: Pose) -> None:
        self.data.qpos[:6] = joints[:6]
        self.data.qpos[6:] = joints[6] / 2
        self._place(self._hand, hand)
        mujoco.mj_kinematics(self.model, self.data)

    @property
    def tip(self) -> Point:
        return tuple(self._tip.xpos.tolist())

    @property
    def finger_axis(self) -> NDArray[np.float64]:
        return np.array(self._tip.xmat[2::3])

    def contacts(self, held: Pose | None) -> dict[str, str]:
        """Each thing that the arm is in contact with, and a part of the arm that touches it."""
        self._place(self._held, held or NOWHERE)
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_collision(self.model, self.data)
        found = {}
        for pair, distance in zip(self.data.contact.geom, self.data.contact.dist, strict=True):
            if distance < -GRAZE:
                thing, part = sorted(pair, key=lambda geom: self.model.geom_contype[geom])
                found[self._name(thing)] = self._name(part)
        return found

    def _name(self, geom: int) -> str:
        return str(self.model.geom(geom).name).partition("/")[0]

    def _place(self, body: int, pose: Pose) -> None:
        self.data.mocap_pos[body] = pose.position
        self.data.mocap_quat[body] = pose.rotation
