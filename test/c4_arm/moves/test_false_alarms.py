"""The alarm that the arm has NOT stopped is raised when that may be true, and only for as long."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from sensor_msgs.msg import JointState

from c4_arm.drivers import script
from c4_arm.drivers.interface import ArmStatus, DriverFault, GripperStatus
from c4_arm.drivers.ros2_control import link
from c4_arm.emulators.ros2_control import Ros2ControlEmulator
from c4_arm.motion import hardware
from c4_arm.moves.connection import Connection
from c4_arm.moves.goals import CANCELLED
from c4_language import Refused
from support.emulated import poll_until
from support.small_rig import taught_rig


class Machine:
    """An arm and its gripper on a clock of their own. It brakes for so many polls after a stop."""

    def __init__(self, monkeypatch, simulated=False):
        self.time, self.braking, self.silent, self.gripper_broken, self.held_up = 0.0, 0, False, False, 0.0
        self.position = (0.0, 0.0, 0.0)
        for name, poll in (("arm_driver", self._arm), ("gripper_driver", self._gripper)):
            part = SimpleNamespace(poll=poll, **dict.fromkeys(("connect", "enable", "stop", "close"), lambda: None))
            monkeypatch.setattr(hardware, name, lambda _, part=part: SimpleNamespace(make=lambda *_: part))
        monkeypatch.setattr(script, "monotonic", lambda: self.time)
        monkeypatch.setattr(script, "sleep", self._sleep)
        self.connection = Connection(
            replace(taught_rig(), simulated=simulated), self._sleep, lambda: None, lambda: None
        )
        self.connection.arm()

    def halt(self):
        problem = self.connection.attempt(self.connection.halt)
        return problem and problem.code

    def _sleep(self, seconds):
        self.time, self.held_up = self.time + seconds + self.held_up, 0.0

    def _arm(self):
        if self.silent:
            return ArmStatus(None, moving=True)
        if self.braking:
            self.braking, self.position = self.braking - 1, (self.position[0] + 0.001, 0.0, 0.0)
        return ArmStatus(self.position, moving=self.braking > 0)

    def _gripper(self):
        if self.gripper_broken:
            raise DriverFault("The gripper is unplugged.")
        return GripperStatus(moving=False)


@pytest.mark.parametrize(("simulated", "silent"), [(False, False), (False, True), (True, False)])
def test_an_arm_that_goes_on_or_may_do_is_reported_at_once_and_until_it_rests(monkeypatch, simulated, silent):
    machine = Machine(monkeypatch, simulated)
    machine.braking, machine.silent = 10**6, silent
    assert machine.halt() == "not_stopped"
    assert machine.time < 2.2
    assert machine.connection.attempt(machine.connection.arm) == machine.connection.condition.runaway
    machine.braking, machine.silent = 0, False
    assert machine.halt() is machine.connection.condition.runaway is None


def test_a_silent_simulator_is_waited_for_and_sends_nobody_to_an_emergency_stop(monkeypatch):
    machine = Machine(monkeypatch, simulated=True)
    machine.silent = True
    assert machine.halt() == "starting"
    assert machine.connection.attempt(machine.connection.arm).code == "starting"
    machine.silent = False
    assert machine.connection.attempt(machine.connection.arm) is None


def test_the_alarm_ends_when_rest_is_measured_even_if_another_fault_lasts(monkeypatch):
    machine = Machine(monkeypatch)
    machine.silent = True
    assert machine.halt() == "not_stopped"
    machine.silent, machine.gripper_broken = False, True
    for _ in range(2):  # the second time it has to connect again
        assert machine.halt() == "driver_fault"
        assert machine.connection.condition.runaway is None


def test_time_for_which_this_process_was_held_up_is_not_the_arms_fault(monkeypatch):
    machine = Machine(monkeypatch)
    machine.braking, machine.held_up = 15, 5.0
    assert machine.halt() is None


def test_nor_is_it_silence_of_the_robots(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(link, "time", clock)
    joints = link.Joints({"out": 0.01}, "joint_states", timeout=1.0)
    joints.take(JointState(name=["out"], position=[0.0]), 0.0)

    def check_at(*times):
        for at in times:
            clock.monotonic = lambda at=at: at
            joints.check()

    check_at(5.0)  # on waking, before DDS has delivered
    joints.take(JointState(name=["out"], position=[0.0]), 5.01)
    check_at(*(5 + step / 50 for step in range(1, 50)))
    with pytest.raises(DriverFault, match="No joint positions"):
        check_at(6.05)


def test_ctrl_c_while_the_controller_is_looked_for_is_no_alarm(domain):
    def ctrl_c(_):
        raise Refused(CANCELLED)

    topics = {"ros2_control__interface": "topic", "ros2_control__gripper_interface": "topic"}
    with Ros2ControlEmulator(taught_rig(**topics)):
        arm = hardware.Hardware(taught_rig(ros2_control__controller="elsewhere", **topics), ctrl_c)
        try:
            arm.connect()
            poll_until(lambda: arm.arm_status.position, "a position", arm)
            with pytest.raises(Refused):
                arm.enable()
        finally:
            arm.close()
