"""An STS3215's registers, and what they mean on an SO-101. The addresses are those of LeRobot's tables."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from c4_arm.drivers.interface import DriverFault, NotCalibrated

NAMES = dict(enumerate(("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"), 1))
JOINTS, ROLL, JAW = (1, 2, 3, 4, 5), 5, 6  # ids
TURN = 4096  # counts
COUNT = math.tau / TURN  # rad
STS3215 = 777
MANY_TURNS = 0x10  # in PHASE: positions may then overflow
# Counts between a joint's stops, from the maker's URDF. A far shorter range was not swept, so its middle is wrong.
SPANS = {1: 2503, 2: 2276, 3: 2203, 4: 2162, JAW: 1252}
LEAST_SPAN = 0.8
OVERLOAD = 32
ERRORS = {
    1: "has the wrong voltage, {volts:.1f} V. Check that the power supply is the one for these servos",
    2: "cannot read its angle. Switch the arm off and on; if that does not help, replace the servo",
    4: "is too hot, at {degrees} degrees C. Support the arm, switch it off and let it cool",
    8: "draws too much current. Check that nothing is in its way",
    OVERLOAD: "is overloaded. Free it; if this comes back, support the arm and switch it off and on",
}
TOO_HOT = 65  # degrees C; at 70 the servo lets go by itself, and the arm falls


class Register(NamedTuple):
    address: int
    size: int = 1
    sign_bit: int = 0  # 0 if it has no sign

    def encode(self, value: int) -> list[int]:
        return list((abs(value) | (value < 0) << self.sign_bit).to_bytes(self.size, "little"))


MODEL, LOW, HIGH, PHASE = Register(3, 2), Register(9, 2), Register(11, 2), Register(18)
OFFSET, MODE, TRIP_TORQUE = Register(31, 2, 11), Register(33), Register(36)
TORQUE, ACCELERATION, GOAL, SPEED = Register(40), Register(41), Register(42, 2, 15), Register(46, 2, 15)
TORQUE_LIMIT, LOCK, POSITION, PRESENT_SPEED = Register(48, 2), Register(55), Register(56, 2, 15), Register(58, 2, 15)
VOLTAGE, TEMPERATURE = Register(62), Register(63)
# The two blocks that are read. Their lengths differ, so a late reply to one cannot pass for the other.
SETTINGS, STATE = range(3, 37), range(40, 64)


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


def trouble(servo: int, state: Reply) -> str:
    """A sentence on what ails it, if anything does."""
    errors = state.errors | 4 * (state[TEMPERATURE] >= TOO_HOT)
    text = next((text for bit, text in ERRORS.items() if errors & bit), "")
    return text and f"{named(servo)} {text.format(volts=state[VOLTAGE] / 10, degrees=state[TEMPERATURE])}."


def check_health(states: Mapping[int, Reply], servos: tuple[int, ...]) -> None:
    if troubles := [text for servo in servos if (text := trouble(servo, states[servo]))]:
        raise DriverFault(" ".join(troubles))


def is_calibrated(servo: int, settings: Reply) -> bool:
    span = settings[HIGH] - settings[LOW]
    return settings[MODE] == 0 and (servo == ROLL or LEAST_SPAN * SPANS[servo] <= span < TURN - 1)


def check_calibrated(settings: Mapping[int, Reply], servos: tuple[int, ...]) -> None:
    if lacking := [NAMES[servo] for servo in servos if not is_calibrated(servo, settings[servo])]:
        raise NotCalibrated(
            f"The arm is not calibrated: its servos do not know the whole range of {', '.join(lacking)}. "
            "Run `c4 setup`, which guides you through it."
        )
