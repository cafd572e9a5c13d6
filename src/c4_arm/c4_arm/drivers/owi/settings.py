"""The OWI's keys in a rig's file, and the values that cannot go together."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from c4_arm.drivers.owi.motor import Pins
from c4_arm.drivers.servo import ServoSettings
from c4_arm.rig import DriverSettings, Rig
from c4_graph.errors import UsageError
from c4_graph.settings import about

JAW_TOLERANCE = 6  # counts
each = partial(about, per_joint=True)


@dataclass(frozen=True, kw_only=True)
class BoardSettings(DriverSettings):
    section = "owi"
    port: Annotated[str, about("The Arduino's serial port, such as /dev/ttyACM0")]
    timeout: Annotated[float, about("How long the Arduino may be silent before the motors are cut", 0.1, 5, "s")] = 0.25
    stall_time: Annotated[float, about("How long a motor may be driven without turning", 0.1, 5, "s")] = 0.5


@dataclass(frozen=True)
class ArmSettings(BoardSettings):
    enable: Annotated[tuple[int, ...], each("Each H-bridge's enable pin, with PWM", 2, 127)]
    forward: Annotated[tuple[int, ...], each("Each H-bridge's input pin that turns the motor the positive way", 2, 127)]
    reverse: Annotated[tuple[int, ...], each("Each H-bridge's input pin that turns the motor the other way", 2, 127)]
    potentiometer: Annotated[tuple[int, ...], each("Each potentiometer's analog pin, where 0 means A0", 0, 15)]
    zero: Annotated[tuple[float, ...], each("The potentiometer's reading at angle 0", 0, 1023)] = (512.0,)
    counts_per_rad: Annotated[
        tuple[float, ...], each("How much the reading rises per radian, which is negative if it falls", -2000, 2000)
    ] = (217.0,)
    least_drive: Annotated[float, about("The share of full drive that surely turns every joint", 0.05, 1)] = 0.35

    @property
    def pins(self) -> list[Pins]:
        return list(map(Pins, self.enable, self.forward, self.reverse, self.potentiometer))


@dataclass(frozen=True)
class JawSettings(Pins):
    open: Annotated[int, about("The potentiometer's reading with the jaws open", 0, 1023)]
    closed: Annotated[int, about("The potentiometer's reading with the jaws closed on nothing", 0, 1023)]
    drive: Annotated[float, about("The force of the grip, as a share of full drive", 0.05, 1)] = 0.6


@dataclass(frozen=True)
class GripperSettings(BoardSettings):
    gripper: JawSettings


def check_arm(rig: Rig) -> None:
    _check_pins(rig)
    own = rig.settings_of(ArmSettings)
    for joint, zero, scale in zip(rig.joints, own.zero, own.counts_per_rad, strict=True):
        if joint.tolerance * abs(scale) < 2:
            raise UsageError(
                f"joints.tolerance of {joint.name} is under two counts at owi.counts_per_rad {scale:g}, too "
                "little to measure; widen it"
            )
        if not all(0 < zero + angle * scale < 1023 for angle in (joint.low, joint.high)):
            raise UsageError(f"joints.min and joints.max of {joint.name} pass its potentiometer's ends; see owi.zero")


def check_gripper(rig: Rig) -> None:
    _check_pins(rig)
    jaws = rig.settings_of(GripperSettings).gripper
    if abs(jaws.open - jaws.closed) < 4 * JAW_TOLERANCE:
        raise UsageError(f"owi.gripper.open and owi.gripper.closed must be at least {4 * JAW_TOLERANCE} counts apart")


def _check_pins(rig: Rig) -> None:
    motors = rig.settings_of(ArmSettings).pins if rig.driver == "owi" else []
    if rig.gripper == "owi":
        motors.append(rig.settings_of(GripperSettings).gripper)
    digital = Counter(pin for motor in motors for pin in (motor.enable, motor.forward, motor.reverse))
    if rig.gripper == "servo" and (servo := rig.settings_of(ServoSettings)).port == rig.settings_of(BoardSettings).port:
        digital[servo.pin] += 1
    analog = Counter(motor.potentiometer for motor in motors)
    for keys, counted in (("owi.enable, owi.forward and owi.reverse", digital), ("owi.potentiometer", analog)):
        if twice := [pin for pin, count in counted.items() if count > 1]:
            raise UsageError(f"{twice[0]} is used twice among {keys} and the gripper's")
