"""A GRBL carriage, with a chip gate on the coolant pin and a popper on the spindle pin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from c4_arm.drivers.grbl.link import MOVING, GrblLink
from c4_arm.drivers.interface import Arm, ArmStatus, Driver, DriverFault, Grip, Gripper, GripperStatus, Wiring
from c4_arm.drivers.script import Script, step, until
from c4_arm.rig import DriverSettings, Pose, Rig
from c4_graph.errors import UsageError
from c4_graph.settings import about
from c4_language import say

AXES = "XYZ"
LONGEST_MOTION = 120.0  # s, homing included


@dataclass(frozen=True)
class LinkSettings(DriverSettings):
    section = "grbl"
    port: Annotated[str, about("The serial port of the GRBL board, such as /dev/ttyUSB0")]
    timeout: Annotated[float, about("How long a reply may take", 0.3, 60, "s")] = 1.0


@dataclass(frozen=True)
class CarriageSettings(LinkSettings):
    axes: Annotated[str, about("The axis that drives each joint, in order")] = "XY"


@dataclass(frozen=True)
class GateSettings(LinkSettings):
    gate_time: Annotated[float, about("How long the gate stays open for one chip", 0.01, 5, "s")] = 0.3
    popper: Annotated[bool, about("Whether a popper is on the spindle pin")] = False
    pop_time: Annotated[float, about("How long the popper pushes", 0.01, 5, "s")] = 0.3


class Carriage:
    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._rig, self._link = rig, _link(rig, wiring)
        self._axes = rig.settings_of(CarriageSettings).axes
        self._motion: Script[None] | None = None
        self._position: Pose | None = None
        self._home: Pose | None = None  # where homing ended
        self._stopping = False

    def connect(self) -> None:
        self._link.open()

    def enable(self) -> None:
        if self._home is None and self._motion is None:
            self._motion = self._find_home()

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        """Acceleration is GRBL's own setting, which no command changes for one motion."""
        if self._home is None:
            raise DriverFault(say("driver-grbl-not-homed"))
        for target in waypoints:
            self._check_switches(target, self._home)
        self._motion = self._jog_through(tuple(waypoints), speed)

    def poll(self) -> ArmStatus:
        link = self._link
        link.listen()
        if self._home is not None and link.state:
            if link.state not in ("Idle", "Jog", "Run") and not self._stopping:  # first say that it has stopped
                raise DriverFault(say("driver-grbl-state", state=link.state.split(":")[0]))
            self._position = self._reported()
        self._stopping = link.halting
        if not link.halting:
            self._motion = step(self._motion)
        moving = self._motion is not None or link.halting or link.state in MOVING
        return ArmStatus(self._position, moving=moving, needs_enable=self._home is None)

    def stop(self) -> None:
        self._motion, self._stopping = None, True
        self._link.halt()

    def close(self) -> None:
        self._link.close()

    def _reported(self) -> Pose:
        return tuple(self._link.millimetres[AXES.index(axis)] / 1000 for axis in self._axes)

    def _check_switches(self, target: Pose, home: Pose) -> None:
        """Homing ends $27 mm from each switch, at the end that $23 chooses. With $21, touching one is an alarm."""
        settings = self._link.settings
        for joint, axis, wanted, last in zip(self._rig.joints, self._axes, target, home, strict=True):
            downwards = int(settings.get(23, 0)) >> AXES.index(axis) & 1
            beyond = last - wanted if downwards else wanted - last
            if settings.get(21) and beyond * 1000 > settings.get(27, 1) / 2:
                key = "joints.min" if downwards else "joints.max"
                raise DriverFault(say("driver-grbl-switch", joint=joint.name, wanted=wanted, key=key, last=last))

    def _find_home(self) -> Script[None]:
        yield from self._link.command("$H", takes=LONGEST_MOTION)
        yield from self._until_idle()
        self._home = self._position = self._reported()

    def _jog_through(self, waypoints: Sequence[Pose], speed: float) -> Script[None]:
        for target in waypoints:
            start = self._position or target
            if math.dist(start, target) < 1e-6:
                continue
            least_time = max(
                abs(b - a) / joint.max_speed for a, b, joint in zip(start, target, self._rig.joints, strict=True)
            )
            feed = max(1.0, math.dist(start, target) / least_time * speed * 60_000)  # mm/min
            words = " ".join(f"{axis}{metres * 1000:.3f}" for axis, metres in zip(self._axes, target, strict=True))
            yield from self._link.command(f"$J=G53 G90 G21 {words} F{feed:.0f}")
            yield from self._until_idle()
            if not (self._position and self._rig.near(self._position, target)):
                raise DriverFault(say("driver-grbl-stopped-short"))

    def _until_idle(self) -> Script[None]:
        complaint = say("driver-grbl-slow", seconds=LONGEST_MOTION)
        yield from until(lambda: self._link.state == "Idle", LONGEST_MOTION, complaint)


class Gate:
    """GRBL times each pulse itself, so that a lost link cannot leave a solenoid on."""

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._settings, self._link = rig.settings_of(GateSettings), _link(rig, wiring)
        self.has_popper = self._settings.popper
        self._action: Script[None] | None = None
        self._spent: set[Grip] = set()
        self._wanted: Grip | None = None  # not yet sent, because the reset that ends a stop would discard it

    def connect(self) -> None:
        self._link.open()

    def enable(self) -> None:
        """Homing the carriage unlocks the outputs too."""

    def start(self, grip: Grip) -> None:
        if grip in (Grip.CLOSE, Grip.WITHDRAW):  # springs have done both already
            self._spent.discard(Grip.OPEN if grip is Grip.CLOSE else Grip.PUSH)
        elif grip not in self._spent:
            self._wanted = grip
            self._send_when_free()

    def poll(self) -> GripperStatus:
        self._link.listen()
        self._action = step(self._action)
        self._send_when_free()
        return GripperStatus(moving=self._action is not None or self._wanted is not None)

    def stop(self) -> None:
        """A pulse that has been sent runs out: cutting it short could trap the chip."""
        self._wanted = None

    def close(self) -> None:
        self._link.close()

    def _send_when_free(self) -> None:
        if self._wanted is not None and not self._link.halting:
            self._spent.add(self._wanted)
            self._action, self._wanted = step(self._pulse(self._wanted)), None

    def _pulse(self, grip: Grip) -> Script[None]:
        full_power = f"M3 S{self._link.settings.get(30, 1000):.0f}"
        on, off = ("M8", "M9") if grip is Grip.OPEN else (full_power, "M5")
        seconds = self._settings.gate_time if grip is Grip.OPEN else self._settings.pop_time
        dwell = f"G4 P{seconds:.3f}"
        yield from self._link.command(on, dwell, off, dwell, takes=2 * seconds)  # as long again to spring back


def _link(rig: Rig, wiring: Wiring) -> GrblLink:
    own = rig.settings_of(LinkSettings)
    return wiring.shared(("grbl", own.port), lambda: GrblLink(own.port, own.timeout))


def _check_carriage(rig: Rig) -> None:
    axes = rig.settings_of(CarriageSettings).axes
    if not set(axes) <= set(AXES) or not len(axes) == len(set(axes)) == len(rig.joints):
        raise UsageError(
            f"grbl.axes is {axes!r}, but it takes one of X, Y and Z for each of the {len(rig.joints)} joints"
        )
    if any(joint.unit != "m" for joint in rig.joints):
        raise UsageError("joints.units must be m for a GRBL carriage")


def _check_gate(rig: Rig) -> None:
    if rig.driver != "grbl":
        raise UsageError(
            "gripper is grbl, which needs driver: grbl, because GRBL's outputs are locked until it is homed"
        )


DEFAULTS = {"joints.names": ["across", "reach"], "joints.units": "m", "joints.tolerance": 0.0005}
ARM: Driver[Arm] = Driver(CarriageSettings, Carriage, _check_carriage, DEFAULTS)
GRIPPER: Driver[Gripper] = Driver(GateSettings, Gate, _check_gate)
