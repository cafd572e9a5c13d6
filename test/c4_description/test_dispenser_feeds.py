"""Rolls chips down the dispenser's track, in a flat MuJoCo model with no lids to rub on."""

from itertools import pairwise

import mujoco
import numpy as np

from c4_description.table import Dispenser

JOINTS = '<joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 0 1"/><joint axis="0 1 0"/>'


def test_each_chip_rolls_into_the_pocket_when_the_one_before_is_taken():
    rack = Dispenser()
    radius, lift = rack.board.piece_diameter / 2, rack.play / 2
    track = np.array([(-0.02, -0.02 * np.tan(rack.slope)), *rack.track]) + lift
    along = np.gradient(track, axis=0)
    up = along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True) * (radius + lift + 0.001)
    floor, roof, stop = track - up, (track + up)[1:], [(-radius - 0.001, -radius), (-radius - 0.001, 0)]
    roof[0] += np.array((1, np.tan(rack.slope))) * rack.rack_start
    walls = [
        f'<geom type="capsule" size=".001" fromto="{x0} 0 {z0} {x1} 0 {z1}"/>'
        for line in (floor, roof, stop)
        for (x0, z0), (x1, z1) in pairwise(line)
    ]
    chips = [
        f'<body pos="{x + lift} 0 {z + lift}">{JOINTS}<geom size="{radius}" mass=".003"/></body>'
        for x, _, z in rack.chips[:21]
    ]
    model = mujoco.MjModel.from_xml_string(
        '<mujoco><option cone="elliptic"/><default><geom solref=".004 1" friction=".5"/></default>'
        f"<worldbody>{''.join(walls + chips)}</worldbody></mujoco>"
    )
    data = mujoco.MjData(model)
    for chip in range(21):
        mujoco.mj_step(model, data, 750)
        assert np.linalg.norm(data.xpos[chip + 1]) < 0.002, chip
        data.qpos[3 * chip] -= 1 + chip  # taken away
