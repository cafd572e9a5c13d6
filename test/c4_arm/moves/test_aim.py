"""The learnt aim, with the real routines, on a board that is not where it was taught."""

import json
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pytest

from c4_arm.drivers.interface import Grip
from c4_arm.moves.aim import Aim
from c4_arm.moves.goals import PlayMove, Step
from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import Box, schema
from c4_graph.journal import Journal
from c4_interfaces.msg import GameState, Move, Turn
from c4_rules import Kind
from support.emulated import example
from support.small_rig import Killed, PaperWorld

RANGE = 0.012


@cache
def rig_for(game="connect4", aim_range=RANGE):
    return schema.parse(example("sim", game, **{f"{game}__aim_range": aim_range})["arm"])


class Table(PaperWorld):
    """Its board is `error` from the taught one, and a chip goes in if it is within `reach`, both in X and Y."""

    def __init__(self, error=(0, 0), reach=(0.016, 0.003), game="connect4", rig=None):
        super().__init__(rig or rig_for(game))
        self.game, self.error, self.reach, self.plies = game, error, reach, count()
        self.layout, self.aim, self.let_go_at = self.rig.layouts[game], ArmJournal(self).aim, []

    def place(self, pose):
        return np.array(self.rig.model.tool_pose(pose)[:2])

    def taught(self, target):
        return self.place(self.layout.stations[self.layout.board.targets[target]].at)

    def read(self):
        return self._stored and {**self._stored, "chips": {}}

    def grip(self, grip):
        self.chips = 21
        if grip is Grip.OPEN and self.held:
            self.let_go_at.append(self.place(self.position))
        return super().grip(grip)

    def _station(self):
        return "dispenser" if self.position == self.layout.stations["dispenser"].at else "elsewhere"

    def goal(self, target, ply, attempt=0):
        board = self.layout.board
        kind, cell = (Kind.PLACE, divmod(target, 3)) if board.flat else (Kind.DROP, (5, target))
        return PlayMove(1, ply, attempt, self.game, kind, *cell)

    def drop(self, target, ply, attempt=0):
        """The target that it went into. Each goal is run by a new process."""
        self.run(self.goal(target, ply, attempt))
        targets = range(len(self.layout.board.targets))
        hits = (one for one in targets if all(abs(self.let_go_at[-1] - self.taught(one) - self.error) < self.reach))
        return next(hits, None)

    def accept(self, target, ply, seen=True):
        goal, board = self.goal(target, ply), self.layout.board
        turn = Turn(colour=1, move=Move(kind=int(goal.kind), row=goal.row, column=goal.column))
        picture = [int(seen)] * (board.rows * board.columns)
        ArmJournal(self).aim.hear(GameState(game_id=1, history=[turn] * (ply + 1)), picture)

    def turn(self, target):
        """Where each of its chips went."""
        ply, ends = next(self.plies), []
        while not ends or ends[-1] is None:
            assert len(ends) < 6
            ends.append(self.drop(target, ply, len(ends)))
        self.accept(ends[-1], ply)
        return ends

    def results(self):
        return [landed for _, _, landed in self._aim.read()["results"].get(self.game, ("", []))[1]]


@pytest.mark.parametrize("across", [-0.005, 0.005])
def test_misses_at_one_column_mend_the_whole_row(across):
    table = Table((0, across))
    assert table.turn(3) in ([None, 3], [None, None, 3])
    assert [table.turn(column) for column in (2, 4, 0, 6)] == [[2], [4], [0], [6]]
    assert set(table.speeds) == {None}, "it was never astray"


@pytest.mark.parametrize(
    ("game", "error", "reach"), [("connect4", (0.021, 0), (0.0175, 0.005)), ("tictactoe", (0, 0.028), (0.025, 0.025))]
)
def test_a_wrong_target_says_which_way_to_go(game, error, reach):
    table = Table(error, reach, game)
    assert table.turn(4) != [4]
    assert [table.turn(target) for target in (4, 3, 5)] == [[4], [3], [5]]


def test_one_freak_miss_does_not_spoil_a_good_aim():
    table = Table()
    for column in (0, 2, 3, 4, 6, 3):
        table.turn(column)
    table.drop(3, 50)
    assert table.drop(3, 50, attempt=1) == 3
    assert table.results()[-1] is None


@pytest.mark.parametrize("aim_range", [0.0, 0.004])
def test_the_shift_stays_within_the_range(aim_range):
    table = Table((0, 0.1), rig=rig_for(aim_range=aim_range))
    for attempt in range(5):
        table.drop(3, 0, attempt)
    assert max(np.linalg.norm(table.let_go_at - table.taught(3), axis=1)) == pytest.approx(aim_range, abs=1e-5)


def test_a_shift_never_enters_a_keep_out_box():
    rig = rig_for()
    layout = rig.layouts["connect4"]
    edge = rig.model.body.corners(layout.stations["column_4"].at)
    wall = Box((-1, (edge[0][0, :, 1] + edge[1]).max() + 0.002, 0), (1, 1, 1))
    walled = replace(rig, layouts={"connect4": replace(layout, keep_out={**layout.keep_out, "person": wall})})
    free, kept = tables = [Table((0, 0.1), rig=each) for each in (rig, walled)]
    for table in tables:
        for attempt in range(5):
            table.drop(3, 0, attempt)
    assert (free.let_go_at - free.taught(3))[:, 1].max() > 0.003
    assert (kept.let_go_at - kept.taught(3))[:, 1].max() <= 0.002 + 1e-9


def test_a_restart_backs_out_of_a_shifted_station():
    for moment in range(1, 60, 4):
        table = Table((0, 0.1), rig=rig_for(aim_range=0.03))
        table.drop(0, 0)
        table.kill_at = table.moments + moment
        try:
            table.drop(0, 0, 1)
        except Killed:
            table.run(Step("retract"))
            table.drop(0, 0, 1)
        assert len(table.let_go_at) == 2
        assert set(table.speeds) == {None}


def test_chips_that_are_unseen_or_a_persons_teach_no_landing():
    table = Table()
    table.drop(3, 0)
    table.accept(3, 0, seen=False)
    table.accept(3, 0)
    assert table.results() == []
    table.drop(3, 2)
    aim = ArmJournal(table).aim
    for phase in (GameState.MOVING, GameState.CONFIRMING, GameState.MOVING):
        assert table.results() == []
        aim.hear(GameState(game_id=1, phase=phase), [])
    table.accept(3, 2)
    assert table.results() == [None]


def test_it_is_kept_in_its_own_file_until_the_poses_change(tmp_path):
    rig = rig_for()
    layout = rig.layouts["connect4"]
    aim = ArmJournal(Journal(tmp_path / "arm.json")).aim
    aim.take(rig, layout, 3)
    aim.ended(None)
    again = Aim(Journal(tmp_path / "arm_aim.json"))
    assert again.shift(rig, layout, 3) == aim.shift(rig, layout, 3) != (0, 0)
    retaught = replace(layout, stations={**layout.stations, "column_1": layout.stations["column_2"]})
    assert again.shift(rig, retaught, 3) == (0, 0)

    stored = json.loads((tmp_path / "arm_aim.json").read_text())
    for nonsense in ([7, [0, 0], None], [3, [float("nan"), 0], None], [3, [0], 1], None):
        stored["entry"]["results"]["connect4"][1][1:] = [nonsense]
        (tmp_path / "arm_aim.json").write_text(json.dumps(stored))
        assert Aim(Journal(tmp_path / "arm_aim.json")).shift(rig, layout, 3) == (0, 0)
