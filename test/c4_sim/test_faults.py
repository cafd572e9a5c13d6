"""Each fault that can be injected, and how it is put right."""

import json

import pytest

from c4_sim.world.cheating import KnownGame
from c4_sim.world.journal import recall, remember
from support.sim import DrivenWorld, cells

BOARD = cells("0010000", "0221000")
FLAT = (1, 0, 0, 0, 2, 0, 0, 0, 0)
CHANGES = {  # in the count of the robot's chips, of the person's, and the cells that differ
    "played_twice": (0, 2, 2),
    "wrong_colour": (1, 0, 1),
    "out_of_turn": (0, 1, 1),
    "chip_moved": (0, 0, 2),
    "chip_removed": (-1, 0, 1),
}


def test_chips_miss_as_often_as_asked():
    world = DrivenWorld()
    world.inject("miss", 7)
    for column in range(7):
        world.drop(column)
    assert (world.cells, world.pieces.missed, world.faults.active) == (cells(), 7, [])
    world.drop(0)
    assert (world.cells, world.collisions) == (cells("1000000"), [])


def test_an_empty_gripper_leaves_the_chip_in_the_dispenser():
    world = DrivenWorld()
    world.inject("empty_gripper")
    world.fetch()
    assert (world.joints[6], world.dispenser_chips) == (0, 21)


def test_an_empty_gripper_on_the_persons_turn_lasts_until_the_robots():
    world = DrivenWorld()
    world.fetch()
    world.play = KnownGame(cells(), persons_turn=True, robots_turn=False)
    world.inject("empty_gripper")
    assert (world.held, world.joints[6]) == (None, 0)
    world.set_gap(0.02)
    world.fetch()
    assert (world.held, world.faults.active) == (None, ["empty_gripper"])
    world.play = KnownGame(cells(), persons_turn=False, robots_turn=True)
    world.set_gap(0.02)
    world.fetch()
    assert (world.held, world.faults.active) == (None, [])


def test_a_hand_waits_for_the_robots_turn():
    world = DrivenWorld()
    world.play = KnownGame(cells(), persons_turn=True, robots_turn=False)
    world.inject("hand")
    world.wait(10)
    assert not world.hand_busy
    world.play = KnownGame(cells(), persons_turn=False, robots_turn=True)
    world.wait(0.8)
    assert world.hand.pose == world.table.hand_in_the_way


def test_the_wrong_column_is_the_nearest_with_room():
    world = DrivenWorld(board=cells(*["0200000"] * 6))
    world.inject("wrong_column")
    world.drop(0)
    assert world.cells == cells(*["0200000"] * 5, "0210000")


def test_a_late_chip_lands_before_it_is_seen():
    world = DrivenWorld()
    world.inject("late_chip", 0, 2.0)
    world.drop(0)
    assert world.cells == cells("1000000")
    assert sum(piece.unseen for piece in world.scene().pieces) == 1
    world.wait(2)
    assert not any(piece.unseen for piece in world.scene().pieces)


def test_an_emptied_dispenser_waits_for_a_reload():
    world = DrivenWorld()
    world.inject("dispenser_empty")
    world.wait(60)
    world.fetch()
    assert (world.held, world.dispenser_chips) == (None, 0)
    world.reload(5)
    assert (world.dispenser_chips, world.faults.active) == (5, [])


@pytest.mark.parametrize("game", ["connect4", "tictactoe"])
def test_a_hand_comes_and_goes(game):
    world = DrivenWorld(game)
    world.inject("hand", 0, 1.0)
    world.wait(0.8)
    assert world.hand.pose == world.table.hand_in_the_way
    world.wait(0.8)
    assert (world.hand_busy, world.collisions) == (False, [])


@pytest.mark.parametrize("fault", CHANGES)
@pytest.mark.parametrize(("game", "board"), [("connect4", BOARD), ("tictactoe", FLAT)])
@pytest.mark.parametrize("remedy", ["time", "none", "restart"])
def test_a_misdeed_is_committed_and_put_right(fault, game, board, remedy):
    world = DrivenWorld(game, board)
    world.inject(fault, 0, 1.0)
    world.wait(0.8)
    world.table.check(world.cells)
    differ = sum(now != was for now, was in zip(world.cells, board, strict=True))
    assert (*(world.cells.count(colour) - board.count(colour) for colour in (1, 2)), differ) == CHANGES[fault]
    if remedy == "none":
        world.inject("none")
    if remedy == "restart":
        world = recall(json.loads(json.dumps(remember(world))), 0)
    world.advance(0.5 if remedy == "time" else 0.01)
    assert (world.cells, world.faults.active) == (board, [])


@pytest.mark.parametrize("fault", CHANGES)
def test_a_misdeed_waits_for_the_turn_on_which_it_is_one(fault):
    world, persons = DrivenWorld(board=BOARD), fault != "out_of_turn"
    world.play = KnownGame(BOARD, persons_turn=not persons, robots_turn=persons)
    world.inject(fault)
    world.wait(10)
    assert world.cells == BOARD
    world.play = KnownGame(BOARD, persons_turn=persons, robots_turn=not persons)
    world.wait(0.1)
    assert world.cells != BOARD


def test_a_chip_that_the_game_took_for_a_move_is_left_in():
    world = DrivenWorld(board=BOARD)
    world.inject("out_of_turn")
    world.wait(1)
    world.play = KnownGame(world.cells, persons_turn=False, robots_turn=True)
    world.wait(5)
    assert world.cells == world.play.cells != BOARD


def test_the_robots_chip_comes_down_when_the_one_under_it_is_taken_back():
    world = DrivenWorld()
    world.inject("out_of_turn", 0, 60)
    world.wait(0.1)
    bottom = world.cells.index(2)
    world.drop(bottom % 7)
    world.inject("none")
    world.wait(0.1)
    assert world.cells == tuple(int(cell == bottom) for cell in range(42))
