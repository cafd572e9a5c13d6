"""Any arm behind a ros2_control joint trajectory controller. It has arrived when joint_states says so."""

import time
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.duration import Duration

from c4_arm.drivers import timing
from c4_arm.drivers.interface import ArmStatus, DriverFault, Wiring
from c4_arm.drivers.ros2_control import ArmSettings
from c4_arm.drivers.ros2_control.controlled import ControlledJoints
from c4_arm.drivers.ros2_control.controller import Controller
from c4_arm.drivers.ros2_control.link import Sample
from c4_arm.rig import Pose, Rig
from c4_language import say

SETTLING = 0.025  # s for which it must stay at its target to have arrived
ACTION = ("follow_joint_trajectory", ("FollowJointTrajectory",))
UNHEARD = say("driver-ros-unheard")
PATH_TOLERANCE = {"rad": 0.2, "m": 0.02}  # the controller gives up if the arm is this far from its trajectory


class Ros2ControlArm(ControlledJoints):
    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        super().__init__(rig, wiring)
        self._target: Pose | None = None
        self._not_before = 0.0  # s
        self._creep = 0.0  # s in which the slowest joint may not have moved by its tolerance
        self._start: Pose | None = None  # until it is seen to have set off
        self._kept: Pose | None = None  # where it was last told to be
        self._progress: tuple[Pose, float] = ((), 0.0)  # where it was last seen to have moved to, and when

    def connect(self) -> None:
        own = self._rig.settings_of(ArmSettings)
        self._link.open(self)
        self._joints = self._link.watch({joint.name: joint.tolerance for joint in self._rig.joints})
        self._controller = Controller(self._link, own.controller, own.interface, ACTION, self._joints, self._keep)
        self._connected = True

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        assert self._joints.last
        start, now = self._joints.last.positions, time.monotonic()
        points = timing.trajectory(self._rig.joints, [start, *waypoints], speed, acceleration)
        self._halting = False
        if self._controller.action:
            self._controller.send(self._goal(points))
        else:
            away = (point.time for point in points if not self._rig.near(point.positions, start))
            self._controller.publish(points, shows_after=next(away, points[-1].time))
        self._start, self._kept = start, tuple(waypoints[-1])
        self._target, self._progress = tuple(waypoints[-1]), (start, now)
        self._creep = max(
            joint.tolerance / (joint.max_speed * speed)
            + (2 * joint.tolerance / (joint.max_acceleration * acceleration)) ** 0.5
            for joint in self._rig.joints
        )
        # A path that comes to its last pose twice must not be thought over the first time.
        twice = any(self._rig.near(pose, self._target) for pose in (start, *waypoints[:-1]))
        self._not_before = now + points[-1].time * twice

    def poll(self) -> ArmStatus:
        self._listen()
        self._joints.check()
        sample = self._joints.last
        if sample is None:
            return ArmStatus(None, moving=self._halting)
        searching = self._enabled and not self._controller.found()
        if self._target:
            self._watch(sample, self._target)
        return ArmStatus(sample.positions, searching or self._halting or bool(self._target) or self._joints.moving)

    def stop(self) -> None:
        if self._connected:
            self._target = None
            self._enabled = False  # the search for its controller counts as moving, and would outlast the stop
            self._halt(insist=True)  # an arm that looks still may be creeping, or pausing in another's motion

    def _hold(self) -> None:
        self._controller.cancel(self._halt_began)
        self._controller.hold()

    def _keep(self) -> Pose:
        """The measured pose, or the last command if that is near: an arm that sags must not sink with each stop."""
        assert self._joints.last
        if self._kept is None or not self._rig.near(self._kept, self._joints.last.positions):
            self._kept = self._joints.last.positions
        return self._kept

    def _watch(self, sample: Sample, target: Pose) -> None:
        call, name, now = self._controller.call, self._controller.name, time.monotonic()
        if call and call.rejected:
            raise DriverFault(say("driver-ros-refused", controller=name) + UNHEARD)
        if call and call.reply and (call.reply.status != GoalStatus.STATUS_SUCCEEDED or call.reply.result.error_code):
            number, why = call.reply.result.error_code, call.reply.result.error_string or "unknown"
            raise DriverFault(say("driver-ros-gave-up", controller=name, number=number, why=why))
        if self._start and not self._rig.near(sample.positions, self._start):
            self._start = None
        there = self._rig.near(sample.positions, target) and self._joints.rested(SETTLING)
        if there and now >= self._not_before and (call is None or call.over):
            self._target = None
            self._joints.arrived()
        elif not self._rig.near(sample.positions, self._progress[0]):
            self._progress = (sample.positions, now)
        elif sample.received > self._stalled_at():
            what = say("driver-ros-no-reply" if there else "driver-ros-stopped-short", controller=name)
            advice = say("driver-ros-never-set-off") + UNHEARD if self._start else say("driver-ros-check-controller")
            raise DriverFault(what + advice)
        elif self._start and not self._joints.moving:
            self._controller.repeat()

    def _stalled_at(self) -> float:
        return max(self._progress[1], self._not_before, self._controller.heard_by) + self._link.timeout + self._creep

    def _goal(self, points: Sequence[timing.Point]) -> Any:
        """Jazzy's controller checks no tolerance unless the goal gives one."""
        tolerance = import_module("control_msgs.msg").JointTolerance
        joints = self._rig.joints
        return self._controller.action.Goal(
            trajectory=self._controller.message(points),
            path_tolerance=[
                tolerance(name=joint.name, position=max(PATH_TOLERANCE[joint.unit], 5 * joint.tolerance))
                for joint in joints
            ],
            goal_tolerance=[tolerance(name=joint.name, position=joint.tolerance) for joint in joints],
            goal_time_tolerance=Duration(seconds=self._link.timeout).to_msg(),
        )
