"""A rig's emulators as a test sees them: the truth about the machine, a clock, and ways to make trouble."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any, Self

import pytest

from c4_arm.drivers import script
from c4_arm.emulators.cable import STEP, Fault
from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.motion import hardware
from c4_arm.rig import Pose
from c4_serial import firmata

POLL = hardware.POLL
PATIENCE = 60.0  # s; only a failing test waits this long


class SteppedRig(EmulatedRig):
    """Time passes only when a driver is polled or sleeps, and by as much as it would on a real rig.

    So tests are quick, and load cannot fail them. `seen` has each event with where the arm truly was.
    """

    def __init__(self, sections: Mapping[str, Mapping[str, Any]], monkeypatch: pytest.MonkeyPatch) -> None:
        super().__init__(sections, live=False)
        self.time = 0.0
        self.seen: list[tuple[str, Pose]] = []
        poll = hardware.Hardware.poll

        def poll_after_a_while(this: hardware.Hardware) -> None:
            self.let_pass(POLL)
            poll(this)

        monkeypatch.setattr(hardware.Hardware, "poll", poll_after_a_while)
        monkeypatch.setattr(hardware, "POLL", 0)
        for module in (script, firmata):
            monkeypatch.setattr(module, "monotonic", lambda: self.time)
            monkeypatch.setattr(module, "sleep", self.let_pass)

    def __enter__(self) -> Self:
        super().__enter__()
        self.arm = next(iter(self.cables.values()))
        for cable in self.cables.values():
            cable.device.announce = lambda event: self.seen.append((event, self.arm.device.position))
        return self

    def let_pass(self, seconds: float) -> None:
        for _ in range(math.ceil(seconds / STEP)):
            self.time += STEP
            for cable in set(self.cables.values()):
                cable.tick()

    def places(self, event: str) -> list[Pose]:
        return [place for name, place in self.seen if name == event]


class Plant:
    """All that the contract asks of emulators. One that is on no cable needs a class with the same members."""

    crawl = 0.01  # a speed at which a motion lasts long enough to be interrupted
    real_time = False
    mishaps = tuple(Fault)

    def __init__(self, emulated: SteppedRig) -> None:
        self.emulated = emulated
        self.rig, self.let_pass = emulated.rig, emulated.let_pass

    @property
    def position(self) -> Pose:
        return self.emulated.arm.device.position

    @property
    def releases(self) -> list[Pose]:
        return self.emulated.places("gripper opened")

    def now(self) -> float:
        return self.emulated.time

    def run_away(self) -> None:
        device = self.emulated.arm.device
        if not hasattr(device, "run_away"):
            pytest.fail(f"{type(device).__name__} needs run_away(), which starts a slow motion that no driver ordered")
        device.run_away()

    def misbehave(self, fault: Fault, gripper: bool = False) -> None:
        self.emulated.cables[self.rig.gripper if gripper else self.rig.driver].misbehave(fault)

    def behave(self) -> None:
        for cable in self.emulated.cables.values():
            cable.behave()


def poll_until(condition: Callable[[], object], what: str, driven: hardware.Hardware) -> None:
    deadline = time.monotonic() + PATIENCE
    driven.poll()
    while not condition():
        assert time.monotonic() < deadline, f"waited {PATIENCE} s for {what}"
        driven.poll()
