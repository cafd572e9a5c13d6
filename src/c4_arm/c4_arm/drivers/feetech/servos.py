"""An STS3215's registers, and what they mean on an SO-101. The addresses are those of LeRobot's tables."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from c4_arm.drivers.interface import DriverFault, NotCalibrated
from c4_language import say

NAMES = dict(enumerate(("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"), 1))
JOINTS, ROLL, JAW = (1, 2, 3, 4, 5), 5, 6  # ids
TURN = 4096  # counts
COUNT = math.tau / TURN  # rad
STS3215 = 777
MANY_TURNS = 0x10  # in PHASE: positions may then overflow
# Counts between a joint's stops, from the maker's URDF. A far shorter range was not swept, so its middle is wrong.
SPANS = {1: 2503, 2: 2276, 3: 2203, 4: 2162, JAW: 1252}
LEAST_SPAN = 0.8
OLDEST_FIRMWARE = (3, 10)  # 3.9 garbles its replies


class Register(NamedTuple):
    address: int
    size: int = 1
    sign_bit: int = 0  # 0 if it has no sign

    def encode(self, value: int) -> list[int]:
        return list((abs(value) | (value < 0) << self.sign_bit).to_bytes(self.size, "little"))


MAJOR, MINOR, MODEL, LOW, HIGH = Register(0), Register(1), Register(3, 2), Register(9, 2), Register(11, 2)
MAX_TORQUE, PHASE, P_GAIN, D_GAIN, I_GAIN = Register(16, 2), Register(18), Register(21), Register(22), Register(23)
MAX_CURRENT, OFFSET, MODE, TRIP_TORQUE = Register(28, 2), Register(31, 2, 11), Register(33), Register(36)
TORQUE, ACCELERATION, GOAL, SPEED = Register(40), Register(41), Register(42, 2, 15), Register(46, 2, 15)
TORQUE_LIMIT, LOCK, POSITION, PRESENT_SPEED = Register(48, 2), Register(55), Register(56, 2, 15), Register(58, 2, 15)
GOAL_TIME, VOLTAGE, TEMPERATURE, ACCELERATION_CAP = Register(44, 2), Register(62), Register(63), Register(85)
LOAD = Register(60, 2, 10)  # thousandths of full drive, which speed takes as well as weight
# The blocks that are read. Their lengths differ, so a late reply to one cannot pass for another.
BLOCKS = SETTINGS, STATE, CAP = range(37), range(40, 64), range(85, 86)

# LeRobot's values. The factory's cap of 50 is slower than c4's paths, and its P gain of 32 makes an arm shake.
FULL_ACCELERATION = 254  # 39 rad/s^2
GAINS = {P_GAIN: 16, D_GAIN: 32, I_GAIN: 0}
JAW_LIMITS = {MAX_TORQUE: 500, MAX_CURRENT: 250, TRIP_TORQUE: 25}  # against burning out


@dataclass(frozen=True)
class Reply:
    """A block of one servo's memory."""

    block: range
    errors: int
    data: bytes

    def __getitem__(self, register: Register) -> int:
        at = register.address - self.block.start
        value = int.from_bytes(self.data[at : at + register.size], "little")
        sign = 1 << register.sign_bit if register.sign_bit else 0
        return -(value ^ sign) if value & sign else value

    @property
    def position(self) -> int:
        return self[POSITION] % TURN


def named(servo: int) -> str:
    return f"{NAMES[servo]} (servo {servo})"


def wanted_settings(servo: int, settings: Reply) -> dict[Register, int]:
    """A jaw keeps any limit that is stricter than LeRobot's."""
    limits = {register: min(settings[register], most) for register, most in JAW_LIMITS.items() if servo == JAW}
    return {PHASE: settings[PHASE] & ~MANY_TURNS, **GAINS, **limits}


def firmware(settings: Reply) -> str:
    return f"{settings[MAJOR]}.{settings[MINOR]}"


def check_kind(settings: Mapping[int, Reply]) -> None:
    """They must be STS3215s, with one firmware that is new enough."""
    for servo, own in settings.items():
        if own[MODEL] != STS3215:
            raise DriverFault(
                say("driver-feetech-wrong-model", servo=named(servo), model=str(own[MODEL]), wanted=STS3215)
            )
    versions = {servo: (own[MAJOR], own[MINOR]) for servo, own in sorted(settings.items())}
    major, minor = newest = max([OLDEST_FIRMWARE, *versions.values()])
    if old := [one for one in versions if versions[one] < newest]:
        each = (say("driver-feetech-has-firmware", servo=named(one), version=firmware(settings[one])) for one in old)
        listed = reduce(lambda first, rest: say("common-comma", first=first, rest=rest), each)
        raise DriverFault(say("driver-feetech-firmware", servos=listed, version=f"{major}.{minor}"))


def is_calibrated(servo: int, settings: Reply) -> bool:
    span = settings[HIGH] - settings[LOW]
    return settings[MODE] == 0 and (servo == ROLL or LEAST_SPAN * SPANS[servo] <= span < TURN - 1)


def check_calibrated(settings: Mapping[int, Reply], servos: tuple[int, ...]) -> None:
    if lacking := [NAMES[servo] for servo in servos if not is_calibrated(servo, settings[servo])]:
        raise NotCalibrated(say("driver-feetech-not-calibrated", joints=", ".join(lacking)))
