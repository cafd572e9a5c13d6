"""Every driver's emulator behind one face, for the tests that all drivers must pass."""

import time
from importlib import import_module
from types import SimpleNamespace

from c4_arm.emulators.cable import Fault
from c4_arm.rig import BOARDS, schema
from c4_arm.testing.plant import Plant, SteppedRig
from support.emulated import example


def example_of(name, board="connect4"):
    if name != "ros2_control":
        return example(name.partition("-")[0], board)
    # The example has no poses. It runs in real time, so these are close together and the arm is quick.
    sections = example(name, joints__tolerance=0.002, joints__max_acceleration=300.0, joints__max_speed=6.0)
    arm = sections["arm"]
    arm |= {"ros2_control.timeout": 30.0, "ros2_control.gripper_time": 0.05, "ros2_control.gripper_empty": 0.002}
    arm |= {"home": [0.0] * 5, f"{board}.dispenser.at": [-0.1, 0.1, 0.0, 0.0, 0.0]}
    for index, target in enumerate(BOARDS[board].targets):
        arm[f"{board}.{target}.over"] = [0.2 + 0.02 * index, 0.0, 0.1, 0.0, 0.0]
        arm[f"{board}.{target}.at"] = [0.2 + 0.02 * index, 0.1, 0.1, 0.0, 0.0]
    return sections


def make_plant(name, stack, request, board="connect4"):
    sections = example_of(name, board)
    if name == "ros2_control":
        return RosPlant(stack, request, sections)
    emulated = stack.enter_context(SteppedRig(sections, request.getfixturevalue("monkeypatch")))
    emulated.arm.device.early = name.endswith("early")
    return Plant(emulated)


class RosPlant:
    """Its timeout is one that load cannot reach, so the driver's clock races while a fault is awaited."""

    crawl = 0.005
    real_time = True
    mishaps = (Fault.CORRUPT, Fault.SILENCE, Fault.STALL)  # on a topic, each of the others is a silence
    let_pass, now = staticmethod(time.sleep), staticmethod(time.monotonic)

    def __init__(self, stack, request, sections):
        from c4_arm.emulators.ros2_control import Ros2ControlEmulator

        request.getfixturevalue("domain")
        self.rig = schema.parse(sections["arm"])
        self._emulator = stack.enter_context(Ros2ControlEmulator(self.rig))
        self._gained = self._tick = 0.0
        clock = SimpleNamespace(monotonic=self.monotonic, time=time.time, sleep=time.sleep)
        for module in ("arm", "controlled", "controller", "gripper", "link"):
            request.getfixturevalue("monkeypatch").setattr(
                import_module(f"c4_arm.drivers.ros2_control.{module}"), "time", clock
            )

    @property
    def position(self):
        return self._emulator.position

    @property
    def releases(self):
        return self._emulator.drops

    def run_away(self):
        self._emulator.run_away()

    def monotonic(self):
        # Only with the emulator's ticks, or a thread that load held up would pass for a silence.
        last, self._tick = self._tick, self._emulator._last
        self._gained += 3.0 * bool(self._emulator.fault and self._tick != last)
        return time.monotonic() + self._gained

    def misbehave(self, fault, gripper=False):
        self._emulator.fault = Fault(fault).value

    def behave(self):
        self._emulator.fault = None
