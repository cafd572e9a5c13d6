"""A serial line that the host makes itself, for a program on the same computer."""

import os
import select
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from c4_graph.errors import UsageError
from c4_language import Problem
from c4_referee.line import Line, Link
from c4_referee.state import Delivery

LOOK = 0.05  # s between looks for a program at the other end; the kernel has no event for that
SETTLE = 0.3  # s; most programs discard what is waiting just after they open a port
LINGER = 2.0  # s for the other end to read the last byte, which closing would destroy


class PseudoTerminal(Line):
    """The link is up while another program has it open; bytes wait for one that restarts."""

    def __init__(self, link: Path | None, tell: Callable[[bytes | Link], None]) -> None:
        self._link = link
        self._attached = False
        self._master, slave = os.openpty()
        tty.setraw(slave)  # or it would echo our bytes back as moves
        self._device = Path(os.ttyname(slave))
        os.close(slave)
        os.set_blocking(self._master, False)
        super().__init__(str(link or self._device), tell)

    def open(self) -> None:
        if self._link:
            try:
                if self._link.is_symlink() and self._link.readlink().parent == self._device.parent:
                    self._link.unlink()  # left by a host that was killed
                self._link.symlink_to(self._device)
            except OSError as error:
                raise UsageError(f"cannot make the link {self._link} ({error.strerror}): choose another path") from None
        self.start()

    def write(self, data: bytes) -> Delivery:
        with suppress(OSError):
            if os.write(self._master, data) == len(data):
                return Delivery.SENT
        return Delivery.UNCERTAIN

    def close(self) -> None:
        super().close()
        with suppress(OSError):
            if self._link and self._link.readlink() == self._device:
                self._link.unlink()
        if self._attached:
            with suppress(OSError):
                self._linger()
        os.close(self._master)

    def _linger(self) -> None:
        slave = os.open(self._device, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        deadline = time.monotonic() + LINGER
        while select.select([slave], [], [], 0)[0] and time.monotonic() < deadline:
            time.sleep(LOOK)
        os.close(slave)

    def _run(self) -> None:
        unopened = Link(Problem("port_unopened", f"Waiting for a program to open {self.name}."))
        self._tell(unopened)
        watch = select.poll()
        watch.register(self._master, select.POLLIN)
        while not self._closing.is_set():
            events = dict(watch.poll(LOOK * 1000)).get(self._master, 0)
            if events & select.POLLIN:
                with suppress(OSError):
                    self._tell(os.read(self._master, 4096))
            elif events & select.POLLHUP:
                if self._attached:
                    self._tell(unopened)
                self._attached = False
                self._closing.wait(LOOK)
            if not events & select.POLLHUP and not self._attached:
                self._closing.wait(SETTLE)
                self._attached = True
                self._tell(Link(None))
