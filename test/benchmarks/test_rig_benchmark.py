"""`c4 bench rig`: one small rig from the box to a game's end, and the scoring of its targets."""

from dataclasses import replace

import pytest

from benchmarks import SUBCOMMANDS
from benchmarks.rig.score import Score, Turn, report
from c4_bringup.cli import dispatch
from c4_sim.rendering import opengl

GOOD, BAD = Turn(True, 5.0), Turn(False, 14.0)
PASSING = Score(0, 60.0, turns=[BAD] * 4 + [GOOD] * 100 + [BAD], games_alone=2)


@pytest.mark.parametrize(
    ("changes", "row"),
    [
        ({"setup_time": None}, "Rigs set up"),
        ({"turns": [BAD] * 6 + [GOOD] * 99}, "Landed first time"),
        ({"turns": [GOOD] * 108 + [BAD] * 2}, "The same after"),
        ({"turns": [GOOD] * 5}, "The same after"),
        ({"turns": [GOOD] * 20 + [Turn(True, 8.0)]}, "A turn that lands"),
        ({"games_alone": 1}, "Games that needed"),
        ({"collisions": ["jaw hit funnel"]}, "Collisions"),
    ],
)
def test_each_target_can_be_missed(changes, row):
    assert report([PASSING], 2)[1]
    text, met = report([replace(PASSING, **changes)], 2)
    assert not met
    assert [line.startswith(row) for line in text.splitlines() if "MISSED" in line] == [True]


def test_a_flawed_rig_with_loose_gears_is_set_up_and_plays_on_through_knocks(capsys, monkeypatch):
    def four_along_the_bottom(rules, position, luck):
        return rules.moves(position)[(6, 0, 6, 1, 5, 2, 5, 3)[position.ply]]

    opengl.choose()
    for module in ("robot", "opponent"):
        monkeypatch.setattr(f"benchmarks.rig.{module}.any_move", four_along_the_bottom)
    status = dispatch("c4 bench", SUBCOMMANDS, ["rig", "--rigs", "1", "--seed", "100", "--play", "2", "--knocks"])
    printed = capsys.readouterr().out
    assert "4 of 4, 100.0%" in printed
    missed = [line[:14] for line in printed.splitlines() if "MISSED" in line]
    assert (status, missed) == (1, ["The same after"]), printed  # the game is too short
