"""The OWI Robotic Arm Edge: DC motors on H-bridges, with the position loop closed here, through Firmata."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields

from c4_arm.drivers.interface import Arm, ArmStatus, Driver, DriverFault, Grip, Gripper, GripperStatus, Wiring
from c4_arm.drivers.owi.motor import Motor, Pins, Stalled
from c4_arm.drivers.script import Script, finish, now, step, until
from c4_arm.keys import Key
from c4_arm.rig import Pose, Rig
from c4_graph.errors import UsageError
from c4_serial.firmata import Firmata

LEAD = 3  # tolerances by which the point that the joints chase runs ahead of the slowest
SETTLE = 0.12  # s
LONGEST_MOTION = 60.0  # s to one waypoint
JAW_TOLERANCE = 6  # counts
PIN_KEYS = tuple(field.name for field in fields(Pins))


class _Motors:
    """What the arm and its gripper have in common: whatever goes wrong, the drive is cut first."""

    def __init__(self, rig: Rig, wiring: Wiring, section: str) -> None:
        self._rig, self._section, port = rig, section, rig.settings["owi.port"]
        timeout = rig.settings["owi.timeout"]
        self._board = wiring.shared(("firmata", port), lambda: Firmata(port, "owi.port", timeout, DriverFault))
        self._motors: list[Motor] = []
        self._motion: Script[None] | None = None

    def connect(self) -> None:
        self._board.open()
        for motor in self._motors:
            motor.set_up(f"the pins in {self._section}")
        silent = "The Arduino reports no potentiometers. Upload StandardFirmata to it."
        finish(until(lambda: all(motor.counts is not None for motor in self._motors), 2.0, silent), self._board.listen)

    def enable(self) -> None:
        """The worm gears hold the joints, so there is nothing to turn on."""

    def stop(self) -> None:
        self._cut()
        self._motion = self._come_to_rest()

    def close(self) -> None:
        self.stop()
        self._board.close()

    def _add(self, name: str, pins: Sequence[int], rising: bool) -> None:
        self._motors.append(Motor(name, self._board, Pins(*pins), rising, self._rig.settings["owi.stall_time"]))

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
        self._zeros, self._scales = rig.settings["owi.zero"], rig.settings["owi.counts_per_rad"]
        for index, joint in enumerate(rig.joints):
            self._add(joint.name, [rig.settings[f"owi.{key}"][index] for key in PIN_KEYS], self._scales[index] > 0)

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        """Speed is the share of full drive. The motors reach it at once, so acceleration means nothing here."""
        self._motion = self._pass_through(tuple(waypoints), max(speed, self._rig.settings["owi.least_drive"]))

    def poll(self) -> ArmStatus:
        moving = self._advance()
        return ArmStatus(self._angles(), moving)

    def _angles(self) -> Pose:
        readings = zip(self._motors, self._zeros, self._scales, strict=True)
        return tuple(((motor.counts or 0) - zero) / scale for motor, zero, scale in readings)

    def _pass_through(self, waypoints: Sequence[Pose], cruise: float) -> Script[None]:
        for target in waypoints:
            start, last_far = self._angles(), now()
            complaint = "The arm swings to and fro around its target. Lower owi.least_drive, or widen joints.tolerance."
            for _ in until(lambda: False, LONGEST_MOTION, complaint):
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
        least = self._rig.settings["owi.least_drive"]
        for motor, joint, at, wanted in zip(self._motors, self._rig.joints, here, point, strict=True):
            error = abs(wanted - at) / joint.tolerance
            share = least + (cruise - least) * min(max((error - 1) / (LEAD - 1), 0.0), 1.0)
            motor.drive(math.copysign(share, wanted - at) if error > 0.5 else 0.0)


class OwiGripper(_Motors):
    """Jaws that stall before they meet have something between them."""

    has_popper = False

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        super().__init__(rig, wiring, "owi.gripper")
        self._open, self._closed = rig.settings["owi.gripper.open"], rig.settings["owi.gripper.closed"]
        self._add("gripper", [rig.settings[f"owi.gripper.{key}"] for key in PIN_KEYS], self._open > self._closed)
        self._holding: bool | None = None

    def start(self, grip: Grip) -> None:
        self._motion = self._work(opening=grip is Grip.OPEN)

    def poll(self) -> GripperStatus:
        moving = self._advance()
        return GripperStatus(moving, self._holding)

    def _gap(self) -> int:
        """Counts from closed."""
        return int(((self._motors[0].counts or 0) - self._closed) * math.copysign(1, self._open - self._closed))

    def _work(self, opening: bool) -> Script[None]:
        motor, wide = self._motors[0], abs(self._open - self._closed) - JAW_TOLERANCE
        share, self._holding = self._rig.settings["owi.gripper.drive"], None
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


def _check_pins(rig: Rig) -> None:
    def used(keys: Sequence[str]) -> Counter[int]:
        values = [rig.settings.get(f"{section}.{key}", ()) for section in ("owi", "owi.gripper") for key in keys]
        return Counter(pin for value in values for pin in (value if isinstance(value, tuple) else (value,)))

    pins = used(PIN_KEYS[:3])
    if rig.settings.get("servo.port") == rig.settings["owi.port"]:
        pins[rig.settings["servo.pin"]] += 1
    for keys, counted in (("owi.enable, owi.forward and owi.reverse", pins), ("owi.potentiometer", used(PIN_KEYS[3:]))):
        if twice := [pin for pin, count in counted.items() if count > 1]:
            raise UsageError(f"{twice[0]} is used twice among {keys} and the gripper's")


def _check_arm(rig: Rig) -> None:
    _check_pins(rig)
    for joint, zero, scale in zip(
        rig.joints, rig.settings["owi.zero"], rig.settings["owi.counts_per_rad"], strict=True
    ):
        if joint.tolerance * abs(scale) < 2:
            raise UsageError(
                f"joints.tolerance of {joint.name} is under two counts at owi.counts_per_rad {scale:g}, too "
                "little to measure; widen it"
            )
        if not all(0 < zero + angle * scale < 1023 for angle in (joint.low, joint.high)):
            raise UsageError(f"joints.min and joints.max of {joint.name} pass its potentiometer's ends; see owi.zero")


def _check_gripper(rig: Rig) -> None:
    _check_pins(rig)
    if abs(rig.settings["owi.gripper.open"] - rig.settings["owi.gripper.closed"]) < 4 * JAW_TOLERANCE:
        raise UsageError(f"owi.gripper.open and owi.gripper.closed must be at least {4 * JAW_TOLERANCE} counts apart")


def _pin_keys(section: str, per_joint: bool) -> dict[str, Key]:
    return {
        f"{section}.enable": Key(int, "The H-bridge's enable pin, with PWM", limits=(2, 127), per_joint=per_joint),
        f"{section}.forward": Key(
            int, "The H-bridge's input pin that turns the motor the positive way", limits=(2, 127), per_joint=per_joint
        ),
        f"{section}.reverse": Key(
            int, "The H-bridge's input pin that turns the motor the other way", limits=(2, 127), per_joint=per_joint
        ),
        f"{section}.potentiometer": Key(
            int, "The potentiometer's analog pin, where 0 means A0", limits=(0, 15), per_joint=per_joint
        ),
        "owi.port": Key(str, "The Arduino's serial port, such as /dev/ttyACM0"),
        "owi.timeout": Key(
            float, "How long the Arduino may be silent before the motors are cut", 0.25, (0.1, 5), unit="s"
        ),
        "owi.stall_time": Key(float, "How long a motor may be driven without turning", 0.5, (0.1, 5), unit="s"),
    }


ARM: Driver[Arm] = Driver(
    keys={
        **_pin_keys("owi", per_joint=True),
        "owi.zero": Key(float, "The potentiometer's reading at angle 0", 512.0, (0, 1023), per_joint=True),
        "owi.counts_per_rad": Key(
            float,
            "How much the reading rises per radian, which is negative if it falls",
            217.0,
            (-2000, 2000),
            per_joint=True,
        ),
        "owi.least_drive": Key(float, "The share of full drive that surely turns every joint", 0.35, (0.05, 1)),
    },
    make=OwiArm,
    check=_check_arm,
    defaults={
        "joints.names": ["base", "shoulder", "elbow", "wrist"],
        "joints.units": "rad",
        "joints.max_speed": 0.45,
        "joints.max_acceleration": 10.0,
        "joints.tolerance": 0.02,
    },
)

GRIPPER: Driver[Gripper] = Driver(
    keys={
        **_pin_keys("owi.gripper", per_joint=False),
        "owi.gripper.open": Key(int, "The potentiometer's reading with the jaws open", limits=(0, 1023)),
        "owi.gripper.closed": Key(int, "The potentiometer's reading with the jaws closed on nothing", limits=(0, 1023)),
        "owi.gripper.drive": Key(float, "The force of the grip, as a share of full drive", 0.6, (0.05, 1)),
    },
    make=OwiGripper,
    check=_check_gripper,
)
