"""A few of `c4 bench faults`' games, and proof that its checks can fail."""

from collections import Counter

import pytest

from benchmarks.faults.game import LASTING, BrokenRule, FaultyGame
from c4_game.machine.problems import danger


def play(seeds):
    return sum((FaultyGame(seed).play() for seed in range(seeds)), Counter())


def test_faulty_games_keep_every_rule():
    mishaps = {"miss", "empty_gripper", "wrong_column", "late_chip", "misdeed", "need_help", "move_by_hand"}
    assert set(play(200)) >= {*LASTING, *mishaps}


@pytest.mark.parametrize(
    ("target", "sabotage", "rule"),
    [
        ("c4_game.machine.act.danger", lambda state: None, "no motion past a hand"),
        ("c4_game.machine.act.danger", lambda state: None if state.settings.refereed else danger(state), "past a hand"),
        ("c4_game.machine.hand.own_cover", lambda state: frozenset(range(9 * bool(state.arm.hidden))), "past a hand"),
        ("c4_game.machine.hand.own_cover", lambda state: frozenset(), "for nothing|not there"),
        ("c4_game.machine.follow._robots_move", lambda *_: None, "the game ends|two chips|real one"),
    ],
)
def test_a_broken_machine_is_caught(monkeypatch, target, sabotage, rule):
    monkeypatch.setattr(target, sabotage)
    with pytest.raises(BrokenRule, match=rule):
        play(200)
