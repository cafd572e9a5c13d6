"""One DC motor behind an H-bridge on a Firmata board, and the potentiometer that says whether it turns."""

from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from typing import Annotated

from c4_arm.drivers.interface import DriverFault
from c4_arm.drivers.script import now
from c4_graph.settings import about
from c4_language import Words, say
from c4_serial.firmata import Firmata, Mode

PROGRESS = 3  # counts; more than a potentiometer's noise
RUNAWAY = 25  # counts the wrong way; more than a motor coasts
COAST = 4  # samples in which a motor that was cut runs down
WINDOW, ENDS = 24, 9  # samples over which rest is judged, and how many at each end of those are compared


@dataclass(frozen=True)
class Pins:
    enable: Annotated[int, about("The H-bridge's enable pin, with PWM", 2, 127)]
    forward: Annotated[int, about("The H-bridge's input pin that turns the motor the positive way", 2, 127)]
    reverse: Annotated[int, about("The H-bridge's input pin that turns the motor the other way", 2, 127)]
    potentiometer: Annotated[int, about("The potentiometer's analog pin, where 0 means A0", 0, 15)]


class Stalled(DriverFault):
    """A driven motor did not turn."""


class Motor:
    def __init__(self, name: str, board: Firmata, pins: Pins, rising: bool, stall_time: float) -> None:
        """`rising` says whether the counts rise when it is driven forward."""
        self._name, self._board, self._pins = name, board, pins
        self._sense, self._stall_time = 1 if rising else -1, stall_time
        self._duty = 0
        self._mark = (0, 0.0)  # the counts and the time of its last progress
        self._stale = 0  # samples that say nothing of whether it turns now

    @property
    def counts(self) -> int | None:
        return self._board.counts(self._pins.potentiometer)

    @property
    def turning(self) -> bool | None:
        """By its potentiometer, whoever drives it. None until enough samples have come since `forget`."""
        if self._board.sampled[self._pins.potentiometer] < self._stale + WINDOW:
            return None
        samples = self._board.samples(self._pins.potentiometer)[-WINDOW:]
        return abs(median(samples[-ENDS:]) - median(samples[:ENDS])) > PROGRESS

    def forget(self) -> None:
        """Its motion so far is accounted for."""
        self._stale = self._board.sampled[self._pins.potentiometer] + COAST

    def set_up(self, keys: Words) -> None:
        pins = self._pins
        for pin, mode in ((pins.enable, Mode.PWM), (pins.forward, Mode.OUTPUT), (pins.reverse, Mode.OUTPUT)):
            self._board.require(pin, mode, keys)
            self._board.set_mode(pin, mode)
        self._board.watch_channel(pins.potentiometer, keys)
        self.cut()
        self.forget()

    def drive(self, share: float) -> None:
        """From -1 to 1. Call it at every poll, for this is where a stall is noticed."""
        duty, counts = round(share * 255), self.counts or 0
        if duty * self._duty <= 0 and duty != self._duty:
            self._board.set_analog(self._pins.enable, 0)
            self._board.set_level(self._pins.forward, duty > 0)
            self._board.set_level(self._pins.reverse, duty < 0)
            self._mark = (counts, now())
        if duty and duty != self._duty:
            self._board.set_analog(self._pins.enable, abs(duty))
        self._duty = duty
        if duty:
            self._watch((counts - self._mark[0]) * self._sense * (1 if duty > 0 else -1), counts)

    def cut(self) -> None:
        """Written even to a board that has fallen silent, which may still be listening."""
        self._duty = 0
        with suppress(DriverFault):
            self._board.set_analog(self._pins.enable, 0)
            self._board.set_level(self._pins.forward, False)
            self._board.set_level(self._pins.reverse, False)

    def _watch(self, gained: int, counts: int) -> None:
        if gained >= PROGRESS:
            self._mark = (counts, now())
        elif gained < -RUNAWAY:
            raise DriverFault(say("driver-owi-wrong-way", motor=self._name))
        elif now() - self._mark[1] > self._stall_time:
            raise Stalled(say("driver-owi-stalled", motor=self._name))
