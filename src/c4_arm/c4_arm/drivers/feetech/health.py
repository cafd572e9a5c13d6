"""What ails a servo. A running motor spoils single samples, so only what several in a row show is believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from statistics import median_low
from typing import Self

from c4_arm.drivers.feetech.servos import TEMPERATURE, VOLTAGE, Reply, named

IN_A_ROW = 5  # samples. About one in 100 is false, so five together come once in a year of motion
TOO_HOT = 65  # degrees C; at 70 the servo lets go by itself, and the arm falls
HEAT, OVERLOAD = 4, 32
SUPPLY = "The standard 7.4 V servos need a supply of 5 V and 4 A. Only 12 V servos take one of 12 V and 5 A"
ERRORS = {
    1: "has the wrong voltage, {volts:.1f} V. Support the arm and switch it off. " + SUPPLY,
    2: "cannot read its angle. Switch the arm off and on; if that does not help, replace the servo",
    HEAT: "is too hot, at {degrees} degrees C. Support the arm, switch it off and let it cool",
    8: "draws too much current. Check that nothing is in its way",
    OVERLOAD: "is overloaded. Free it; if this comes back, support the arm and switch it off and on",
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
    def trouble(self) -> str:
        """A sentence on what ails it, if anything does."""
        text = next((text for bit, text in ERRORS.items() if self.errors & bit), "")
        return text and f"{named(self.servo)} {text.format(volts=self.volts, degrees=self.degrees)}."
