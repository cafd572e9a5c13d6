"""Another arm on another table: five joints and a hinged jaw, on a riser, with everything moved and turned."""

import math
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from c4_description import urdf_path
from c4_description.table import EPSON_C3, Placement
from c4_rules import Colour, Kind
from c4_sim.rendering.painter import Painter
from c4_sim.world import arm
from c4_sim.world.controller import Waypoint
from c4_sim.world.journal import recall, remember
from support.sim import DrivenWorld, cells, pointing_down

MOVED = Placement((0.1, -0.05, 0.0), 1.0)
RISER, JAW = 0.03, 0.11


def moved(layout):
    def place(at):
        return Placement(MOVED.on_table(at.position), MOVED.yaw)

    lens = layout.camera
    camera = replace(
        lens, position=MOVED.on_table(lens.position), target=MOVED.on_table(lens.target), up=MOVED.direction(lens.up)
    )
    return replace(layout, board_at=place(layout.board_at), dispenser_at=place(layout.dispenser_at), camera=camera)


OTHER = replace(
    EPSON_C3,
    arm="five",
    arm_at=Placement(MOVED.on_table((0, 0, RISER)), MOVED.yaw),
    start=(*EPSON_C3.start[:-1], ("finger", 0.2)),
    upright=moved(EPSON_C3.upright),
    flat=moved(EPSON_C3.flat),
)


class OtherWorld(DrivenWorld):
    def __init__(self, game="connect4", board=()):
        super().__init__(game, board, workcell=OTHER)

    def go(self, *places):
        for x, y, z in places:
            angles = pointing_down(x, y, z - RISER)
            self.arm.follow(self.arm.names, [Waypoint(0.3, angles[:3] + angles[4:])])
            self.settle()

    def set_gap(self, gap):
        super().set_gap(gap / JAW)


@pytest.fixture(autouse=True)
def five_joints(tmp_path, monkeypatch):
    robot = ElementTree.parse(urdf_path("epson_c3"))
    for name, kind in {"joint_4": "fixed", "finger": "revolute"}.items():
        robot.find(f"joint[@name='{name}']").set("type", kind)
    robot.find("joint[@name='finger']/axis").set("xyz", "0 1 0")
    robot.find("joint[@name='finger']/limit").attrib.update(upper="1", velocity="5")
    for mimic in robot.iter("mimic"):
        mimic.set("multiplier", str(JAW / 2))
    robot.write(tmp_path / "five.urdf")
    monkeypatch.setattr(arm, "urdf_path", lambda name: tmp_path / "five.urdf" if name == "five" else urdf_path(name))


def test_the_jaw_stalls_on_a_chip_and_a_restart_keeps_it():
    world = OtherWorld()
    world.fetch()
    assert world.arm.names == ["joint_1", "joint_2", "joint_3", "joint_5", "joint_6"]
    assert 2 * JAW * math.sin(world.joints[-1] / 2) == pytest.approx(0.0065)
    again = recall(remember(world), 0, OTHER)
    assert (again.joints, again.held) == (world.joints, ("connect4", Colour.RED))
    with pytest.raises(ValueError, match="size 6"):
        recall(remember(world), 0)


def test_the_arm_drops_pops_and_collides():
    world = OtherWorld(board=cells("0200000"))
    world.drop(1)
    assert world.cells == cells("0100000", "0200000")
    world.go((0.07, 0.385, 0.26), (0.07, 0.385, 0.15), (0.07, 0.385, 0.045), (0.07, 0.385, 0.02))
    assert (world.cells, world.collisions) == (cells("0100000"), [])
    world.go((0.07, 0.385, 0.15), (0, 0.385, 0.27), (0, 0.46, 0.27), (0, 0.46, 0.22))
    assert world.collisions == ["finger hit board"]


@pytest.mark.parametrize(("game", "kind", "cell"), [("connect4", Kind.DROP, 37), ("tictactoe", Kind.PLACE, 2)])
def test_a_move_looks_the_same_to_a_camera_that_moved_with_the_board(game, kind, cell):
    masks = []
    for world in (DrivenWorld(game), OtherWorld(game)):
        world.move_hand(kind, 0, 2, Colour.RED)
        world.settle()
        assert world.cells.index(Colour.RED) == cell
        painter = Painter()
        picture = painter.camera(world.scene()).astype(int)
        painter.close()
        masks.append(picture[..., 2] > 3 * picture[..., 1])
    assert (masks[0] != masks[1]).sum() < 0.03 * masks[0].sum()
