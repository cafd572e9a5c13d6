"""Epson's Remote Ethernet framing: `$Name,arguments` out, and `#Name,value` or `!Name,code` back."""

import re
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntFlag

from c4_arm.drivers.interface import DriverFault
from c4_arm.drivers.script import Script, until
from c4_language import say

LONGEST = 8192  # bytes; twice what the controller may print


class Flag(IntFlag):
    """From the right, because RC+ 7 has one more on the left than RC+ 5."""

    READY = 1
    RUNNING = 2
    PAUSED = 4
    ERROR = 8
    EMERGENCY_STOP = 16
    SAFEGUARD = 32
    SERIOUS_ERROR = 64
    WARNING = 128
    AUTO = 256


@dataclass(frozen=True)
class Reply:
    ok: bool
    value: str

    def insist(self, command: str) -> str:
        if not self.ok:
            number = int(self.value) if re.fullmatch(r"\d\d", self.value) else self.value
            raise DriverFault(say("driver-epson-refused", command=command, number=number))
        return self.value


class RemoteEthernet:
    """Replies are filed by name: a status may overtake the reply to a motion."""

    def __init__(self, host: str, port: int, terminator: str, timeout: float) -> None:
        self._address, self._terminator, self._timeout = (host, port), terminator, timeout
        self._socket: socket.socket | None = None
        self._unread = ""
        self.replies: dict[str, Reply] = {}

    def open(self) -> None:
        try:
            self._socket = socket.create_connection(self._address, self._timeout)
        except (OSError, UnicodeError) as error:
            address = ":".join(map(str, self._address))
            raise DriverFault(say("driver-epson-unreachable", address=address, error=str(error))) from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # an Abort must not wait for an ACK
        self._socket.setblocking(False)

    def close(self) -> None:
        if self._socket is not None:
            with suppress(OSError):
                self._socket.recv(LONGEST)  # closing on unread bytes resets the link, and may lose the last command
            self._socket.close()
            self._socket = None

    def send(self, name: str, *arguments: object) -> None:
        self.replies.pop(name.lower(), None)
        line = ",".join((f"${name}", *map(str, arguments))) + self._terminator
        try:
            self._open_socket().sendall(line.encode("ascii"))
        except OSError as error:
            raise _lost(error) from error

    def ask(self, name: str, *arguments: object) -> Script[Reply]:
        self.send(name, *arguments)
        yield from self.wait(name, lambda: name.lower() in self.replies)
        return self.replies[name.lower()]

    def wait(self, name: str, answered: Callable[[], object]) -> Script[None]:
        yield from until(answered, self._timeout, say("driver-epson-silent", command=name, seconds=self._timeout))

    def listen(self) -> None:
        try:
            data = self._open_socket().recv(LONGEST)
        except BlockingIOError:
            return
        except OSError as error:
            raise _lost(error) from error
        if not data:
            raise _lost("hung-up")
        self._unread += data.decode("ascii", "replace")
        # Printed text may hold a line end of its own, inside its quotes.
        while found := re.match(rf'((?:[^"]|"[^"]*")*?){self._terminator}', self._unread):
            self._unread = self._unread[found.end() :]
            self._file(found[1].strip())
        if len(self._unread) > LONGEST or "\ufffd" in self._unread:
            raise garbled(self._unread)

    def _file(self, line: str) -> None:
        found = re.fullmatch(r"([#!])([A-Za-z]+),(.*)", line, re.DOTALL)
        if not found or not line.isascii():
            raise garbled(line)
        name = "printed" if found[3].startswith('"') else found[2].lower()
        self.replies[name] = Reply(found[1] == "#", found[3].strip('"'))

    def _open_socket(self) -> socket.socket:
        if self._socket is None:
            raise _lost("not-open")
        return self._socket


def garbled(text: str) -> DriverFault:
    return DriverFault(say("driver-epson-garbled", reply=repr(text[:60])))


def _lost(why: object) -> DriverFault:
    return DriverFault(say("driver-epson-lost", why=str(why)))
