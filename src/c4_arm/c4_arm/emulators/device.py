"""What every emulated controller is: bytes in, bytes out, and time that is handed to it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence


class Device(ABC):
    """It reads no clock and touches no port; a `Cable` does both."""

    def __init__(self) -> None:
        self.outbox = bytearray()
        self.hung_up = False
        self.stalled = False
        self.announce: Callable[[str], object] = lambda event: None
        """Hears what a bystander would see, such as `gripper opened`."""

    @property
    @abstractmethod
    def position(self) -> tuple[float, ...]:
        """Where the machine truly is, in rad or m."""

    @abstractmethod
    def connected(self) -> None:
        """A client has opened the port."""

    def disconnected(self) -> None:  # noqa: B027
        """The client has gone. Most controllers never notice."""

    @abstractmethod
    def receive(self, data: bytes) -> None: ...

    @abstractmethod
    def advance(self, seconds: float) -> None: ...

    @abstractmethod
    def alarm(self) -> None:
        """This controller's typical mishap."""


class Travel:
    """A straight line from rest to rest. Speed and acceleration are along the line."""

    def __init__(self, start: Sequence[float], end: Sequence[float], speed: float, acceleration: float) -> None:
        self._start, self._end = tuple(start), tuple(end)
        self._length = self._stop_at = math.dist(start, end)
        self._top_speed, self._acceleration = speed, acceleration
        self._gone = 0.0
        self.speed = 0.0

    @property
    def done(self) -> bool:
        return self._gone >= self._stop_at

    def brake(self) -> None:
        self._stop_at = min(self._stop_at, self._gone + self.speed**2 / (2 * self._acceleration))

    def advance(self, seconds: float) -> tuple[float, ...]:
        """The position after that much more time."""
        can_still_stop = math.sqrt(2 * self._acceleration * (self._stop_at - self._gone))
        self.speed = min(self._top_speed, self.speed + self._acceleration * seconds, can_still_stop)
        self._gone = min(self._stop_at, self._gone + self.speed * seconds)
        share = self._gone / self._length if self._length else 1.0
        return tuple(a + (b - a) * share for a, b in zip(self._start, self._end, strict=True))
