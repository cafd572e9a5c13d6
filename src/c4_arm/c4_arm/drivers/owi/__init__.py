"""The OWI Robotic Arm Edge: DC motors on H-bridges, with the position loop closed here, through Firmata."""

import math
from collections.abc import Sequence

from c4_arm.drivers.interface import Arm, ArmStatus, Driver, DriverFault, Grip, Gripper, GripperStatus, Wiring
from c4_arm.drivers.owi import settings
from c4_arm.drivers.owi.motor import Motor, Pins, Stalled
from c4_arm.drivers.owi.settings import JAW_TOLERANCE, ArmSettings, BoardSettings, GripperSettings
from c4_arm.drivers.script import Script, finish, now, step, until
from c4_arm.rig import Pose, Rig
from c4_language import say
from c4_serial.firmata import Firmata

LEAD = 3  # tolerances by which the point that the joints chase runs ahead of the slowest
SETTLE = 0.12  # s
LONGEST_MOTION = 60.0  # s to one waypoint


class _Motors:
    """What the arm and its gripper have in common: whatever goes wrong, the drive is cut first."""

    def __init__(self, rig: Rig, wiring: Wiring, section: str) -> None:
        own = rig.settings_of(BoardSettings)
        self._rig, self._section, self._stall_time, port = rig, section, own.stall_time, own.port
        self._board = wiring.shared(("firmata", port), lambda: Firmata(port, "owi.port", own.timeout, DriverFault))
        self._motors: list[Motor] = []
        self._motion: Script[None] | None = None

    def connect(self) -> None:
        self._board.open()
        for motor in self._motors:
            motor.set_up(say("driver-owi-pins", section=self._section))
        silent = say("driver-owi-no-potentiometers")
        finish(until(lambda: all(motor.counts is not None for motor in self._motors), 2.0, silent), self._board.listen)

    def enable(self) -> None:
        """The worm gears hold the joints, so there is nothing to turn on."""

    def stop(self) -> None:
        self._cut()
        self._motion = self._come_to_rest()

    def close(self) -> None:
        self.stop()
        self._board.close()

    def _add(self, name: str, pins: Pins, rising: bool) -> None:
        self._motors.append(Motor(name, self._board, pins, rising, self._stall_time))

    def _cut(self) -> None:
        for motor in self._motors:
            motor.cut()

    def _forget(self) -> None:
        for motor in self._motors:
            motor.forget()

    def _come_to_rest(self) -> Script[None]:
        self._forget()  # not in `stop`: samples from before it may have been waiting to be read
        while any(motor.turning is not False for motor in self._motors):
            self._cut()  # nothing confirms a command, and noise may have spoilt the last
            yield

    def _advance(self) -> bool:
        """Whether anything moves."""
        try:
            self._board.listen()
            if self._motion is not None:
                self._motion = step(self._motion)
                if self._motion is None:
                    self._forget()
        except DriverFault:
            self.stop()
            raise
        return self._motion is not None or any(motor.turning for motor in self._motors)


class OwiArm(_Motors):
    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        super().__init__(rig, wiring, "owi")
        self._settings = own = rig.settings_of(ArmSettings)
        for joint, pins, scale in zip(rig.joints, own.pins, own.counts_per_rad, strict=True):
            self._add(joint.name, pins, scale > 0)

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        """Speed is the share of full drive. The motors reach it at once, so acceleration means nothing here."""
        self._motion = self._pass_through(tuple(waypoints), max(speed, self._settings.least_drive))

    def poll(self) -> ArmStatus:
        moving = self._advance()
        return ArmStatus(self._angles(), moving)

    def _angles(self) -> Pose:
        readings = zip(self._motors, self._settings.zero, self._settings.counts_per_rad, strict=True)
        return tuple(((motor.counts or 0) - zero) / scale for motor, zero, scale in readings)

    def _pass_through(self, waypoints: Sequence[Pose], cruise: float) -> Script[None]:
        for target in waypoints:
            start, last_far = self._angles(), now()
            for _ in until(lambda: False, LONGEST_MOTION, say("driver-owi-swings")):
                here = self._angles()
                if not self._rig.near(here, target):
                    last_far = now()
                elif now() - last_far > SETTLE:
                    break
                self._chase(here, self._ahead(start, here, target), cruise)
                yield
            for motor in self._motors:
                motor.drive(0.0)

    def _ahead(self, start: Pose, here: Pose, target: Pose) -> Pose:
        """A point on the straight line, just ahead of the joint that lags most: the others wait for that one."""
        share = 1.0
        for joint, a, at, b in zip(self._rig.joints, start, here, target, strict=True):
            if abs(b - a) > joint.tolerance:
                share = min(share, (at - a) / (b - a) + LEAD * joint.tolerance / abs(b - a))
        return tuple(a + (b - a) * max(share, 0.0) for a, b in zip(start, target, strict=True))

    def _chase(self, here: Pose, point: Pose, cruise: float) -> None:
        least = self._settings.least_drive
        for motor, joint, at, wanted in zip(self._motors, self._rig.joints, here, point, strict=True):
            error = abs(wanted - at) / joint.tolerance
            share = least + (cruise - least) * min(max((error - 1) / (LEAD - 1), 0.0), 1.0)
            motor.drive(math.copysign(share, wanted - at) if error > 0.5 else 0.0)


class OwiGripper(_Motors):
    """Jaws that stall before they meet have something between them."""

    has_popper = False

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        super().__init__(rig, wiring, "owi.gripper")
        self._jaws = jaws = rig.settings_of(GripperSettings).gripper
        self._add("gripper", jaws, jaws.open > jaws.closed)
        self._holding: bool | None = None

    def start(self, grip: Grip) -> None:
        self._motion = self._work(opening=grip is Grip.OPEN)

    def poll(self) -> GripperStatus:
        moving = self._advance()
        return GripperStatus(moving, self._holding)

    def _gap(self) -> int:
        """Counts from closed."""
        return int(
            ((self._motors[0].counts or 0) - self._jaws.closed) * math.copysign(1, self._jaws.open - self._jaws.closed)
        )

    def _work(self, opening: bool) -> Script[None]:
        motor, wide = self._motors[0], abs(self._jaws.open - self._jaws.closed) - JAW_TOLERANCE
        share, self._holding = self._jaws.drive, None
        try:
            while self._gap() < wide if opening else self._gap() > JAW_TOLERANCE:
                motor.drive(share if opening else -share)
                yield
            self._holding = False
        except Stalled:
            if opening or self._gap() >= wide:
                raise
            self._holding = True
        motor.drive(0.0)
        answers = self._board.answers
        while self._board.answers == answers:  # a silent board looks like a stall; `listen` has the deadline
            yield


DEFAULTS = {
    "joints.names": ["base", "shoulder", "elbow", "wrist"],
    "joints.units": "rad",
    "joints.max_speed": 0.45,
    "joints.max_acceleration": 10.0,
    "joints.tolerance": 0.02,
}
ARM: Driver[Arm] = Driver(ArmSettings, OwiArm, settings.check_arm, DEFAULTS)
GRIPPER: Driver[Gripper] = Driver(GripperSettings, OwiGripper, settings.check_gripper)
