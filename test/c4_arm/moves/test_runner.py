"""Stops and journals, as the arm's node and its command both meet them."""

import time
from contextlib import closing

import pytest

from c4_arm.emulators.cable import Fault
from c4_arm.motion.hardware import NOT_STOPPED
from c4_arm.moves.goals import Step
from c4_arm.moves.journal import ArmJournal
from c4_arm.moves.runner import GoalRunner
from c4_arm.rig import schema
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from support.emulated import PATIENCE, SteppedRig, example


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_an_arm_that_cannot_be_measured_has_not_stopped_until_it_can(monkeypatch):
    with SteppedRig(example("epson"), monkeypatch) as emulated, closing(GoalRunner(emulated.rig, Journal(None))) as arm:
        arm.start()
        assert arm.reset() is None
        emulated.arm.misbehave(Fault.SILENCE)
        emulated.arm.device.run_away()
        assert arm.stop().code == arm.state.problem.code == "not_stopped"
        assert arm.do(Step("fetch")).problem.code == "not_stopped"
        emulated.arm.behave()
        until(lambda: arm.state.problem.code == "stopped")
        halted = emulated.arm.device.position
        assert arm.reset() is None
        assert emulated.arm.device.position == halted


@pytest.mark.parametrize("text", ["", "{", "[]", '{"entry": {}}', "\0" * 100, "[" * 100_000], ids=range(6))
def test_a_journal_that_cannot_be_read_counts_as_a_stop(tmp_path, text):
    assert not ArmJournal(Journal(tmp_path / "arm.json")).entry.stopped
    (tmp_path / "arm.json").write_text(text)
    assert ArmJournal(Journal(tmp_path / "arm.json")).entry.stopped


@pytest.mark.parametrize("name", ["epson", "grbl", "owi"])
def test_real_hardware_cannot_be_called_simulated(name):
    with pytest.raises(UsageError, match=f"simulated is true.* no {name} driver"):
        schema.parse(example(name, simulated=True)["arm"])


def test_nor_can_a_real_gripper_on_the_simulated_arm():
    arm = {key: value for key, value in example("sim")["arm"].items() if "ros2_control.gripper" not in key}
    servo = {key: value for key, value in example("epson")["arm"].items() if key.startswith("servo.")}
    with pytest.raises(UsageError, match="no servo driver"):
        schema.parse({**arm, **servo, "gripper": "servo"})


def test_the_page_can_translate_that_the_arm_has_not_stopped():
    assert "NICHT" in NOT_STOPPED.text("de") and "NO se ha parado" in NOT_STOPPED.text("es")
