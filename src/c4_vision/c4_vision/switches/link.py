"""Reads the reed switches from an Arduino running StandardFirmata."""

from collections.abc import Sequence

from c4_graph.errors import UsageError
from c4_language import say
from c4_serial.firmata import Firmata
from c4_vision.errors import SwitchError
from c4_vision.switches.cells import CELLS

PINS = list(range(2, 2 + CELLS))
TIMEOUT = 1.0  # s


class SwitchLink:
    """Each switch joins its pin to ground, against the pin's own pull-up. After an error, make a new link."""

    def __init__(self, port: str, pins: Sequence[int]) -> None:
        if not port or not isinstance(port, str):
            raise UsageError("switches: port is missing. It takes the Arduino's serial port, such as /dev/ttyACM0")
        sound = isinstance(pins, list | tuple) and all(type(pin) is int and 2 <= pin < 128 for pin in pins)
        if not sound or not len(pins) == len(set(pins)) == CELLS:
            raise UsageError(
                f"switches: pins is {pins}, but it takes {CELLS} different pins from 2 up, for cells 1 to 9"
            )
        self._pins = pins
        self._board = Firmata(port, say("vision-switches-port"), TIMEOUT, SwitchError)

    def open(self) -> None:
        self._board.open()
        for pin in self._pins:
            self._board.watch_pin(pin, say("vision-switches-pins"))

    def read(self) -> tuple[bool, ...] | None:
        """Which switches are closed; None until the board has said."""
        self._board.listen()
        levels = [self._board.level(pin) for pin in self._pins]
        return None if None in levels else tuple(not level for level in levels)

    def close(self) -> None:
        self._board.close()
