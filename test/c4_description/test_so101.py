"""The SO-101's URDF, and whether the arm can work in its layout."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from c4_description.table import SO101, Dispenser, Funnel, Placement, Riser, UprightBoard
from c4_geometry.kinematics import transform
from c4_geometry.models import load_model
from c4_geometry.shapes import ball, box

ARM = load_model("so101")
START = tuple(dict(SO101.start)[name] for name in ARM.joint_names)
MISPLACED = [(0, 0, 0), *product((-0.015, 0.015), (-0.015, 0.015), (-math.radians(4), math.radians(4)))]
SMALL = UprightBoard(pitch=0.024, width=0.180, height=0.170, piece_diameter=0.022, piece_thickness=0.003)
LARGE = UprightBoard(pitch=0.038, width=0.320, height=0.310, piece_diameter=0.035, piece_thickness=0.011)


@pytest.mark.parametrize(
    ("pose", "millimetres"),
    [
        ((0, 0, 0, 0, 0), (391.4, 0, 226.5)),
        ((math.pi / 2, 0, 0, 0, 0), (38.8, -352.5, 226.5)),
        ((0, 0, 0, math.pi / 2, 0), (224.2, 0, 75.1)),
    ],
)
def test_the_gripper_is_where_the_makers_urdf_puts_it(pose, millimetres):
    assert math.dist(np.multiply(ARM.tool_pose(pose)[:3], 1000), millimetres) < 1


def test_it_moves_as_the_makers_urdf_does(shared_data):
    path = shared_data / "so101" / "so101_new_calib.urdf"
    if not path.exists():
        pytest.skip("the maker's URDF is not beside this checkout")
    makers = load_model(str(path))
    ranges = [(joint.low, joint.high) for joint in ARM.joints]
    assert (ARM.joint_names, ranges) == (makers.joint_names, [(joint.low, joint.high) for joint in makers.joints])
    for pose in np.random.default_rng(0).uniform(*np.transpose(ranges), (200, 5)):
        assert np.abs(ARM.body.tip(pose) - makers.body.tip(pose)).max() < 1e-4


def moved(at, error):
    return Placement(tuple(np.add(at.position, (*error[:2], 0))), at.yaw + error[2])


def reach(grip, centre, yaw, pitch, riser):
    """The joints that hold a piece there, with ten degrees to spare."""
    tool = grip.tool_pose(np.subtract(centre, (0, 0, riser.height)).tolist(), yaw, pitch)
    pose = ARM.solve(tool, (-math.atan2(centre[1], centre[0]), 0, 0, 0, START[4]))
    assert pose, centre
    assert min(min(q - joint.low, joint.high - q) for q, joint in zip(pose, ARM.joints, strict=True)) > math.radians(10)
    tip = ARM.body.tip(pose)
    assert math.dist(np.add((tip @ (*grip.centre, 1))[:3], (0, 0, riser.height)), centre) < 0.003
    assert abs(tip[2, 0]) < math.sin(math.radians(7))  # the piece's tilt
    return pose, riser.height


def clearance(body, at, low, high):
    pose, height = body
    place = transform(np.subtract(at.position, (0, 0, height)), (0, 0, at.yaw))
    return ARM.body.clearances(pose, [box(low, high).moved(place)], 0.02).item()


@pytest.mark.parametrize("board", [UprightBoard(), SMALL, LARGE], ids=["usual", "small", "large"])
def test_every_column_is_reached_clear_of_a_misplaced_board(board):
    funnel, riser, grip = Funnel(board), Riser(board), replace(SO101.upright.grip, width=board.piece_thickness)
    x, y = board.width / 2, funnel.mouth / 2 + funnel.wall
    columns = range(7) if board == UprightBoard() else (0, 6)
    for error, column, above in product(MISPLACED, columns, (0, 0.025)):
        at = moved(riser.board_at, error)
        centre = np.add(at.on_table(funnel.release(column)), (0, 0, above))
        body = reach(grip, centre, at.yaw, grip.pitch(column, board.columns), riser)
        assert clearance(body, at, (-x, -y, 0), (x, y, funnel.top)) > 0.006


def test_the_jaws_reach_the_dispensers_chip_clear_of_its_pocket_and_rack():
    layout = SO101.upright
    rack, grip, y = layout.dispenser, layout.grip, layout.dispenser.thickness / 2
    for error, above in product(MISPLACED, (0, 0.05)):
        at = moved(layout.dispenser_at, error)
        body = reach(grip, at.on_table((0, 0, above)), at.yaw, grip.dispenser_pitch, SO101.riser)
        assert clearance(body, at, (rack.front, -y, -1), (rack.rack_end, y, rack.rim)) > 0.005
        assert clearance(body, at, (rack.rack_start, -y, -1), (rack.rack_end, y, rack.top)) > 0.015


def test_every_cell_and_the_tray_of_tictactoe_are_reached():
    layout, grip = SO101.flat, SO101.flat.grip
    for error, above in product(MISPLACED, (0, 0.04)):
        at = moved(layout.board_at, error)
        places = [(at.on_table(layout.board.cell_centre(*divmod(cell, 3))), at.yaw) for cell in range(9)]
        for centre, yaw in [*places, (layout.dispenser_at.position, layout.dispenser_at.yaw)]:
            body = reach(grip, np.add(centre, (0, 0, above)), yaw, grip.first_pitch, SO101.riser)
            assert clearance(body, Placement((0, 0, 0)), (-1, -1, -1), (1, 1, layout.board.height)) > 0.002


@pytest.mark.parametrize("layout", [SO101.upright, SO101.flat], ids=["upright", "flat"])
def test_no_pose_touches_the_camera(layout):
    poses = np.random.default_rng(0).uniform(*ARM.ranges, (2000, 5))
    lens = ball(np.subtract(layout.camera.position, SO101.arm_at.position), 0.03)
    assert ARM.body.clearances(poses, [lens], 0.01).min() > 0


@pytest.mark.parametrize("board", [UprightBoard(), SMALL, LARGE], ids=["usual", "small", "large"])
def test_the_dispenser_holds_a_whole_games_chips(board):
    assert len(Dispenser(board).chips) >= board.rows * board.columns / 2
