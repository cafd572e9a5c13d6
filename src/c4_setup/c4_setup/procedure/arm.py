"""The arm during set-up: it connects when it is needed, and makes the slow motions that no taught route covers."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from c4_arm.motion import routes
from c4_arm.motion.hardware import Hardware
from c4_arm.motion.kinematics import Model
from c4_arm.motion.safety import UnsafePath
from c4_arm.moves.journal import ArmJournal
from c4_arm.moves.routines import go
from c4_arm.rig import Layout, Pose, Rig
from c4_setup.poses import keep_out
from c4_setup.poses.reach import place_of, reach, within_ranges
from c4_setup.terminal.pendant import NotDone

SLOW = {"rad": 0.6, "m": 0.06}  # a second, of the fastest joint in a jog or the slow pass
LONGEST_JOG = {"rad": math.radians(30), "m": 0.1}
NEAR_SHOWN = 0.15  # rad by which a limp arm may have slumped from where it was shown
LEAST_MOVE = 0.01  # m that the tool must go to count as moved; play in the gears is less
ROOM = 0.015  # m around the obstacles, on the way from anywhere else


class SetupArm:
    def __init__(
        self, machine: Rig, model: Model, pause: Callable[[float], object], journal: ArmJournal | None
    ) -> None:
        """`machine` is the rig without its poses. Opens nothing."""
        self._machine, self._model, self._pause, self._journal = machine, model, pause, journal
        self._hardware: Hardware | None = None
        self.halted = False  # until it is armed again
        self.moved = False  # since `forget_moves`, or since it was connected
        self._left_at: Pose | None = None

    @property
    def enabled(self) -> bool:
        return bool(self._hardware and self._hardware.enabled)

    def connected(self) -> Hardware:
        if self._hardware is None:
            self._hardware = Hardware(self._machine, self._pause)
            try:
                self._hardware.connect()
            except BaseException:
                self.disconnect()
                raise
            self.forget_moves()
        return self._hardware

    def armed(self, rig: Rig, slow: bool = False) -> Hardware:
        if self._journal and self._journal.entry.stopped:
            raise NotDone("The arm was stopped. When it is safe, clear that with `c4 arm reset --rig FILE`.")
        if self._journal:
            self._journal.check()
        arm, self.halted = self.connected(), False
        arm.rig = replace(rig, speed=self._slow_speed()) if slow else rig
        if not arm.enabled:
            arm.enable()
        return arm

    def poll(self) -> None:
        if self._hardware:
            self._hardware.poll()
            if here := self._hardware.arm_status.position:
                self._left_at = self._left_at or here
                self.moved |= not self.same_place(here, self._left_at)

    def forget_moves(self) -> None:
        self.moved, self._left_at = False, self._hardware.arm_status.position if self._hardware else None

    def same_place(self, one: Pose, other: Pose) -> bool:
        return math.dist(place_of(self._model, one), place_of(self._model, other)) < LEAST_MOVE

    def disconnect(self) -> None:
        arm, self._hardware = self._hardware, None
        if arm:
            arm.close()

    def jog(self, axis: str, amount: float) -> None:
        units = dict.fromkeys("xyz", "m") | {joint.name: joint.unit for joint in self._machine.joints}
        if axis not in units:
            raise NotDone(f"There is no axis {axis[:40]!r}. There are {', '.join(units)}.")
        if not abs(amount) <= LONGEST_JOG[units[axis]]:
            raise NotDone(f"One jog of {axis} may go {LONGEST_JOG[units[axis]]:.2f} {units[axis]} at most.")
        arm, model = self.armed(self._machine, slow=True), self._model
        here = within_ranges(model, arm.position)
        steps = amount * np.array([joint.name == axis for joint in model.joints])
        if steps.any():
            arm.travel([tuple((here + steps).tolist())])
            return
        # In pieces, since a line in joint space is an arc.
        ends = np.linspace(0, amount, 2 + int(abs(amount) / 0.03))[1:, None] * [name == axis for name in "xyz"]
        way = [pose for end in ends if (pose := reach(model, here, place_of(model, here) + end))]
        if len(way) < len(ends):
            raise NotDone("That is out of the arm's reach.")
        arm.travel(way)

    def to_waiting_pose(self, rig: Rig, layout: Layout, shown: Iterable[Pose]) -> None:
        """The boxes fit closely around the taught lines, so from a pose that nobody showed they are given more room."""
        arm = self.connected()
        here, target = arm.position, routes.branch(rig, layout)
        try:
            known = any(np.abs(np.subtract(here, pose)).max() < NEAR_SHOWN for pose in shown)
            if routes.plan(rig, here, target).astray and not known:
                boxes = {name: keep_out.grown(box, ROOM, ROOM) for name, box in layout.keep_out.items()}
                roomy = replace(layout, keep_out=boxes)
                arm.travel(routes.plan(rig, here, routes.branch(rig, roomy)).waypoints, self._slow_speed())
        except UnsafePath as error:
            advice = "Turn its torque off, and lay it where it rests" if arm.can_relax else "Jog it into the open"
            raise NotDone(f"Not moving, because {error}. {advice}.") from None
        go(rig, layout, arm, ())

    def park(self, rig: Rig, layout: Layout) -> None:
        """An armed arm that has a rest pose goes there, and its torque goes off."""
        if rig.rest and rig.home and self.enabled:
            arm = self.connected()
            go(rig, layout, arm, ())
            arm.travel([*[rig.home] * (rig.home != layout.wait), rig.rest], self._slow_speed(), layout)
            arm.switch_off()

    def _slow_speed(self) -> float:
        return min(self._machine.speed, *(SLOW[joint.unit] / joint.max_speed for joint in self._machine.joints))
