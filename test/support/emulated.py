"""A rig's drivers against its emulators, in step with them, so that tests are quick and load cannot fail them."""

import math
import time
from copy import deepcopy
from functools import cache
from pathlib import Path

from c4_arm.drivers import script
from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.emulators.wire import STEP
from c4_arm.motion import hardware
from c4_arm.rig import BOARDS, rig_file
from c4_graph import firmata

CONFIG = Path(__file__).parents[2] / "config"
POLL = hardware.POLL
PATIENCE = 60.0  # s; only a failing test waits this long


_load = cache(rig_file.load)


def example(name, board="connect4", **changes):
    """The sections of config/NAME.yaml, with one board's poses. `epson__port=1` sets the arm's epson.port."""
    sections = deepcopy(_load(CONFIG / f"{name}.yaml"))
    others = tuple(f"{other}." for other in BOARDS if other != board)
    sections["arm"] = {key: value for key, value in sections.get("arm", {}).items() if not key.startswith(others)}
    sections["arm"] |= {key.replace("__", "."): value for key, value in changes.items()}
    return sections


class SteppedRig(EmulatedRig):
    """Time passes only when a driver is polled or sleeps, and by as much as it would on a real rig.

    `seen` has each event with where the arm truly was.
    """

    def __init__(self, sections, monkeypatch):
        super().__init__(sections, live=False)
        self.time = 0.0
        self.seen = []
        poll = hardware.Hardware.poll

        def poll_after_a_while(this):
            self.let_pass(POLL)
            poll(this)

        monkeypatch.setattr(hardware.Hardware, "poll", poll_after_a_while)
        monkeypatch.setattr(hardware, "POLL", 0)
        for module in (script, firmata):
            monkeypatch.setattr(module, "monotonic", lambda: self.time)
            monkeypatch.setattr(module, "sleep", self.let_pass)

    def __enter__(self):
        super().__enter__()
        self.arm = next(iter(self.wires.values()))
        for wire in self.wires.values():
            wire.device.announce = lambda event: self.seen.append((event, self.arm.device.position))
        return self

    def let_pass(self, seconds):
        for _ in range(math.ceil(seconds / STEP)):
            self.time += STEP
            for wire in set(self.wires.values()):
                wire.tick()

    def places(self, event):
        return [place for name, place in self.seen if name == event]


def poll_until(condition, what, hardware):
    deadline = time.monotonic() + PATIENCE
    hardware.poll()
    while not condition():
        assert time.monotonic() < deadline, f"waited {PATIENCE} s for {what}"
        hardware.poll()
