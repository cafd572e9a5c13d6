"""Transfers of loose pieces, through the real driver and vision, with grasps by physics."""

import math

import pytest

from c4_arm.moves.goals import NO_ROOM, NONE_IN_REACH, Code, PlayMove, Step
from c4_graph.journal import Journal
from c4_rules.transfers import SUPPLY, TRAY, Place, Transfer, Where
from c4_sim.scene import Pose
from support.loose import loose_table


def cell(number):
    return Place(Where.CELL, *divmod(number, 3))


def move(*transfers):
    return PlayMove(7, 0, 0, "tictactoe", 0, 0, 0, 1, transfers)


@pytest.fixture
def table():
    with loose_table() as table:
        yield table
        assert table.world.collisions == []


def test_a_piece_that_slips_on_to_the_wrong_cell_is_fetched_back(table):
    table.world.inject("miss")
    outcome, sight = table.do(PlayMove(7, 0, 0, "tictactoe", 3, 2, 2, 1))
    assert (outcome.problem, outcome.released, sight.misses) == (None, True, 1)
    assert table.world.cells == (0,) * 8 + (1,)


@pytest.mark.parametrize("phase", ["stowing", "carrying"])
def test_a_capture_that_is_cut_short_is_finished_by_a_new_process(table, tmp_path, phase):
    table.world.set_board("tictactoe", (1, 0, 0, 0, 2, 0, 0, 0, 0), 1)
    capture = move(Transfer(2, cell(4), TRAY), Transfer(1, cell(0), cell(4)))
    path, world = tmp_path / "arm.json", table.world
    outcome, _ = table.do(capture, Journal(path), lambda state: state.phase == phase and world.room.tip[2] > 0.03)
    assert outcome.problem.code == Code.CANCELLED
    outcome, sight = table.do(capture, Journal(path))
    assert (outcome.problem, sight.misses, world.cells) == (None, 0, (0, 0, 0, 0, 1, 0, 0, 0, 0))
    assert table.do(capture, Journal(path))[1].transfers == 0


def test_a_piece_goes_to_a_spot_and_the_board_is_cleared(table):
    table.world.set_board("tictactoe", (0, 2, 0, 0, 0, 0, 0, 0, 1), 1)
    assert table.do(move(Transfer(1, SUPPLY, Place(Where.SPOT, x=0.03, y=-0.17))))[0].problem is None
    assert min(math.dist(place[:2], (0.03, -0.17)) for place in table.world.loose.places) < 0.005
    assert table.do(Step("clear", "tictactoe"))[0].problem is None
    assert not any(table.world.cells)


def test_with_no_piece_in_reach_it_asks_until_one_is_laid_there(table):
    table.world.take_away()
    outcome, sight = table.do(move(Transfer(1, SUPPLY, cell(0))))
    assert outcome.problem == NONE_IN_REACH and sight.is_stuck(1)
    table.world.lay_apart()
    sight.hear(table.look())
    assert not sight.is_stuck(1)


@pytest.mark.parametrize(
    "bad", [Transfer(3, SUPPLY, cell(0)), Transfer(1, SUPPLY, cell(9)), Transfer(1, Place(9), TRAY)]
)
def test_a_senseless_transfer_is_refused(table, bad):
    assert table.do(move(bad))[0].problem.code == Code.BAD_MOVE


def test_a_piece_on_its_edge_in_the_cell_is_a_persons_to_lay_flat(table):
    x, y, _ = table.world.table.cell_pose(4).position
    table.world.loose.put(0, Pose((x, y, 0.015), (math.sqrt(0.5), math.sqrt(0.5), 0, 0)))
    outcome, sight = table.do(move(Transfer(1, SUPPLY, cell(4))))
    assert (outcome.problem, sight.transfers) == (NO_ROOM, 0)


def test_a_piece_that_lands_on_its_edge_counts_as_a_miss(table):
    x, y, _ = table.world.table.cell_pose(4).position
    edge = [Pose((x, y, 0.015), (math.sqrt(0.5), math.sqrt(0.5), 0, 0))]

    def tip_it_over(arm):
        if edge and arm.sight.transfers and table.world.room.tip[2] > 0.05:
            loose = table.world.loose
            loose.put(min(loose.present, key=lambda one: math.dist(loose.places[one, :2], (x, y))), edge.pop())

    outcome, sight = table.do(move(Transfer(1, SUPPLY, cell(4))), watch=tip_it_over)
    assert (outcome.problem, sight.transfers, sight.misses) == (NO_ROOM, 1, 1)
