"""A serial line that listens on a thread of its own, and reopens its port when the cable comes back."""

import termios
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import serial

from c4_language import Problem, say
from c4_referee.port import PortError, open_port
from c4_referee.state import Delivery

RETRY = 0.25  # s between attempts to reopen
_FAULTS = (OSError, termios.error)


@dataclass(frozen=True, slots=True)
class Link:
    """The line came up, or is down for this reason."""

    problem: Problem | None


class Line:
    """Tells its owner, from its own thread and in order, the bytes that came and each change of the link."""

    def __init__(self, name: str, tell: Callable[[bytes | Link], None]) -> None:
        self.name = name
        self._tell = tell
        self._port: serial.Serial | None = None
        self._lock = threading.Lock()  # a write must not meet a close
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"line {name}", daemon=True)

    def open(self) -> None:
        """Raises PortError."""
        self._port = open_port(self.name)
        self.start()

    def start(self) -> None:
        """In place of `open`, it waits for a port that cannot be opened yet."""
        self._thread.start()

    def write(self, data: bytes) -> Delivery:
        """PENDING means that nothing left, so that writing again is safe."""
        with self._lock:
            if self._port is None:
                return Delivery.PENDING
            try:
                self._port.write(data)
                self._port.flush()
            except _FAULTS:
                return Delivery.UNCERTAIN
            return Delivery.SENT

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(2.0)  # s; a connection attempt may take longer, and the thread is a daemon

    def _run(self) -> None:
        told = None
        while not self._closing.is_set():
            try:
                self._port = self._port or open_port(self.name)
                self._listen(self._port)
                return
            except PortError as error:
                problem = error.problem
            except _FAULTS:
                # The kernel gives a closed pseudo-terminal's number to the next one, which may be somebody's shell.
                if self.name.startswith("/dev/pts/"):
                    self._tell(Link(Problem("port_closed", say("referee-port-closed", port=self.name))))
                    return
                told = None
                problem = Problem("port_lost", say("referee-port-lost", port=self.name))
            if problem != told:
                self._tell(Link(told := problem))
            self._closing.wait(RETRY)

    def _listen(self, port: serial.Serial) -> None:
        try:
            # What waited comes first: an N among it cancels a move that the owner would write on hearing of the link.
            while port.in_waiting and not self._closing.is_set():
                self._tell(port.read(port.in_waiting))
            self._tell(Link(None))
            while not self._closing.is_set():
                if data := port.read(port.in_waiting or 1):
                    self._tell(data)
        finally:
            with self._lock:
                self._port = None
            with suppress(*_FAULTS):
                port.close()
