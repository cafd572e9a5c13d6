"""A client for an Arduino running StandardFirmata. Only `open` waits; `listen` must be called often.

It is written by hand because pyFirmata does not notice a board that falls silent or restarts.

The board keeps 63 unread bytes and drops the rest. It reads faster than the line brings them, except while it starts
and while it lists its capabilities, so `open` writes next to nothing until both are over.
"""

import math
from collections import Counter, deque
from collections.abc import Callable
from enum import IntEnum
from time import monotonic, sleep

from c4_language import Words, say
from c4_serial.port import Fault, SerialPort

BAUD = 57600
BOOT_TIME = 8.0  # s; opening the port restarts the board, which then blinks its version
QUIET_TIME = 2.0  # s in which the bootloader is left alone
ASK_PERIOD = 1.0  # s before a question is repeated
PING_PERIOD = 0.05  # s
SAMPLE_PERIOD = 15  # ms
HISTORY = 32  # samples kept of each analog input
LONGEST = 2048  # bytes in a message
DIGITAL, REPORT_ANALOG, REPORT_DIGITAL, ANALOG = 0x90, 0xC0, 0xD0, 0xE0
SYSEX, SET_MODE, SET_LEVEL, END_SYSEX, VERSION = 0xF0, 0xF4, 0xF5, 0xF7, 0xF9
ASK_CAPABILITIES, CAPABILITIES, WRITE_ANALOG, FIRMWARE, SAMPLING = 0x6B, 0x6C, 0x6F, 0x79, 0x7A
PING = (END_SYSEX, VERSION)  # a sysex whose end was lost would swallow every later command


class Mode(IntEnum):
    OUTPUT = 1
    ANALOG = 2
    PWM = 3
    SERVO = 4
    PULL_UP = 11


class Firmata:
    """Every failure is raised as `fault(words)`. `key` is the setting that names the port."""

    def __init__(self, port: str, key: str | Words, timeout: float, fault: Fault) -> None:
        self._port, self._key, self._timeout, self._fault = port, key, timeout, fault
        self._serial = SerialPort(port, BAUD, "Arduino", key, fault)
        self._message = bytearray()
        self._modes: list[set[int]] = []
        self._samples: dict[int, deque[int]] = {}
        self._ports: dict[int, int | None] = {}
        self.sampled: Counter[int] = Counter()
        """How many samples each analog input has sent."""
        self._pinged, self._unanswered_since = -math.inf, math.inf
        self.answers = 0
        """How many pings it has answered."""

    def open(self) -> None:
        if self._serial.is_open:
            return
        self._serial.open()
        self._ask(PING, lambda: self.answers > 0, after=QUIET_TIME)
        self._ask((SYSEX, ASK_CAPABILITIES, END_SYSEX), lambda: bool(self._modes))
        answers = self.answers  # it answers in order, so the next comes after any second list
        self._ask(PING, lambda: self.answers > answers)
        self._write(SYSEX, SAMPLING, SAMPLE_PERIOD, 0, END_SYSEX)

    def close(self) -> None:
        self._serial.close()

    def listen(self) -> None:
        """Takes in what has come, and pings."""
        started = monotonic()
        self._read()
        if started - self._unanswered_since > self._timeout:
            raise self._fault(say("serial-silent", port=self._port))
        if started - self._pinged >= PING_PERIOD:
            # Levels are sent only when they change, and have no checksum, so a spoilt one would stand for ever.
            self._write(*PING, *(byte for port in self._ports for byte in (REPORT_DIGITAL | port, 1)))
            self._pinged = monotonic()
            self._unanswered_since = min(self._unanswered_since, self._pinged)

    def require(self, pin: int, mode: Mode, key: str | Words) -> None:
        if pin >= len(self._modes) or mode not in self._modes[pin]:
            raise self._fault(say("serial-no-mode", pin=pin, port=self._port, mode=mode.name, key=key))

    def set_mode(self, pin: int, mode: Mode) -> None:
        self._write(SET_MODE, pin, mode)

    def set_level(self, pin: int, high: bool) -> None:
        self._write(SET_LEVEL, pin, high)

    def set_analog(self, pin: int, value: int) -> None:
        """A duty from 0 to 255, or a servo's pulse in microseconds."""
        self._write(SYSEX, WRITE_ANALOG, pin, value & 0x7F, value >> 7, END_SYSEX)

    def watch_pin(self, pin: int, key: str | Words) -> None:
        self.require(pin, Mode.PULL_UP, key)
        self.set_mode(pin, Mode.PULL_UP)
        self._ports[pin // 8] = None

    def level(self, pin: int) -> bool | None:
        """None until it has been reported."""
        levels = self._ports[pin // 8]
        return None if levels is None else bool(levels >> pin % 8 & 1)

    def watch_channel(self, channel: int, key: str | Words) -> None:
        if channel >= sum(Mode.ANALOG in modes for modes in self._modes):
            raise self._fault(say("serial-no-input", port=self._port, channel=channel, key=key))
        self._samples[channel] = deque(maxlen=HISTORY)
        self._write(REPORT_ANALOG | channel, 1)

    def counts(self, channel: int) -> int | None:
        """The median of the last three samples, which one spike cannot move. None until there are three."""
        samples = self.samples(channel)[-3:]
        return sorted(samples)[1] if len(samples) == 3 else None

    def samples(self, channel: int) -> list[int]:
        """The latest, oldest first."""
        return list(self._samples[channel])

    def _ask(self, question: tuple[int, ...], answered: Callable[[], bool], after: float = 0) -> None:
        due, deadline = monotonic() + after, monotonic() + BOOT_TIME
        while not answered():
            if monotonic() > deadline:
                raise self._fault(say("serial-no-firmata", port=self._port, key=self._key))
            if monotonic() >= due:
                self._write(*question)
                due = monotonic() + ASK_PERIOD
            sleep(0.002)
            self._read()

    def _read(self) -> None:
        message = self._message
        for byte in self._serial.read():
            if (byte & 0x80 and byte != END_SYSEX) or len(message) > LONGEST:
                message.clear()  # only a message's first byte has its top bit set, so this finds the next one
            message.append(byte)
            if message[0] == SYSEX and byte == END_SYSEX:
                self._hear_sysex(bytes(message[1:-1]))
                message.clear()
            elif message[0] != SYSEX and len(message) == 3:
                if END_SYSEX not in message:
                    self._hear(message[0], message[1] | message[2] << 7)
                message.clear()

    def _hear(self, command: int, value: int) -> None:
        kind, index = command & 0xF0, command & 0x0F
        if command == VERSION:
            self.answers += 1
            self._unanswered_since = math.inf
        elif kind == ANALOG and index in self._samples:
            self._samples[index].append(value)
            self.sampled[index] += 1
        elif kind == DIGITAL and index in self._ports:
            self._ports[index] = value

    def _hear_sysex(self, body: bytes) -> None:
        if body[:1] == bytes([CAPABILITIES]):
            self._modes = [set(pin[::2]) for pin in body[1:].split(b"\x7f")[:-1]]
        elif body[:1] == bytes([FIRMWARE]) and self._modes:  # it says its name unasked only when it starts
            raise self._fault(say("serial-restarted", port=self._port))

    def _write(self, *data: int) -> None:
        self._serial.write(bytes(data))
