"""Six STS3215 servos on one bus, as in an SO-101: their registers and their protocol. A `Mechanics` moves them.

The frames are those of Feetech's SDK, and the registers those of LeRobot's tables. The factory's values, the rule by
which an overload trips, and that a new goal turns the torque on, are as users report them, and are not verified.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from c4_arm.emulators.device import Device

COUNT = 2 * math.pi / 4096  # rad
TOP_SPEED = 3000 * COUNT  # rad/s
STALL_TORQUE = 1.9  # N m, of the 7.4 V servo
STIFFNESS = 1.1  # N m/rad for each unit of P gain: a guess
JAW = 5  # the gripper's place among the servos
TRAVEL = tuple(
    (math.radians(low), math.radians(high))
    for low, high in ((-110, 110), (-100, 100), (-96.8, 96.8), (-95, 95), (-157, 163), (-10, 100))
)
MOUNTED = (351, 3890, 1207, 2950, 4036, 760)  # the encoder's count at each joint's zero: horns go on anyhow
OPEN_FROM = 0.1  # rad of the jaw, past which no chip stays in it

PING, READ, WRITE, STAGE, ACTION, SYNC_READ, SYNC_WRITE, EVERYONE = 1, 2, 3, 4, 5, 0x82, 0x83, 0xFE
VOLTAGE_ERROR, HEAT_ERROR, OVERLOAD_ERROR = 1, 4, 32
MODEL, ID, MIN, MAX, HOTTEST, MAX_TORQUE, PHASE, P_GAIN, OFFSET = 3, 5, 9, 11, 13, 16, 18, 21, 31
TRIPPED_TORQUE, TRIP_TIME, TRIP_TORQUE = 34, 35, 36
TORQUE, GOAL, SPEED, TORQUE_LIMIT, LOCK = 40, 42, 46, 48, 55
POSITION, PRESENT_SPEED, LOAD, VOLTAGE, TEMPERATURE, STATUS, MOVING = 56, 58, 60, 62, 63, 65, 66
FACTORY = {0: 3, 1: 10, 7: 250, 8: 1, HOTTEST: 70, 14: 80, 15: 40, PHASE: 0x1C, P_GAIN: 32, 22: 32, LOCK: 1}
FACTORY |= {TRIPPED_TORQUE: 20, TRIP_TIME: 200, TRIP_TORQUE: 80, VOLTAGE: 74, TEMPERATURE: 31}


@dataclass(frozen=True)
class Command:
    """What a servo's electronics ask of its motor."""

    torque_on: bool
    goal: float  # rad, in the URDF's convention
    speed: float  # rad/s at most
    torque_limit: float  # share of the stall torque, 0 to 1
    p_gain: int  # the register: 16 as LeRobot leaves it, 32 from the factory. See STIFFNESS.


class Mechanics(Protocol):
    """Five joints and the jaw, in the order of their ids."""

    @property
    def angles(self) -> Sequence[float]:
        """On the motor's side of any play, in rad, in the URDF's convention."""

    @property
    def loads(self) -> Sequence[float]:
        """Each motor's torque as a share of the stall torque, -1 to 1, positive towards a greater angle."""

    def advance(self, seconds: float, commands: Sequence[Command]) -> None: ...


class SimpleMechanics:
    """Each joint lags behind its goal and sags under a weight. Without torque it stays where `angles` puts it."""

    LAG = 0.04  # s

    def __init__(self, angles: Sequence[float] = (0.0,) * 6) -> None:
        self.angles = list(angles)
        self.loads = [0.0] * 6
        self.chip: float | None = None  # the jaw's angle on a chip, if there is one to close on

    def advance(self, seconds: float, commands: Sequence[Command]) -> None:
        lift, elbow, wrist = self.angles[1:4]
        hand = 0.1 * math.cos(lift + elbow + wrist)
        forearm = hand + 0.3 * math.cos(lift + elbow)
        weights = (0.0, forearm + 0.35 * math.sin(lift), forearm, hand, 0.0, 0.0)  # N m
        for index, (command, weight) in enumerate(zip(commands, weights, strict=True)):
            self.loads[index] = 0.0
            if not command.torque_on:
                continue
            stiffness, angle = STIFFNESS * max(command.p_gain, 1), self.angles[index]
            step = (command.goal + weight / stiffness - angle) * min(1.0, seconds / self.LAG)
            low, high = TRAVEL[index]
            if index == JAW and self.chip is not None and angle >= self.chip:
                low = self.chip
            self.angles[index] = angle = _within(angle + _capped(step, command.speed * seconds), low, high)
            self.loads[index] = _capped((command.goal - angle) * stiffness / STALL_TORQUE, command.torque_limit)


class Servo:
    """One servo's memory. A test may change it, or unplug the servo."""

    def __init__(self, number: int) -> None:
        self.memory = bytearray(256)
        self.plugged = True
        self.staged = b""
        self.strained = 0.0  # s for which the load has been too high
        for address, value in (FACTORY | {ID: number}).items():
            self.memory[address] = value
        for address, value in ((MODEL, 777), (MAX, 4095), (MAX_TORQUE, 1000), (TORQUE_LIMIT, 1000)):
            self.put(address, value)
        self.eeprom = self.memory[:TORQUE]  # what a power cut leaves

    def word(self, address: int, sign_bit: int = 15) -> int:
        value = int.from_bytes(self.memory[address : address + 2], "little")
        return -(value & ~(1 << sign_bit)) if value >> sign_bit & 1 else value

    def put(self, address: int, value: int, sign_bit: int = 15) -> None:
        self.memory[address : address + 2] = (abs(value) | (value < 0) << sign_bit).to_bytes(2, "little")

    def write(self, data: bytes) -> None:
        """An address, then the bytes for it."""
        for address, value in enumerate(data[1:], data[0]):
            if ID <= address < POSITION or 80 <= address <= 86:
                self.memory[address] = value
            if ID <= address < TORQUE and not self.memory[LOCK]:
                self.eeprom[address] = value
            if address == GOAL:
                self.memory[TORQUE] = 1
            if address == TORQUE and not value and self.memory[ID] != JAW + 1:  # a jaw has needed a power cycle
                self.memory[STATUS] &= ~OVERLOAD_ERROR

    def restart(self) -> None:
        self.memory[:POSITION] = self.eeprom + bytes(LOCK - TORQUE) + b"\x01"
        self.put(TORQUE_LIMIT, self.word(MAX_TORQUE))
        self.memory[STATUS], self.strained = 0, 0.0


class FeetechBus(Device):
    """A calibrated joint reads its true angle plus its `zero_errors` (rad). `corrupt` is the share of bad replies."""

    def __init__(
        self,
        mechanics: Mechanics | None = None,
        zero_errors: Sequence[float] = (),
        calibrated: bool = True,
        corrupt: float = 0.0,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.mechanics: Mechanics = mechanics or SimpleMechanics()
        self.servos = [Servo(number) for number in range(1, 7)]
        self.corrupt = corrupt
        self._random = random.Random(seed)
        self._inbox = bytearray()
        self._jaw_open = self.mechanics.angles[JAW] > OPEN_FROM
        if calibrated:
            for index, error in enumerate([*zero_errors, *[0.0] * (6 - len(zero_errors))]):
                self._leave_as_lerobot_does(index, error)
        self._sense(self.mechanics.angles, 1.0)

    @property
    def position(self) -> tuple[float, ...]:
        return tuple(self.mechanics.angles[:JAW])

    def connected(self) -> None:
        """The SDK flushes the port before every request, and the servos never know."""

    def alarm(self) -> None:
        """The elbow's overload protection trips."""
        self.servos[2].memory[STATUS] |= OVERLOAD_ERROR

    def power_cycle(self) -> None:
        for servo in self.servos:
            servo.restart()

    def run_away(self) -> None:
        """Another program has sent the base slowly to its far end."""
        pan = self.servos[0]
        pan.put(SPEED, 100)
        pan.put(GOAL, pan.word(MAX if pan.word(POSITION) < 2048 else MIN))
        pan.memory[TORQUE] = 1

    def receive(self, data: bytes) -> None:
        inbox = self._inbox
        inbox += data
        while len(inbox) >= 4:
            if inbox[:2] != b"\xff\xff" or inbox[2] == 0xFF or inbox[3] < 2:
                del inbox[0]
                continue
            if len(inbox) < inbox[3] + 4:
                return
            frame = bytes(inbox[2 : inbox[3] + 4])
            del inbox[: len(frame) + 2]
            if sum(frame) & 0xFF == 0xFF:
                self._obey(frame[0], frame[2], frame[3:-1])

    def advance(self, seconds: float) -> None:
        before = tuple(self.mechanics.angles)
        if not self.stalled:
            self.mechanics.advance(seconds, [self._command(index) for index in range(6)])
        self._sense(before, seconds)
        was_open, self._jaw_open = self._jaw_open, self.mechanics.angles[JAW] > OPEN_FROM
        if self._jaw_open != was_open:
            self.announce("gripper opened" if self._jaw_open else "gripper closed")

    def _leave_as_lerobot_does(self, index: int, error: float) -> None:
        servo, (low, high) = self.servos[index], TRAVEL[index]
        zero = 2047.5 + error / COUNT  # what the true zero reads
        if index == JAW:
            zero -= 400
            ends = round(zero + (low - error) / COUNT), round(zero + (high - error) / COUNT)
            servo.put(MAX_TORQUE, 500)
            servo.put(28, 250)
            servo.memory[TRIP_TORQUE] = 25
        elif index == 4:
            ends = 0, 4095
        else:
            shift = (54, 7, -83, -68)[index]  # nobody holds the arm at the very middle
            zero += shift
            ends = round(2047.5 + shift + low / COUNT), round(2047.5 + shift + high / COUNT)
        servo.put(OFFSET, max(-2047, (MOUNTED[index] - round(zero) + 2048) % 4096 - 2048), 11)
        servo.put(MIN, ends[0])
        servo.put(MAX, ends[1])
        servo.memory[7], servo.memory[PHASE], servo.memory[P_GAIN] = 0, 0x0C, 16
        servo.eeprom = servo.memory[:TORQUE]
        servo.restart()

    def _command(self, index: int) -> Command:
        servo, angle = self.servos[index], self.mechanics.angles[index]
        memory = servo.memory
        goal = _within(servo.word(GOAL), servo.word(MIN), servo.word(MAX))
        limit = servo.word(TORQUE_LIMIT) / 1000
        if memory[STATUS] & OVERLOAD_ERROR:
            limit = min(limit, memory[TRIPPED_TORQUE] / 100)
        return Command(
            torque_on=memory[TORQUE] == 1 and not memory[STATUS] & HEAT_ERROR,
            goal=angle + (goal - self._reading(index)) * COUNT,
            speed=min(abs(servo.word(SPEED)) * COUNT or TOP_SPEED, TOP_SPEED),
            torque_limit=min(limit, 1.0),
            p_gain=memory[P_GAIN],
        )

    def _reading(self, index: int) -> float:
        count = MOUNTED[index] + self.mechanics.angles[index] / COUNT - self.servos[index].word(OFFSET, 11)
        return (count + 0.5) % 4096 - 0.5

    def _sense(self, before: Sequence[float], seconds: float) -> None:
        for index, (servo, angle, load) in enumerate(
            zip(self.servos, self.mechanics.angles, self.mechanics.loads, strict=True)
        ):
            memory = servo.memory
            speed = int(_capped((angle - before[index]) / COUNT / seconds / 50, 600)) * 50
            servo.put(POSITION, round(self._reading(index)) % 4096)
            servo.put(PRESENT_SPEED, speed)
            servo.put(LOAD, round(_capped(-load, 1.0) * 1000), 10)
            memory[MOVING] = speed != 0
            servo.strained = servo.strained + seconds if abs(load) * 100 > memory[TRIP_TORQUE] else 0.0
            memory[STATUS] &= OVERLOAD_ERROR
            memory[STATUS] |= OVERLOAD_ERROR * (servo.strained > memory[TRIP_TIME] / 100)
            memory[STATUS] |= HEAT_ERROR * (memory[TEMPERATURE] > memory[HOTTEST])
            memory[STATUS] |= VOLTAGE_ERROR * (not memory[15] <= memory[VOLTAGE] <= memory[14])

    def _obey(self, number: int, instruction: int, data: bytes) -> None:
        if instruction == SYNC_READ and len(data) >= 2:
            for each in data[2:]:
                self._obey(each, READ, data[:2])
        elif instruction == SYNC_WRITE and len(data) >= 2:
            for at in range(2, len(data) - data[1], data[1] + 1):
                for servo in self._called(data[at]):
                    servo.write(data[:1] + data[at + 1 : at + 1 + data[1]])
        else:
            called = self._called(number)
            for servo in called:
                answer = b""
                if instruction == READ and len(data) == 2:
                    answer = bytes(servo.memory[data[0] : data[0] + min(data[1], 250)])
                elif instruction == WRITE and data:
                    servo.write(data)
                elif instruction == STAGE:
                    servo.staged = data
                elif instruction == ACTION and servo.staged:
                    servo.write(servo.staged)
                    servo.staged = b""
                if number != EVERYONE or instruction == PING:
                    self._reply(servo, answer, collides=number != EVERYONE and len(called) > 1)

    def _called(self, number: int) -> list[Servo]:
        return [servo for servo in self.servos if servo.plugged and number in (servo.memory[ID], EVERYONE)]

    def _reply(self, servo: Servo, data: bytes, collides: bool) -> None:
        body = bytes([servo.memory[ID], len(data) + 2, servo.memory[STATUS]]) + data
        frame = bytearray(b"\xff\xff" + body + bytes([~sum(body) & 0xFF]))
        if collides or self._random.random() < self.corrupt:
            frame[self._random.randrange(len(frame))] ^= 1 << self._random.randrange(8)
        self.outbox += frame


def _within(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def _capped(value: float, most: float) -> float:
    return _within(value, -most, most)
