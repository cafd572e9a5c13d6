"""Routes and safety checks on the simulator's rig, which has a model."""

import math

import numpy as np
import pytest

from c4_arm.motion import routes
from c4_arm.rig import rig_file, schema
from c4_arm.rig.safety import UnsafePath, check_path, is_clear
from c4_geometry.shapes import ball, cylinder
from c4_setup.poses.between import spread
from support.small_rig import CONFIG, taught_rig

RIG = rig_file.load_rig(CONFIG / "sim.yaml")
UPRIGHT, FLAT = RIG.layouts["connect4"], RIG.layouts["tictactoe"]


def down(x, y, z):
    return RIG.model.solve((x, y, z, math.pi, 0, math.pi / 2), RIG.home)


def route(position, layout, station):
    return routes.plan(RIG, position, routes.branch(RIG, layout, layout.stations[station].way_in))


@pytest.mark.parametrize(
    ("end", "obstacle"), [((0, 0.45, 0.2), "board"), ((0.25, 0.3, -0.01), "table"), ((0.2, 0.49, 0.3), "person")]
)
def test_a_path_into_an_obstacle_is_refused(end, obstacle):
    with pytest.raises(UnsafePath, match=f"keep_out.{obstacle}"):
        check_path(RIG, UPRIGHT, [RIG.home, down(*end)])


def test_a_path_through_the_board_is_refused_though_its_ends_are_free():
    ends = down(0.25, 0.4, 0.15), down(-0.25, 0.4, 0.15)
    for end in ends:
        check_path(RIG, UPRIGHT, [end, end])
    with pytest.raises(UnsafePath, match="board"):
        check_path(RIG, UPRIGHT, ends)


def test_what_the_camera_found_is_an_obstacle_to_the_arm_and_to_what_it_holds():
    path = [down(0.2, 0.25, 0.1), down(0.3, 0.2, 0.1)]
    low, tall = ([cylinder((0.25, 0.23, 0), 0.02, height)] for height in (0.08, 0.11))
    check_path(RIG, UPRIGHT, path, low)
    for found, held in ((tall, None), (low, ball((0, 0, 0.01), 0.02))):
        with pytest.raises(UnsafePath, match="camera has found"):
            check_path(RIG, UPRIGHT, path, found, held=held)


def test_the_arm_may_lean_on_itself_at_rest_but_not_pass_through_itself():
    rig = rig_file.load_rig(CONFIG / "so101.yaml")
    folding = [(1.57, -1.66, 1.58, flex, 1.62) for flex in np.arange(0.5, 1.65, 0.01)]
    leaning = next(pose for pose in folding if rig.model.body.overlap(pose)[0] > 0.004)
    check_path(rig, None, [folding[0], leaning, folding[0]])
    inside, beside = (0, 1.07, 1.55, 1.0, 0), (0, 0, 0, 0, 0)
    with pytest.raises(UnsafePath, match="_link would hit its"):
        check_path(rig, None, [beside, inside])
    tip = rig.model.body.tip(inside)
    assert rig.model.point(tip[:3, 3], tip[:3, 2], inside) is None


def test_a_rig_whose_elbow_would_enter_a_box_opens_but_does_not_move():
    x, y, z = RIG.model.body.frames(RIG.home)[0, 3, :3, 3].tolist()
    lamp = {"connect4.keep_out.other.min": [x, y, z], "connect4.keep_out.other.max": [x + 0.01, y + 0.01, 2.0]}
    rig = schema.parse(rig_file.load(CONFIG / "sim.yaml")["arm"] | lamp)
    with pytest.raises(UnsafePath, match=r"on the way to connect4\.wait, .*keep_out\.other"):
        routes.plan(rig, rig.home, routes.branch(rig, rig.layouts["connect4"]))


@pytest.mark.parametrize("value", [3.1, math.nan])
def test_joint_limits_hold_without_a_model(value):
    with pytest.raises(UnsafePath, match="out would be at"):
        check_path(taught_rig(), None, [(0, 0, 0), (0, value, 0)])


def test_the_whole_arm_must_be_outside_the_neutral_area():
    assert is_clear(RIG, UPRIGHT, UPRIGHT.wait) and is_clear(RIG, FLAT, FLAT.wait)
    assert not is_clear(RIG, UPRIGHT, down(0, 0.35, 0.27))  # the finger tips are outside, the wrist is not
    assert not any(is_clear(RIG, FLAT, FLAT.stations[name].over) for name in FLAT.board.targets)


def test_without_a_model_the_neutral_area_is_a_box_of_joint_positions():
    rig = taught_rig()
    assert [is_clear(rig, rig.layouts["connect4"], (0, out, 0)) for out in (0.2, 0.4)] == [True, False]


def test_a_stopped_arm_backs_out_the_way_it_came():
    pop = UPRIGHT.stations["pop_2"]
    position = tuple(np.add(pop.over, pop.at) / 2 + 0.004)
    assert route(position, UPRIGHT, "column_5") == routes.Route(
        (pop.over, pop.via, UPRIGHT.wait, UPRIGHT.stations["column_5"].at)
    )
    assert route(position, UPRIGHT, "pop_2").waypoints[-1] == pop.at


def test_a_stopped_arm_carries_on_without_going_back():
    column = UPRIGHT.stations["column_1"].at
    assert route(tuple(np.add(UPRIGHT.wait, column) / 2), UPRIGHT, "column_1").waypoints == (column,)


def test_the_way_between_two_boards_is_through_home():
    assert route(FLAT.wait, UPRIGHT, "column_1").waypoints[:2] == (RIG.home, UPRIGHT.wait)


def test_an_arm_left_inside_an_obstacle_does_not_move():
    with pytest.raises(UnsafePath, match="away from its taught poses"):
        route(down(0.02, 0.45, 0.15), UPRIGHT, "column_1")


def test_spread_puts_columns_on_a_straight_line():
    columns = [UPRIGHT.stations[name].at for name in UPRIGHT.board.targets]
    assert np.array(spread(RIG, columns[0], columns[-1], 7)) == pytest.approx(np.array(columns), abs=1e-4)
