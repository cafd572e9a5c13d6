"""The arm in a teacher's hands: it reads the position, jogs, and moves only slowly and after a person has armed it."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.motion import hardware
from c4_arm.motion.safety import UnsafePath
from c4_arm.rig import Layout, Pose, Rig
from c4_setup.terminal.console import Console

SLOW = 0.1  # of the maximum
SHOWN = {"rad": (math.degrees(1), "deg", 30), "m": (1000.0, "mm", 100)}  # factor, name, longest jog
TOOL_AXES = {"x": "m", "y": "m", "z": "m"}
LEAST_POLLS, MOST_POLLS = 15, 300  # for a fresh position


class NotDone(Exception):
    """A command came to nothing. The text says why, and the lesson goes on."""


class Pendant:
    """It is also a `routines.Body`. After a fault, the next command connects again."""

    def __init__(self, rig: Rig, console: Console) -> None:
        self._rig, self._console = rig, console
        self._hardware: hardware.Hardware | None = None
        self._armed = False

    def close(self) -> None:
        linked, self._hardware, self._armed = self._hardware, None, False
        if linked:
            linked.close()

    def idle(self) -> None:
        try:
            if self._hardware:
                with self._link() as linked:
                    linked.poll()
        except NotDone as error:
            self._console.say(f"\n{error}")

    def arm(self) -> None:
        if self._armed:
            return
        question = "The arm is about to move. Stand clear, with the emergency stop in reach, and type yes:"
        if self._console.ask(question, self.idle).lower() not in ("y", "yes"):
            raise NotDone("The arm was not armed.")
        with self._link() as linked:
            linked.enable()
        self._armed = True

    @property
    def position(self) -> Pose:
        with self._link() as linked:
            for polls in range(MOST_POLLS):
                linked.poll()
                if linked.arm_status.needs_enable:
                    break
                if polls >= LEAST_POLLS and linked.arm_status.position:
                    return linked.position
                time.sleep(hardware.POLL)
        raise NotDone("The arm does not say where it is. Type arm to home it, or put its controller back in Auto.")

    @property
    def holding(self) -> bool | None:
        return self._hardware.holding if self._hardware else None

    @property
    def has_popper(self) -> bool:
        return bool(self._hardware and self._hardware.has_popper)

    def travel(self, waypoints: Sequence[Pose], speed: float | None = None, layout: Layout | None = None) -> None:
        self.arm()
        with self._link() as linked:
            linked.travel(waypoints, min(speed or SLOW, SLOW, self._rig.speed), layout)

    def grip(self, grip: Grip) -> bool | None:
        self.arm()
        with self._link() as linked:
            return linked.grip(grip)

    def jog(self, axis: str, amount: str, layout: Layout | None) -> None:
        """A joint by name or number, or with a model the tool along x, y or z, by degrees or millimetres."""
        joints, model = self._rig.joints, self._rig.model
        indices = {name: index for index, joint in enumerate(joints) for name in (str(index + 1), joint.name.lower())}
        if axis not in indices and not (model and axis in TOOL_AXES):
            raise NotDone(f"There is no command or axis {axis!r}. Type help.")
        factor, unit, most = SHOWN[joints[indices[axis]].unit if axis in indices else TOOL_AXES[axis]]
        try:
            step = float(amount)
        except ValueError:
            step = math.nan
        if not abs(step) <= most:
            raise NotDone(f"A jog of {axis} takes a number from -{most} to {most}, in {unit}.")
        self.arm()
        here = [min(max(at, joint.low), joint.high) for at, joint in zip(self.position, joints, strict=True)]
        if axis in indices:
            here[indices[axis]] += step / factor
            target: Pose | None = tuple(here)
        elif model:
            tool = list(model.tool_pose(tuple(here)))
            tool[list(TOOL_AXES).index(axis)] += step / factor
            target = model.solve(tool, tuple(here))
        if target is None or (axis not in indices and math.dist(target, here) > 1):  # or only by flipping over
            raise NotDone("That is out of the arm's reach.")
        self.travel([target], layout=layout)

    def describe(self, pose: Pose) -> str:
        named = [(joint.name, joint.unit, value) for joint, value in zip(self._rig.joints, pose, strict=True)]
        if self._rig.model:
            named += zip(TOOL_AXES, TOOL_AXES.values(), self._rig.model.tool_pose(pose), strict=False)
        return ", ".join(f"{name} {value * SHOWN[unit][0]:.1f} {SHOWN[unit][1]}" for name, unit, value in named)

    @contextmanager
    def _link(self) -> Iterator[hardware.Hardware]:
        try:
            if self._hardware is None:
                self._hardware = hardware.Hardware(self._rig)
                self._hardware.connect()
            yield self._hardware
        except DriverFault as fault:
            self.close()
            raise NotDone(f"{fault} The poses so far are kept; try again.") from None
        except UnsafePath as error:
            raise NotDone(f"Not moving, because {error}.") from None
