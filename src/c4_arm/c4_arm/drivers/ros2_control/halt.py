"""A stop that is repeated until the joints are measured at rest, because a controller's topic can lose any message."""

import time
from collections.abc import Callable

from c4_arm.drivers.ros2_control.controller import Controller
from c4_arm.drivers.ros2_control.link import WINDOW, Joints, Link

REPEAT = 0.015  # s; just under the time between two polls
PARTING = 0.3  # s that a stop gets to take hold before the link is closed


class Halt:
    def __init__(self, link: Link, controller: Controller, joints: Joints, hold: Callable[[float], None]) -> None:
        """`hold` tells the controller once to keep the joints where they are. It is given the stop's time."""
        self._link, self._controller, self._joints, self._hold = link, controller, joints, hold
        self._began: float | None = None
        self._insist = False
        self._due = 0.0

    @property
    def active(self) -> bool:
        return self._began is not None

    def begin(self, insist: bool) -> None:
        """Unless it is to insist, it leaves the joints alone for as long as they are not seen to move."""
        self._insist = insist or (self.active and self._insist)
        self._began, self._due = time.monotonic(), 0.0
        self._link.measure()
        self.poll()

    def forget(self) -> None:
        self._began = None

    def poll(self) -> None:
        if self._began is None:
            return
        now = time.monotonic()
        if self._joints.rested(WINDOW, since=self._began) and not self._controller.cancelling:
            self.forget()
            return
        self._insist |= self._joints.moving
        if self._insist and now >= self._due:
            self._due = now + REPEAT
            self._hold(self._began)

    def finish(self) -> None:
        deadline = time.monotonic() + PARTING
        while self.active and self._insist and time.monotonic() < deadline:
            time.sleep(REPEAT)
            self._controller.poll()
            self._link.measure()
            self.poll()
