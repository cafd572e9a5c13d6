"""The arm does nothing that it cannot write down, and a stop outlasts a restart even then."""

import time
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from c4_arm.moves.goals import Outcome, PlayMove, Step
from c4_arm.moves.journal import ArmJournal
from c4_arm.moves.manual import ManualRunner
from c4_arm.moves.routines import Routines
from c4_arm.moves.runner import GoalRunner
from c4_graph.journal import Journal
from c4_language import Refused
from c4_rules import Kind
from support.emulated import PATIENCE, SteppedRig, example
from support.full_disk import full_disk, no_new_names
from support.small_rig import PaperWorld, taught_rig

DROP = PlayMove(1, 0, 0, "connect4", Kind.DROP, 5, 3)


def journal(folder):
    return Journal(folder / "arm.json", warn=lambda _: None)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def emulated(monkeypatch):
    with SteppedRig(example("epson"), monkeypatch) as rig:
        yield rig


@contextmanager
def running(emulated, folder):
    with closing(GoalRunner(emulated.rig, journal(folder))) as arm:
        arm.start()
        arm.wait_for_link()
        yield arm


@pytest.mark.parametrize("goal", [DROP, Step("go_to")], ids=["move", "step"])
def test_it_stands_still_and_says_why_until_the_disk_has_room(emulated, tmp_path, goal):
    with running(emulated, tmp_path) as arm:
        assert arm.reset() is None
        before = emulated.arm.device.position
        with full_disk():
            outcome, state, reloaded = arm.do(goal), arm.state, arm.reload(3)
        assert (emulated.arm.device.position, emulated.places("gripper opened")) == (before, [])
        assert outcome.problem == state.problem == reloaded
        assert state.problem.code == "journal_unwritable" and "File too large" in state.problem.text
        until(lambda: arm.state.problem is None)
        assert arm.do(goal).problem is None
    assert not ArmJournal(journal(tmp_path)).entry.stopped


@pytest.mark.parametrize("trouble", [full_disk, no_new_names])
def test_a_stop_that_could_not_be_written_outlasts_a_restart_and_nothing_else_is_lost(emulated, tmp_path, trouble):
    with ExitStack() as disk, running(emulated, tmp_path) as arm:
        assert arm.reset() is None
        assert arm.do(DROP) == Outcome(released=True)
        chips = arm.state.chips_left
        disk.enter_context(trouble())
        stop, reset = arm.stop(), arm.reset()
    with running(emulated, tmp_path) as arm:
        assert arm.state.stopped and arm.state.chips_left == chips
        assert stop is None and reset.code == "journal_unwritable"
        assert arm.reset() is None
        opened = len(emulated.places("gripper opened"))
        assert arm.do(DROP) == Outcome(released=True)
        assert len(emulated.places("gripper opened")) == opened
    assert not ArmJournal(journal(tmp_path)).entry.stopped


def test_a_stop_that_was_to_be_the_first_entry_outlasts_a_restart_too(tmp_path):
    with full_disk():
        ManualRunner(journal(tmp_path)).ask_stop()
    assert ManualRunner(journal(tmp_path)).state.stopped


def test_it_starts_stopped_where_a_stop_could_have_left_no_trace(emulated, tmp_path):
    with no_new_names(), running(emulated, tmp_path) as arm:
        state = arm.state
    assert state.stopped


class FillingDisk(Journal):
    def __init__(self, path, room):
        super().__init__(path, warn=lambda _: None)
        self.room = room

    def write(self, entry):
        self.room -= 1
        with full_disk() if self.room < 0 else ExitStack():
            super().write(entry)


@pytest.mark.parametrize("room", range(6))
def test_wherever_in_a_move_the_disk_fills_a_restart_drops_no_second_chip(tmp_path, room):
    world = PaperWorld(taught_rig())
    for disk in (FillingDisk(tmp_path / "arm.json", room), journal(tmp_path)):
        with suppress(Refused):
            Routines(world.rig, world.rig.layout_for("connect4"), ArmJournal(disk), world, world.phases.append).run(
                DROP
            )
    assert (len(world.dropped), world.chips) == (1, 20)
