"""An Arduino Mega running StandardFirmata, and the motors, servo and switches on its pins.

The sources are firmata/arduino 2.5.9 (StandardFirmata.ino, Firmata.cpp, FirmataParser.cpp, Boards.h) and
HardwareSerial.cpp in Arduino's AVR core.
"""

import random
from dataclasses import dataclass

from c4_arm.emulators.device import Device

PINS, FIRST_ANALOG = 70, 54
PWM_PINS = {*range(2, 14), 44, 45, 46}
I2C_PINS = {20, 21}
INPUT, OUTPUT, ANALOG, PWM, SERVO, I2C, PULL_UP = 0, 1, 2, 3, 4, 6, 11
LENGTHS = {0x90: 3, 0xC0: 2, 0xD0: 2, 0xE0: 3, 0xF4: 3, 0xF5: 3, 0xF9: 1, 0xFF: 1}  # of a message, by its first byte
BOOT_TIME = 2.96  # s from a reset to its first word
BLINK_TIME = 2.125  # s at the end of that: Firmata.begin opens the port, and then blinks the version
BYTE_RATE = 57600 / 10  # a second, each way
BUFFER = 63  # bytes; each of HardwareSerial's two rings has 64 places, and keeps one free
CREEP = 0.3  # the share of full drive of a motor that was left on
FRICTION = 0.2  # the share of full drive below which a motor only hums
SPIN_UP = 0.03  # s
SERVO_SPEED = 5000.0  # us of pulse width a second


@dataclass
class Motor:
    """A geared DC motor behind an H-bridge, with a potentiometer on its joint. Angles are in rad."""

    enable: int
    forward: int
    reverse: int
    channel: int
    zero: float  # counts at angle 0
    counts_per_rad: float
    angle: float = 0.0
    top_speed: float = 0.45  # rad/s
    speed: float = 0.0
    stops: tuple[float, float] | None = None  # the angles that it cannot pass


@dataclass
class Jaws:
    """Where a gripper counts as open and as closed: a servo's pulse widths, or a motor's angles."""

    open: float
    closed: float
    at: float
    pin: int | None = None
    motor: Motor | None = None

    @property
    def is_open(self) -> bool:
        return abs(self.at - self.open) < abs(self.at - self.closed)


class FirmataBoard(Device):
    """It has no watchdog, as the real sketch has none: a motor runs until it is told otherwise or the board resets."""

    def __init__(self) -> None:
        super().__init__()
        self.motors: list[Motor] = []
        self.jaws: Jaws | None = None
        self.grounded: set[int] = set()
        """The pins that a closed switch pulls low."""
        self.overflowed = 0
        """How many bytes were lost to a full receive buffer."""
        self._noise = random.Random(0)
        self.connected()

    @property
    def position(self) -> tuple[float, ...]:
        return tuple(motor.angle for motor in self.motors if not self.jaws or motor is not self.jaws.motor)

    @property
    def driven(self) -> bool:
        """Whether any motor has current."""
        return any(map(self._drive, self.motors))

    def connected(self) -> None:
        self._booting = BOOT_TIME
        self._line, self._received, self._unsent = bytearray(), bytearray(), bytearray()
        self._message, self._byte_times = bytearray(), 0.0
        self._interval, self._since_sample = 0.019, 0.0
        self._values = [0] * PINS
        self._reset()

    def alarm(self) -> None:
        self.connected()  # motors that share its supply have browned the board out

    def run_away(self) -> None:
        """Leaves the first joint driven slowly towards its farther end, as a client that was killed would."""
        motor = self.motors[0]
        forward = motor.angle <= sum(motor.stops or ()) / 2
        self._modes[motor.enable], self._values[motor.enable] = PWM, round(CREEP * 255)
        self._values[motor.forward], self._values[motor.reverse] = forward, not forward

    def receive(self, data: bytes) -> None:
        if self._booting <= BLINK_TIME:  # before that, the bootloader takes it
            self._line += data

    def advance(self, seconds: float) -> None:
        for motor in self.motors:
            self._turn(motor, seconds)
        if self.jaws:
            self._grip(self.jaws, seconds)
        self._carry(seconds)
        if self._booting:
            self._booting = max(0.0, self._booting - seconds)
            if not self._booting:
                self._obey(0xF9)
                self._sysex(b"\x79")
        if self._busy:
            return
        for port, last in self._ports.items():
            if self._levels(port) != last:
                self._report_port(port)
        self._since_sample += seconds
        if self._since_sample >= self._interval:
            self._since_sample %= self._interval
            for channel in sorted(self._channels):
                self._report_channel(channel)

    @property
    def _busy(self) -> bool:
        """The sketch reads nothing while it blinks, or while Serial.write waits for room."""
        return self._booting > 0 or len(self._unsent) > BUFFER

    def _carry(self, seconds: float) -> None:
        """Moves bytes both ways at the line's speed."""
        count, self._byte_times = divmod(self._byte_times + seconds * BYTE_RATE, 1)
        for _ in range(int(count)):
            if not (self._line or self._received or self._unsent):
                break
            if self._unsent:
                self.outbox.append(self._unsent.pop(0))
            if self._line and len(self._received) < BUFFER:
                self._received.append(self._line.pop(0))
            elif self._line:
                del self._line[0]
                self.overflowed += 1
            while self._received and not self._busy:
                self._parse(self._received.pop(0))

    def _parse(self, byte: int) -> None:
        message = self._message
        if byte & 0x80 and message[:1] != b"\xf0":  # a sysex swallows even commands, until it is ended
            message.clear()
        message.append(byte)
        first = message[0]
        if first == 0xF0 and byte == 0xF7:
            self._sysex(bytes(message[1:-1]))
            message.clear()
        elif len(message) == LENGTHS.get(first if first >= 0xF0 else first & 0xF0):
            self._obey(*message)
            message.clear()

    def _drive(self, motor: Motor) -> float:
        duty = self._values[motor.enable] / 255 if self._modes[motor.enable] == PWM else 0.0
        return duty * (self._values[motor.forward] - self._values[motor.reverse])

    def _turn(self, motor: Motor, seconds: float) -> None:
        drive = self._drive(motor)
        wanted = drive * motor.top_speed if abs(drive) > FRICTION else 0.0
        motor.speed = 0.0 if self.stalled else motor.speed + (wanted - motor.speed) * min(1.0, seconds / SPIN_UP)
        motor.angle += motor.speed * seconds
        if motor.stops:
            motor.angle = min(max(motor.angle, motor.stops[0]), motor.stops[1])

    def _grip(self, jaws: Jaws, seconds: float) -> None:
        was_open = jaws.is_open
        if jaws.motor:
            jaws.at = jaws.motor.angle
        elif jaws.pin is not None and self._modes[jaws.pin] == SERVO and self._values[jaws.pin]:
            reach = SERVO_SPEED * seconds
            jaws.at += min(max(self._values[jaws.pin] - jaws.at, -reach), reach)
        if jaws.is_open != was_open:
            self.announce("gripper opened" if jaws.is_open else "gripper closed")

    def _reset(self) -> None:
        self._modes = [OUTPUT] * FIRST_ANALOG + [ANALOG] * (PINS - FIRST_ANALOG)
        self._ports: dict[int, int] = {}
        self._channels: set[int] = set()

    def _obey(self, command: int, first: int = 0, second: int = 0) -> None:
        kind, index, value = command & 0xF0, command & 0x0F, first | second << 7
        if command == 0xF9:
            self._unsent += b"\xf9\x02\x05"
        elif command == 0xFF:
            self._reset()
        elif command == 0xF4 and first < PINS and second in _modes_of(first):
            self._modes[first] = second
            if second == PWM:
                self._values[first] = 0
        elif command == 0xF5 and first < PINS and self._modes[first] == OUTPUT:
            self._values[first] = second
        elif kind == 0x90:
            for pin in range(index * 8, min(index * 8 + 8, PINS)):
                self._obey(0xF5, pin, value >> pin % 8 & 1)
        elif kind == 0xE0:
            self._write(index, value)
        elif kind == 0xC0 and first:
            self._channels.add(index)
            self._report_channel(index)
        elif kind == 0xC0:
            self._channels.discard(index)
        elif kind == 0xD0 and first:
            self._report_port(index)
        elif kind == 0xD0:
            self._ports.pop(index, None)

    def _sysex(self, body: bytes) -> None:
        command, data = body[:1], body[1:]
        if command == b"\x79":
            name = b"".join(bytes((letter, 0)) for letter in b"StandardFirmata.ino")
            self._unsent += b"\xf0\x79\x02\x05" + name + b"\xf7"
        elif command == b"\x6b":
            bits = {ANALOG: 10, PWM: 8, SERVO: 14}
            pins = (b"".join(bytes((mode, bits.get(mode, 1))) for mode in _modes_of(pin)) for pin in range(PINS))
            self._unsent += b"\xf0\x6c" + b"\x7f".join(pins) + b"\x7f\xf7"
        elif command == b"\x7a" and len(data) >= 2:
            self._interval = max(1, data[0] | data[1] << 7) / 1000
        elif command == b"\x70" and len(data) >= 5:
            self._obey(0xF4, data[0], SERVO)
        elif command == b"\x6f" and len(data) >= 2:
            self._write(data[0], sum(part << 7 * place for place, part in enumerate(data[1:])))

    def _write(self, pin: int, value: int) -> None:
        if pin < PINS and self._modes[pin] == PWM:
            self._values[pin] = min(value, 255)
        elif pin < PINS and self._modes[pin] == SERVO:  # the Servo library takes small numbers for degrees
            self._values[pin] = value if value >= 544 else round(544 + min(value, 180) * (2400 - 544) / 180)

    def _levels(self, port: int) -> int:
        pins = range(port * 8, min(port * 8 + 8, PINS))
        return sum(1 << pin % 8 for pin in pins if self._modes[pin] == PULL_UP and pin not in self.grounded)

    def _report_port(self, port: int) -> None:
        self._ports[port] = levels = self._levels(port)
        self._unsent += bytes((0x90 | port, levels & 0x7F, levels >> 7))

    def _report_channel(self, channel: int) -> None:
        wired = (motor.zero + motor.angle * motor.counts_per_rad for motor in self.motors if motor.channel == channel)
        counts = min(max(round(next(wired, 0.0) + self._noise.uniform(-0.6, 0.6)), 0), 1023)
        self._unsent += bytes((0xE0 | channel, counts & 0x7F, counts >> 7))


def _modes_of(pin: int) -> list[int]:
    if pin < 2:  # the serial port's
        return []
    has = {ANALOG: pin >= FIRST_ANALOG, PWM: pin in PWM_PINS, SERVO: True, I2C: pin in I2C_PINS}
    return [INPUT, PULL_UP, OUTPUT, *(mode for mode in has if has[mode])]
