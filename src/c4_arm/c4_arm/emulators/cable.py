"""Puts an emulated controller on a pseudo-terminal or a loopback socket, and spoils the link on request."""

import fcntl
import os
import select
import socket
import struct
import termios
import threading
import time
import tty
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from enum import StrEnum
from pathlib import Path
from typing import Self

from c4_arm.emulators.device import Device
from c4_arm.rig.presence import announced

STEP = 0.01  # s of the device's time
NOISE = b"\xfe"  # not ASCII, and no Firmata command
CORRUPT_EVERY = 7  # writes


class Fault(StrEnum):
    SPLIT = "split"  # replies arrive in pieces
    CORRUPT = "corrupt"  # now and then a byte of a reply is lost to noise
    SILENCE = "silence"  # commands are obeyed, and nothing comes back
    DROP = "drop"  # the cable is pulled out
    ALARM = "alarm"  # an emergency stop, a limit switch or a brown-out
    STALL = "stall"  # the machine is held fast


class Cable(ABC):
    """Runs the device in real time on a thread or, if not `live`, only when `tick` is called."""

    def __init__(self, device: Device, live: bool = True) -> None:
        self.device = device
        self._live = live
        self._lock = threading.Lock()
        self._faults: set[Fault] = set()
        self._writes = 0
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._announced = ExitStack()

    def __enter__(self) -> Self:
        self._plug()
        if self._live:
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._announced.close()
        self._ending.set()
        if self._live:
            self._thread.join()
        self._unplug()

    def misbehave(self, fault: Fault) -> None:
        """An alarm happens once. The others last until `behave`."""
        with self._lock:
            if fault is Fault.ALARM:
                self.device.alarm()
            elif fault is Fault.STALL:
                self.device.stalled = True
            elif fault is Fault.DROP and fault not in self._faults:
                self._unplug()
            self._faults.add(fault)

    def behave(self) -> None:
        with self._lock:
            if Fault.DROP in self._faults:
                self._plug()
            self._faults.clear()
            self.device.stalled = False

    def tick(self) -> None:
        """Lets one STEP pass."""
        with self._lock:
            plugged = Fault.DROP not in self._faults
            if plugged:
                self._take()
            self.device.advance(STEP)
            if (reply := self._spoil()) and plugged:
                self._give(reply)

    def _run(self) -> None:
        due = time.monotonic()
        while not self._ending.wait(due - time.monotonic()):
            self.tick()
            due = max(due + STEP, time.monotonic())

    def _spoil(self) -> bytes:
        outbox = self.device.outbox
        count = (len(outbox) + 1) // 2 if Fault.SPLIT in self._faults else len(outbox)
        reply = outbox[:count]
        del outbox[:count]
        if reply and Fault.CORRUPT in self._faults:
            self._writes += 1
            if self._writes % CORRUPT_EVERY == 0:
                at = self._writes % len(reply)
                reply[at : at + 1] = NOISE
        return b"" if Fault.SILENCE in self._faults else bytes(reply)

    @abstractmethod
    def _plug(self) -> None: ...

    @abstractmethod
    def _unplug(self) -> None: ...

    @abstractmethod
    def _take(self) -> None:
        """Hands the device whatever has come in."""

    @abstractmethod
    def _give(self, reply: bytes) -> None: ...


class SerialCable(Cable):
    """`path` becomes a link to a pseudo-terminal, so that the name survives a pulled cable, as a USB port's does."""

    def __init__(self, device: Device, path: Path, live: bool = True) -> None:
        super().__init__(device, live)
        self.path = path
        self._ends: tuple[int, ...] = ()
        self._terminal = ExitStack()

    def __enter__(self) -> Self:
        self._announced.enter_context(announced(os.path.realpath(self.path)))  # for when the cable is out
        return super().__enter__()

    def _plug(self) -> None:
        self._ends = ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        # A pseudo-terminal has no DTR line to reset an Arduino by. Packet mode reports the flush that opening does.
        fcntl.ioctl(ours, termios.TIOCPKT, struct.pack("i", 1))
        self._terminal.enter_context(announced(os.ttyname(theirs)))
        self.path.symlink_to(os.ttyname(theirs))

    def _unplug(self) -> None:
        self._terminal.close()
        if self._ends:
            self.path.unlink()
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def _take(self) -> None:
        with suppress(BlockingIOError):
            while packet := os.read(self._ends[0], 4096):
                if packet[0] == termios.TIOCPKT_DATA:
                    self.device.receive(packet[1:])
                elif packet[0] & termios.TIOCPKT_FLUSHREAD:
                    self.device.outbox.clear()
                    self.device.connected()

    def _give(self, reply: bytes) -> None:
        with suppress(BlockingIOError):  # nobody is reading
            os.write(self._ends[0], reply)


class SocketCable(Cable):
    """Serves one client at a time on a free port of 127.0.0.1."""

    host = "127.0.0.1"

    def __init__(self, device: Device, live: bool = True) -> None:
        super().__init__(device, live)
        self._server = socket.create_server((self.host, 0))
        self.port: int = self._server.getsockname()[1]
        self._client: socket.socket | None = None

    def __enter__(self) -> Self:
        self._announced.enter_context(announced(f"{self.host}:{self.port}"))
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self._server.close()

    def _plug(self) -> None:
        while select.select([self._server], [], [], 0)[0]:  # those who called while the cable was out
            self._server.accept()[0].close()

    def _unplug(self) -> None:
        if self._client is not None:
            self._client.close()
            self._client = None
            self.device.disconnected()
        self.device.hung_up = False

    def _take(self) -> None:
        while self._client is not None and select.select([self._client], [], [], 0)[0]:
            data = b""
            with suppress(OSError):
                data = self._client.recv(4096)
            if data:
                self.device.receive(data)
            else:
                self._unplug()
        if self.device.hung_up:
            self._unplug()
        if select.select([self._server], [], [], 0)[0]:
            caller = self._server.accept()[0]
            if self._client is not None:
                caller.close()
                return
            caller.setblocking(False)
            caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._client = caller
            self.device.outbox.clear()
            self.device.connected()

    def _give(self, reply: bytes) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.send(reply)
