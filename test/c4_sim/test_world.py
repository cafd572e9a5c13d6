"""The world without ROS: the arm, the dispenser, falling chips and the hand."""

import json
import math
import random

import pytest

from c4_description.table import EPSON_C3
from c4_language import Refused
from c4_rules import Colour, Kind
from c4_sim.world.controller import Waypoint
from c4_sim.world.journal import recall, remember
from c4_sim.world.room import Room
from support.sim import PICK, WAITING, DrivenWorld, cells, pointing_down


def test_the_arm_has_the_c3s_lengths_and_axes():
    table = DrivenWorld().table
    room = Room(EPSON_C3, table)
    for degrees, tip in [
        ((0, 0, 0, 0, 0, 0), (0, 0.525, 0.570)),
        ((90, 0, 0, 0, 0, 0), (-0.525, 0, 0.570)),
        ((0, -90, 90, 0, 0, 0), (0, 0.775, 0.320)),
        ((0, 0, 0, 90, 90, 0), (-0.175, 0.350, 0.570)),
    ]:
        room.pose((*map(math.radians, degrees), 0), table.hand_rest)
        assert room.tip == pytest.approx(tip, abs=1e-9)


def test_the_arm_drops_a_chip_in_every_column():
    world = DrivenWorld()
    for column in range(7):
        world.drop(column)
        assert world.cells == cells("1" * (column + 1) + "0" * (6 - column))
    assert (world.dispenser_chips, world.collisions) == (14, [])


@pytest.mark.parametrize("error", [-0.006, 0.006, 0.02])
def test_a_chip_released_beside_the_slot_misses(error):
    world = DrivenWorld()
    world.drop(3, error)
    assert (world.cells, world.pieces.missed) == (cells(), 1)


def test_a_chip_dropped_on_a_full_column_is_tidied_away():
    full = cells(*["1000000"] * 6)
    world = DrivenWorld(board=full)
    world.drop(0)
    assert (world.cells, world.pieces.missed) == (full, 1)


def test_the_fingers_stall_on_a_chip_and_close_on_nothing():
    world = DrivenWorld()
    world.reload(1)
    world.fetch()
    assert (world.joints[6], world.dispenser_chips) == (0.0065, 0)
    world.set_gap(0.02)
    world.settle()
    world.fetch()
    assert world.joints[6] == 0


def test_a_chip_can_be_put_back():
    world = DrivenWorld()
    world.fetch()
    world.go((*PICK[:2], 0.270), PICK)
    world.set_gap(0.02)
    world.settle()
    assert (world.held, world.dispenser_chips, world.pieces.missed) == (None, 21, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_hand_fills_the_board_in_any_order(seed):
    world, expected = DrivenWorld(), [0] * 42
    for turn, column in enumerate(random.Random(seed).sample(list(range(7)) * 6, 42)):
        world.move_hand(Kind.DROP, 0, column, 1 + turn % 2)
        world.settle()
        expected[max(cell for cell in range(column, 42, 7) if not expected[cell])] = 1 + turn % 2
        assert world.cells == tuple(expected)
    assert not world.hand_busy


def test_a_pressed_key_pops_one_chip_and_the_column_falls():
    world = DrivenWorld(board=cells("0200000", "0100000", "0100000", "0200000", "0200000", "2100000"))
    world.go((0.07, 0.385, 0.26), (0.07, 0.385, 0.15), (0.07, 0.385, 0.045))
    world.arm.follow(world.arm.names, [Waypoint(0.1, pointing_down(0.07, 0.385, 0.02))])
    heights, boards = set(), set()
    while world.moving:
        world.advance(0.01)
        heights.add(round(max(piece.pose.position[2] for piece in world.pieces.all()), 3))
        boards.add(world.cells)
    world.wait(1)
    assert world.cells == cells("0200000", "0100000", "0100000", "0200000", "2200000")
    assert len(heights) > 4, "the top chip was seen on its way down"
    assert len(boards) == 2, "the truth never shows half a column"
    assert (world.pieces.missed, world.collisions) == (0, [])


def test_the_hand_pops_a_full_column_until_it_is_empty():
    column = ["0000002", "0000001", "0000001", "0000002", "0000001", "0000002"]
    world = DrivenWorld("popout", cells(*column))
    while column:
        world.move_hand(Kind.POP, 5, 6, Colour.YELLOW)
        world.settle()
        column.pop()
        assert world.cells == cells(*column)


def test_the_hand_places_a_piece_in_every_flat_cell():
    world = DrivenWorld("tictactoe")
    for cell in range(9):
        world.move_hand(Kind.PLACE, *divmod(cell, 3), 1 + cell % 2)
        world.settle()
        assert world.cells == (1, 2, 1, 2, 1, 2, 1, 2, 1)[: cell + 1] + (0,) * (8 - cell)


@pytest.mark.parametrize(
    ("place", "thing"), [((0, 0.46, 0.22), "board"), ((0.25, 0.35, -0.01), "table"), ((0.24, 0.5, 0.3), None)]
)
def test_a_collision_is_reported_once(place, thing):
    world = DrivenWorld()
    world.go((*place[:2], 0.27), place)
    world.wait(0.5)
    assert world.collisions == ([f"finger hit {thing}"] if thing else [])


def test_a_hand_that_meets_the_arm_is_a_collision():
    world = DrivenWorld()
    world.go((0, 0.45, 0.26))
    world.move_hand(Kind.DROP, 0, 3, Colour.YELLOW)
    world.settle()
    assert world.collisions
    assert all(collision.endswith("hit hand") for collision in world.collisions)


def test_switching_games_keeps_the_held_piece_and_blames_nobody():
    world = DrivenWorld()
    world.fetch()
    world.set_board("tictactoe", (), Colour.YELLOW)
    assert (world.held, world.joints[6], world.cells) == (("connect4", Colour.RED), 0.0065, (0,) * 9)
    assert (world.scene().pieces[0].colour, world.scene().pieces[0].game) == (Colour.RED, "connect4")
    world.go((0, 0.43, 0.1))
    world.set_board("connect4", (), Colour.RED)  # the board appears around the wrist
    world.go((0, 0.35, 0.1), WAITING)
    assert world.collisions == []


@pytest.mark.parametrize(
    ("ask", "code"),
    [
        (lambda world: world.set_board("chess", (), Colour.RED), "unknown_game"),
        (lambda world: world.set_board("connect4", (1, 2), Colour.RED), "bad_board"),
        (lambda world: world.set_board("tictactoe", (3,) * 9, Colour.RED), "bad_board"),
        (lambda world: world.set_board("connect4", cells("1000000", "0000000"), Colour.RED), "bad_board"),
        (lambda world: world.set_board("connect4", (), 3), "bad_colour"),
        (lambda world: world.move_hand(Kind.DROP, 0, 7, Colour.RED), "bad_move"),
        (lambda world: world.move_hand(Kind.DROP, 0, 0, Colour.RED), "bad_move"),
        (lambda world: world.move_hand(Kind.POP, 5, 1, Colour.RED), "bad_move"),
        (lambda world: world.move_hand(Kind.PLACE, 1, 1, Colour.RED), "bad_move"),
        (lambda world: world.move_hand(Kind.DROP, 0, 1, 0), "bad_colour"),
        (lambda world: world.inject("gremlins"), "unknown_fault"),
        (lambda world: world.inject("hand", 0, math.nan), "bad_duration"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(ask, code):
    world = DrivenWorld(board=cells(*["1000000"] * 6))
    before = remember(world)
    with pytest.raises(Refused) as refusal:
        ask(world)
    world.settle()
    assert (refusal.value.problem.code, remember(world)) == (code, before)


def test_a_busy_hand_refuses_a_second_move():
    world = DrivenWorld()
    world.move_hand(Kind.DROP, 0, 0, Colour.YELLOW)
    with pytest.raises(Refused, match="busy"):
        world.move_hand(Kind.DROP, 0, 1, Colour.YELLOW)


def test_a_world_recalled_at_any_moment_of_a_drop_ends_the_same():
    world = DrivenWorld(board=cells("0020000"))
    world.carry(2)
    while world.moving:
        again = recall(json.loads(json.dumps(remember(world))), 0)
        assert (again.joints, again.held) == (world.joints, world.held)
        again.advance(1.0)
        expected = cells("0020000") if again.held else cells("0010000", "0020000")
        assert (again.cells, again.dispenser_chips) == (expected, 20)
        world.advance(0.04)


def test_trajectories_are_cubic_with_velocities_and_linear_without():
    for velocities, quarter in [((0.0,) * 6, 0.15625), ((), 0.25)]:
        arm = DrivenWorld().arm
        arm.follow(arm.names[::-1], [Waypoint(1.0, (0, 0, 0, 0, 0, 1.0), velocities)])
        arm.advance(0.25)
        assert arm.positions[0] == pytest.approx(quarter)


def test_joints_keep_to_their_speed_and_range():
    arm = DrivenWorld().arm
    arm.follow(arm.names, [Waypoint(0.0, (9.0, 0, 0, 0, 0, 0))])
    arm.advance(0.1)
    assert math.degrees(arm.positions[0]) == pytest.approx(45)
    arm.advance(1.0)
    assert math.degrees(arm.positions[0]) == pytest.approx(170)
    arm.follow(arm.names, [Waypoint(1.0, (0.0,) * 6)])
    arm.advance(0.5)
    assert math.degrees(arm.positions[0]) == pytest.approx(85)


@pytest.mark.parametrize(
    ("names", "path"),
    [
        (6, []),
        (6, [Waypoint(1, (1e308,) * 6, (-1e308,) * 6)]),
        (1, [Waypoint(1, (0.0,))]),
        (6, [Waypoint(1, (0.0,) * 5)]),
        (6, [Waypoint(1, (math.nan,) * 6)]),
        (6, [Waypoint(1, (0.0,) * 6), Waypoint(1, (0.0,) * 6)]),
    ],
)
def test_a_faulty_trajectory_is_refused(names, path):
    arm = DrivenWorld().arm
    with pytest.raises(Refused):
        arm.take(arm.names[:names], path)
    assert not arm.moving
