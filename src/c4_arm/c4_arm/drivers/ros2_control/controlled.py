"""What the arm and the gripper have in common: some joints, their controller, and how they are stopped.

A stop is repeated until the joints are measured at rest, because a controller's topic can lose any message.
"""

import time
from abc import ABC, abstractmethod

from c4_arm.drivers.interface import Wiring
from c4_arm.drivers.ros2_control.controller import Controller
from c4_arm.drivers.ros2_control.link import WINDOW, Joints, Link
from c4_arm.rig import Rig

REPEAT = 0.015  # s; just under the time between two polls
PARTING = 0.3  # s that a stop gets to take hold before the link is closed


class ControlledJoints(ABC):
    _joints: Joints  # these two are made by `connect`
    _controller: Controller

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._rig, self._link = rig, wiring.shared(Link, lambda: Link(rig))
        self._connected = self._enabled = False
        self._halting = self._insist = False
        self._halt_began = self._hold_due = 0.0

    def enable(self) -> None:
        self._enabled = True

    def close(self) -> None:
        if self._connected:
            deadline = time.monotonic() + PARTING
            while self._halting and self._insist and time.monotonic() < deadline:
                time.sleep(REPEAT)
                self._listen()
            self._controller.close()
        self._connected = self._halting = False
        self._link.close(self)

    @abstractmethod
    def _hold(self) -> None:
        """Tells the controller once to keep the joints where they are."""

    def _listen(self) -> None:
        self._controller.poll()
        self._link.measure()
        self._go_on_halting()

    def _halt(self, insist: bool) -> None:
        """Unless it is to insist, it leaves the joints alone for as long as they are not seen to move."""
        self._insist = insist or (self._halting and self._insist)
        self._halting, self._halt_began, self._hold_due = True, time.monotonic(), 0.0
        self._link.measure()
        self._go_on_halting()

    def _go_on_halting(self) -> None:
        if self._halting:
            self._halting = self._controller.cancelling or not self._joints.rested(WINDOW, since=self._halt_began)
        if self._halting:
            self._insist |= self._joints.moving
            if self._insist and (now := time.monotonic()) >= self._hold_due:
                self._hold_due = now + REPEAT
                self._hold()
