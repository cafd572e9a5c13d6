"""What ails a servo. A running motor spoils single samples, so only what several in a row show is believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from statistics import median_low
from typing import Self

from c4_arm.drivers.feetech.servos import TEMPERATURE, VOLTAGE, Reply, named
from c4_language import Words, say

IN_A_ROW = 5  # samples. About one in 100 is false, so five together come once in a year of motion
TOO_HOT = 65  # degrees C; at 70 the servo lets go by itself, and the arm falls
WRONG_VOLTAGE, HEAT, OVERLOAD = 1, 4, 32
SUPPLY = say("driver-feetech-supplies")
ERRORS = {
    WRONG_VOLTAGE: "driver-feetech-voltage",
    2: "driver-feetech-sensor",
    HEAT: "driver-feetech-hot",
    8: "driver-feetech-current",
    OVERLOAD: "driver-feetech-overload",
}


@dataclass(frozen=True)
class Health:
    servo: int
    errors: int
    volts: float
    degrees: int

    @classmethod
    def of(cls, servo: int, states: Sequence[Reply]) -> Self:
        return cls(
            servo,
            reduce(and_, (state.errors | HEAT * (state[TEMPERATURE] >= TOO_HOT) for state in states)),
            median_low(state[VOLTAGE] for state in states) / 10,
            median_low(state[TEMPERATURE] for state in states),
        )

    @property
    def trouble(self) -> Words:
        """What ails it, if anything does."""
        for bit, code in ERRORS.items():
            if self.errors & bit:
                words = say(code, servo=named(self.servo), volts=f"{self.volts:.1f}", degrees=self.degrees)
                return words + SUPPLY if bit == WRONG_VOLTAGE else words
        return Words()
