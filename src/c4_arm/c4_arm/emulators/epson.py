"""An Epson controller's Remote Ethernet server, with a C3 that takes `Go JA(...)`."""

import math
import re
from collections.abc import Sequence

from c4_arm.emulators.device import Device, Travel
from c4_geometry.models import load_model

JOINTS = load_model("epson_c3").joints
RANGES = [(round(math.degrees(joint.low), 3), round(math.degrees(joint.high), 3)) for joint in JOINTS]  # deg
TOP_SPEEDS = [math.degrees(joint.max_speed) for joint in JOINTS]  # deg/s
TOP_ACCELERATION = 3000  # deg/s^2; a guess
LOW_POWER = 10  # percent of speed and acceleration; a guess
NO_DOLLAR, UNKNOWN, BAD_FORMAT, BAD_PASSWORD, NOT_READY, EXECUTING, SYSTEM = 10, 11, 12, 13, 20, 21, 99
OUT_OF_RANGE, MOTORS_OFF, BAD_STATEMENT = 4001, 4031, 3100  # controller errors; the numbers are illustrative


class EpsonController(Device):
    """The manual does not say when a motion is answered, so this does either.

    `early` answers at once, and goes on reporting Ready and taking commands while motions wait in a queue.
    Otherwise the answer comes on arrival.
    """

    def __init__(
        self,
        start: Sequence[float] = (0.0,) * 6,
        *,
        password: str = "",
        early: bool = False,
        flags: int = 11,
        terminator: str = "\r\n",
        idle_timeout: float = 60.0,
    ) -> None:
        super().__init__()
        self.put(start)
        self._password, self.early, self._flags = password, early, flags
        self._terminator, self.idle_timeout = terminator.encode(), idle_timeout
        self._inbox = b""
        self._idle = 0.0
        self._logged_in = False
        self._queue: list[tuple[float, ...]] = []
        self._travel: Travel | None = None
        self._error = 0
        self._program = False  # one is running, which `$Abort` does not end (RC+ User's Guide, "Remote Ethernet")
        self.emergency_stop = self.safeguard_open = False
        self.auto = True
        self.motors_on = self.high_power = False
        self.speed = self.acceleration = LOW_POWER

    @property
    def position(self) -> tuple[float, ...]:
        return tuple(map(math.radians, self._angles))

    @property
    def _executing(self) -> bool:
        return (self._program or not self.early) and bool(self._travel or self._queue)

    def put(self, pose: Sequence[float]) -> None:
        """Moves the arm as a person with the pendant would."""
        self._angles = tuple(map(math.degrees, pose))

    def run_away(self) -> None:
        """A slow motion that no client of ours asked for: a program's, or one left in the queue."""
        end = (self._angles[0] - math.copysign(90, self._angles[0]), *self._angles[1:])
        self._travel, self._program = Travel(self._angles, end, 5, TOP_ACCELERATION), not self.early

    def connected(self) -> None:
        self._inbox, self._idle, self._logged_in = b"", 0.0, False

    def disconnected(self) -> None:
        self._logged_in = False  # a motion runs on: nothing promises otherwise

    def alarm(self) -> None:
        if self._executing:
            self._send(f"!Execute,{SYSTEM}")
        self.emergency_stop, self.motors_on, self._program = True, False, False
        self._travel, self._queue = None, []

    def receive(self, data: bytes) -> None:
        *lines, self._inbox = (self._inbox + data).split(self._terminator)
        for line in lines:
            self._idle = 0.0
            name, _, argument = line.decode("ascii", "replace").partition(",")
            answer = self._obey(name[1:].lower(), argument) if name.startswith("$") else NO_DOLLAR
            if answer is not None:
                self._send(f"{'!' if isinstance(answer, int) else '#'}{name.removeprefix('$')},{answer}")

    def advance(self, seconds: float) -> None:
        self._idle += seconds
        if self._logged_in and self._idle > self.idle_timeout:
            self.hung_up = True
        if self._travel is None and self._queue:
            self._travel = self._plan(self._queue.pop(0))
        if self._travel is None or (self.stalled and not self._travel.done):
            return
        self._angles = self._travel.advance(seconds)
        if self._travel.done:
            self._travel = None
            self.announce("arm at rest")
            if not (self.early or self._program) and self._logged_in:
                self._send("#Execute,0")
            self._program = False

    def _plan(self, end: tuple[float, ...]) -> Travel:
        cap = 100 if self.high_power else LOW_POWER
        turns = [abs(b - a) for a, b in zip(self._angles, end, strict=True)]
        least_time = max(turn / top for turn, top in zip(turns, TOP_SPEEDS, strict=True)) or 1.0
        speed = math.hypot(*turns) / least_time * min(self.speed, cap) / 100
        return Travel(self._angles, end, speed, TOP_ACCELERATION * min(self.acceleration, cap) / 100)

    def _send(self, line: str) -> None:
        self.outbox += line.encode("ascii", "replace") + self._terminator

    def _obey(self, name: str, argument: str) -> str | int | None:
        """The reply's value, an error code, or None if the reply comes later."""
        if name == "login":
            self._logged_in = argument == self._password
            return "0" if self._logged_in else BAD_PASSWORD
        if not self._logged_in:
            return UNKNOWN
        if name == "getstatus":
            return self._status()
        if name == "logout" and not self._executing:
            self._logged_in = False
            return "0"
        if not self.auto:
            return NOT_READY
        if name == "abort" and self._program:
            return "0"
        if name in ("abort", "stop"):
            self._queue = []
            if self._travel:
                self._travel.brake()
                if self.stalled:
                    self._travel = None
            return "0"
        if self._executing:
            return EXECUTING
        blocked = self.emergency_stop or self.safeguard_open
        if name == "execute":
            if blocked or self._error:
                return NOT_READY
            return self._execute(argument[1:-1]) if re.fullmatch(r'".*"', argument) else BAD_FORMAT
        if name == "reset":
            self._error, self.emergency_stop = 0, False
        elif name in ("setmotorson", "setmotorsoff"):
            if blocked and name == "setmotorson":
                return NOT_READY
            self.motors_on = name == "setmotorson"
        else:
            return UNKNOWN
        self.high_power, self.speed, self.acceleration = False, LOW_POWER, LOW_POWER
        return "0"

    def _status(self) -> str:
        flags = (
            *(False, False, self.auto, False, False),  # Test, Teach, Auto, Warning, SError
            *(self.safeguard_open, self.emergency_stop, bool(self._error), False, self._executing, not self._executing),
        )
        return "".join(str(int(flag)) for flag in flags[-self._flags :]) + f",{self._error:04}"

    def _execute(self, statement: str) -> str | int | None:
        statement = statement.lower().replace(" ", "")
        if found := re.fullmatch(r"goja\(((?:-?\d+(?:\.\d+)?,){5}-?\d+(?:\.\d+)?)\)", statement):
            end = tuple(map(float, found[1].split(",")))
            if not self.motors_on:
                return self._fail(MOTORS_OFF)
            if not all(low <= angle <= high for angle, (low, high) in zip(end, RANGES, strict=True)):
                return self._fail(OUT_OF_RANGE)
            if self.early:
                self._queue.append(end)
                return "0"
            self._travel = self._plan(end)
            return None
        if re.fullmatch(r"print(agl\([1-6]\),)*agl\([1-6]\)", statement):
            angles = (self._angles[int(joint) - 1] for joint in re.findall(r"\d", statement))
            return '"' + "".join(f" {angle:.3f}" for angle in angles) + '\r\n"'
        if statement in ("powerhigh", "powerlow"):
            self.high_power = statement == "powerhigh"
        elif found := re.fullmatch(r"speed([1-9]\d?|100)", statement):
            self.speed = int(found[1])
        elif found := re.fullmatch(r"accel([1-9]\d?|100),([1-9]\d?|100)", statement):
            self.acceleration = int(found[1])
        else:
            return self._fail(BAD_STATEMENT)
        return "0"

    def _fail(self, code: int) -> int:
        self._error = code
        return SYSTEM
