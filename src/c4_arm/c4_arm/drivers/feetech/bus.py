"""Takes turns on the servos' one wire without ever waiting: each round sends what is queued, then asks all six."""

from collections.abc import Mapping
from dataclasses import dataclass

from scservo_sdk import GroupSyncRead, protocol_packet_handler

from c4_arm.drivers import script
from c4_arm.drivers.feetech import servos
from c4_arm.drivers.feetech.port import Port
from c4_arm.drivers.feetech.servos import GOAL, MODEL, NAMES, SETTINGS, STATE, STS3215, TORQUE, Register, Reply, named
from c4_arm.drivers.interface import DriverFault

FRAME = 6  # bytes around a reply's data
QUIET = 0.05  # s without a byte, after which a reply is lost; as in the SDK
SILENCE = 0.5  # s
TRIES = 6  # as well, since the one who was held up may be this process


@dataclass(frozen=True)
class Sample:
    time: float  # none of it is older than this
    servos: Mapping[int, Reply]


class Bus:
    """The SDK builds and checks the packets. A corrupt or lost reply is asked for again."""

    def __init__(self, port: str) -> None:
        self.port_name = port
        self.settings: Mapping[int, Reply] = {}
        self.sample = Sample(0.0, {})  # the last STATE
        self._port: Port | None = None
        self._writes: dict[Register, dict[int, int]] = {}
        self._block = STATE
        self._heard: dict[int, Reply] = {}
        self._inbox = bytearray()
        self._asked: list[int] = []
        self._began = self._last_byte = 0.0
        self._tries = 0

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def open(self, calibrated: tuple[int, ...] = ()) -> None:
        """A failure frees the port, so that a calibration can have it."""
        try:
            if self._port is None:
                self._port = Port(self.port_name)
                self.port_name = self._port.name
                self._packets = protocol_packet_handler(self._port, 0)
                self._parser = GroupSyncRead(self._packets, 0, 0)
                for servo, settings in self.read(SETTINGS).items():
                    if settings[MODEL] != STS3215:
                        raise DriverFault(f"{named(servo)} is model {settings[MODEL]}, not an STS3215 ({STS3215}).")
                self.read(STATE)
            servos.check_calibrated(self.settings, calibrated)
        except DriverFault:
            self.close()
            raise

    def close(self) -> None:
        port, self._port, self._asked = self._port, None, []
        if port is not None:
            port.close()

    def write(self, register: Register, values: Mapping[int, int]) -> None:
        """Queues it for the next round. No servo acknowledges it."""
        if values:
            self._writes.setdefault(register, {}).update(values)

    def flush(self) -> None:
        """Out of turn this may collide with a reply, so whoever does that must check and repeat."""
        writes, self._writes = self._writes, {}
        for register, values in writes.items() if self._port else ():
            data = [byte for servo, value in values.items() for byte in (servo, *register.encode(value))]
            if data:
                self._packets.syncWriteTxOnly(register.address, register.size, data, len(data))

    def listen(self) -> None:
        """Takes in what has come, which may make a new `sample`."""
        if self._port is None:
            raise DriverFault("The arm's port is not open.")
        if data := self._port.read():
            self._inbox += data
            self._last_byte = script.now()
        size = len(self._block)
        whole = len(self._inbox) >= len(self._asked) * (size + FRAME)
        if not self._asked or not (whole or script.now() - self._last_byte > QUIET):
            return
        for servo in self._asked:
            if reply := self._parser.readRx(self._inbox, servo, size)[0]:
                self._heard[servo] = Reply(self._block, reply[0], bytes(reply[1:]))
        self._asked = []
        if len(self._heard) == len(NAMES):
            heard, self._heard, self._tries = dict(sorted(self._heard.items())), {}, 0
            if self._block is STATE:
                self.sample = Sample(self._began, heard)
            else:
                self.settings = heard
        elif self._tries >= TRIES and script.now() - self._began > SILENCE:
            raise DriverFault(self._absentees())

    def speak(self, block: range = STATE) -> None:
        """Starts a round, unless one is under way."""
        if self._asked:
            return
        self.flush()
        if block is not self._block or not self._tries:
            self._block, self._heard, self._tries, self._began = block, {}, 0, script.now()
        self._asked = [servo for servo in NAMES if servo not in self._heard]
        self._inbox.clear()
        self._tries += 1
        self._last_byte = script.now()
        self._packets.syncReadTx(block.start, len(block), self._asked, len(self._asked))

    def read(self, block: range) -> Mapping[int, Reply]:
        """Waits for replies that are newer than all that is queued."""
        self._end_round()
        self._tries = 0
        while True:
            self.speak(block)
            self._end_round()
            if not self._tries:
                return self.sample.servos if block is STATE else self.settings

    def store(self, writes: Mapping[Register, Mapping[int, int]]) -> None:
        """Writes these in order, and waits until they read back. They must all be in one block."""
        wanted = [(register, servo, value) for register, values in writes.items() for servo, value in values.items()]
        for _ in range(TRIES if wanted else 0):
            for register, values in writes.items():
                self.write(register, values)
            found = self.read(STATE if wanted[0][0].address in STATE else SETTINGS)
            if not (wrong := [(key, servo) for key, servo, value in wanted if found[servo][key] != value]):
                return
        if wanted:
            register, servo = wrong[0]
            raise DriverFault(
                f"{named(servo)} does not take a new value in register {register.address}. "
                "Support the arm, and switch it off and on."
            )

    def take_hold(self, speeds: Mapping[int, int], torque: int, slack: int) -> dict[int, int]:
        """Turns these servos on where they are, and returns their goals. One that is on keeps a goal within `slack`."""
        phases = {one: self.settings[one][servos.PHASE] for one in speeds}
        self.store(
            {servos.PHASE: {one: was ^ servos.MANY_TURNS for one, was in phases.items() if was & servos.MANY_TURNS}}
        )
        states = self.read(STATE)
        tripped = {one: 0 for one in speeds if states[one].errors == servos.OVERLOAD}
        servos.check_health(states, tuple(one for one in speeds if one not in tripped))
        goals = {one: states[one].position for one in speeds}
        for one in speeds:
            if states[one][TORQUE] and one not in tripped and abs(states[one][GOAL] - goals[one]) <= slack:
                goals[one] = states[one][GOAL]
        self.write(TORQUE, tripped)  # off for an instant, which may clear it
        # The goal is confirmed before the torque is asked for: an old one would fling the arm there.
        self.store(
            {
                servos.TORQUE_LIMIT: dict.fromkeys(speeds, torque),
                GOAL: goals,
                servos.SPEED: speeds,
                servos.ACCELERATION: dict.fromkeys(speeds, 254),
            }
        )
        self.store({TORQUE: dict.fromkeys(speeds, 1)})
        self.check_holding(tuple(speeds))
        return goals

    def let_go(self, which: tuple[int, ...]) -> None:
        for one in which:
            self._writes.get(GOAL, {}).pop(one, None)  # a goal would turn it on again
        self.store({TORQUE: dict.fromkeys(which, 0)})

    def check_holding(self, which: tuple[int, ...]) -> None:
        servos.check_health(self.sample.servos, which)
        if limp := [named(one) for one in which if not self.sample.servos[one][TORQUE]]:
            raise DriverFault(f"The torque went off in {', '.join(limp)}. Check the arm's power supply.")

    def _end_round(self) -> None:
        self.listen()
        while self._asked:
            script.sleep(0.002)
            self.listen()

    def _absentees(self) -> str:
        if not self._heard:
            return (
                f"No servo answers on {self.port_name}. Check the arm's power supply, the cable to its first servo, "
                "and that the board's jumpers are set for USB. New servos need their ids from `lerobot-setup-motors`."
            )
        missing = " or ".join(named(servo) for servo in NAMES if servo not in self._heard)
        return f"There is no answer from {missing}. Check the cable into the first of those, and its id."
