"""Each arm plays a whole game against its emulator. The board is built from where chips were truly let go."""

import math
from contextlib import ExitStack

import pytest

from c4_arm.moves.goals import Code, PlayMove
from c4_arm.moves.runner import GoalRunner
from c4_graph.journal import Journal
from c4_rules import Colour, Kind, rules_for
from support.plants import make_plant

GAMES = [  # the robot starts
    *((name, "connect4", "1122335566774") for name in ("epson", "grbl", "owi")),
    *((name, "tictactoe", "513746289") for name in ("epson", "owi")),
    ("grbl", "popout", "17a71716161"),
    ("epson-early", "connect4", "1122334"),
    ("ros2_control", "connect4", "1122334"),  # short, because this emulator keeps real time
    ("ros2_control", "tictactoe", "14253"),
]


@pytest.fixture
def start(request):
    with ExitStack() as stack:

        def start(name, game):
            plant = make_plant(name, stack, request, "tictactoe" if game == "tictactoe" else "connect4")
            runner = GoalRunner(plant.rig, Journal(None))
            runner.start()
            stack.callback(runner.close)
            assert runner.reset() is None
            return plant, runner

        yield start


def station_at(plant, layout, names, place):
    index = min(range(len(names)), key=lambda index: math.dist(layout.stations[names[index]].at, place))
    wanted = layout.stations[names[index]].at
    assert all(abs(a - b) <= 1.5 * j.tolerance for j, a, b in zip(plant.rig.joints, place, wanted, strict=True))
    return index


@pytest.mark.parametrize(("name", "game", "moves"), GAMES)
def test_a_whole_game(start, name, game, moves):
    plant, runner = start(name, game)
    rules, layout = rules_for(game), plant.rig.layout_for(game)
    position, chips = rules.start(), 0
    for ply, letter in enumerate(moves):
        move = rules.parse_move(position, letter)
        if position.to_move is Colour.RED:
            began = plant.now()
            outcome = runner.do(PlayMove(1, ply, 0, game, move.kind, move.row, move.column))
            assert (outcome.problem, outcome.released, runner.state.clear) == (None, True, True)
            assert name == "ros2_control" or plant.now() - began < 20, "in the emulator's own time"
            if move.kind is Kind.POP:
                (place,) = plant.emulated.places("popper pressed")
                letter = "abcdefg"[station_at(plant, layout, layout.board.pops, place)]
            else:
                chips += 1
                letter = str(station_at(plant, layout, layout.board.targets, plant.releases[-1]) + 1)
            assert len(plant.releases) == chips
            assert rules.parse_move(position, letter) == move
        position = rules.play(position, move)
    assert rules.outcome(position)


@pytest.mark.parametrize("name", ["epson", "grbl", "owi"])
def test_a_move_cut_short_by_an_alarm_is_finished_after_a_reset_with_one_chip(start, name):
    plant, runner = start(name, "connect4")
    device, goal = plant.emulated.arm.device, PlayMove(1, 0, 0, "connect4", Kind.DROP, 5, 0)
    advance, alarms = device.advance, ["one"]

    def advance_to_an_alarm(seconds):
        advance(seconds)
        if alarms and runner.state.phase == "carrying" and not plant.rig.near(device.position, plant.rig.home):
            alarms.pop()
            device.alarm()

    device.advance = advance_to_an_alarm
    assert runner.do(goal).problem.code == (Code.NOT_STOPPED if name == "owi" else Code.DRIVER_FAULT)
    assert plant.releases == []
    assert runner.reset() is None
    assert runner.do(goal).problem is None
    layout = plant.rig.layout_for("connect4")
    assert [station_at(plant, layout, layout.board.targets, place) for place in plant.releases] == [0]
