"""A carriage with a hopper, on a serial line. `emulator.py` describes the protocol."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

import serial

from c4_arm.drivers.interface import ArmStatus, Driver, DriverFault, GripperStatus
from c4_arm.drivers.script import now
from c4_arm.rig import DriverSettings
from c4_graph.settings import about

from .emulator import Controller

TIMEOUT = 2.0  # s


@dataclass(frozen=True)
class Settings(DriverSettings):
    section = "slider"
    port: Annotated[str, about("The controller's serial port")]


class Link:
    """Questions are numbered, so that an answer from before the last order is never taken for its result."""

    def __init__(self, path):
        self._port = serial.Serial(timeout=0)
        self._port.port = path
        self._heard, self._asked, self._ordered, self._answered = b"", 0, 0, 0
        self.position, self.moving = None, False

    @property
    def behind(self):
        return self._answered <= self._ordered

    def open(self):
        try:
            if not self._port.is_open:
                self._port.open()
        except OSError as error:
            raise DriverFault(f"Cannot open slider.port: {error}") from None
        self._heard_at = now()

    def close(self):
        self._port.close()

    def order(self, text):
        self._ordered = self._asked
        with suppress(OSError):  # the next poll says so
            self._port.write(f"{text}\n".encode())

    def poll(self):
        self._asked += 1
        try:
            self._port.write(f"ask {self._asked}\n".encode())
            *lines, self._heard = (self._heard + self._port.read(4096)).split(b"\n")
        except OSError as error:
            raise DriverFault(f"The slider's cable is out: {error}") from None
        for line in lines:
            with suppress(ValueError):  # noise
                self._answered, x, y, self.moving, alarmed = map(float, line.split())
                self.position, self._heard_at = (x, y), now()
                if alarmed and not self.behind and self._ordered:
                    raise DriverFault("The slider is in alarm. Arm it again.")
        if now() - self._heard_at > TIMEOUT:
            raise DriverFault("The slider is silent. Check its power.")


class Part:
    def __init__(self, rig, wiring):
        self.rig, port = rig, rig.settings_of(Settings).port
        self.link = wiring.shared(("slider", port), lambda: Link(port))
        self.connect, self.close = self.link.open, self.link.close

    def enable(self):
        self.link.order("reset")

    def stop(self):
        self.link.order("stop")


class Carriage(Part):
    _progress = (None, 0.0)

    def follow(self, waypoints, speed, acceleration):
        for x, y in waypoints:
            self.link.order(f"go {x} {y} {speed * min(joint.max_speed for joint in self.rig.joints)}")

    def poll(self):
        link = self.link
        link.poll()
        if not link.moving or link.position != self._progress[0]:
            self._progress = link.position, now()
        elif now() - self._progress[1] > TIMEOUT:
            raise DriverFault("The slider stalled. Check that nothing is in its way.")
        return ArmStatus(link.position, bool(link.moving) or link.behind)


class Gate(Part):
    has_popper = False

    def start(self, grip):
        self.link.order(f"gate {grip.value}")

    def poll(self):
        self.link.poll()
        return GripperStatus(moving=self.link.behind)


ARM = Driver(Settings, Carriage, defaults={"joints.names": ["across", "reach"], "joints.units": "m"})
GRIPPER = Driver(Settings, Gate)


def emulate_arm(emulated, rig):
    cable, _controller = emulated.serial("slider.port", Controller(rig.home))
    return cable


emulate_gripper = emulate_arm
