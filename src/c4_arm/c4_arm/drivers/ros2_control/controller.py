"""Reaches one ros2_control controller: by its action where control_msgs imports, and otherwise by its topic."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from action_msgs.srv import CancelGoal
from rclpy.action import ActionClient, get_action_names_and_types
from rclpy.duration import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from c4_arm.drivers.interface import DriverFault
from c4_arm.drivers.ros2_control.link import DISCOVERY, Joints, Link
from c4_arm.drivers.ros2_control.simulator_only import only_simulator_hears
from c4_arm.drivers.timing import Point
from c4_arm.rig import Pose
from c4_language import Words, say

ACTION_GRACE = 1.0  # s that an action gets to appear once the topic has
FIRST_DELIVERY = 4.0  # s; the controller may discover us seconds after we have discovered it
RESEND = 0.15  # s without the expected motion before a trajectory counts as lost; each wait is this much longer
LOOK = 0.25  # s between looks at the graph
VOUCHED = 2.0  # s between looks for a real robot beside the simulator
CANCEL_PATIENCE = 0.5  # s
BRAKING = 0.05  # s
USUAL = "joint_trajectory_controller"


def control_actions() -> Any:
    """control_msgs.action, or None."""
    try:
        return import_module("control_msgs.action")
    except ImportError:
        return None


def trajectory_message(names: Sequence[str], points: Sequence[Point]) -> JointTrajectory:
    """Its stamp is zero, which means now."""
    return JointTrajectory(
        joint_names=list(names),
        points=[
            JointTrajectoryPoint(
                positions=point.positions,
                velocities=point.velocities,
                accelerations=point.accelerations,
                time_from_start=Duration(seconds=point.time).to_msg(),
            )
            for point in points
        ],
    )


class Call:
    """One goal of an action."""

    def __init__(self, client: ActionClient, goal: Any) -> None:
        self._sent = client.send_goal_async(goal)
        self._sent.add_done_callback(self._on_answer)
        self._handle: Any = None
        self.unwanted = False
        self.rejected = False
        self.reply: Any = None  # with status and result

    @property
    def answered(self) -> bool:
        return self.rejected or self._handle is not None

    @property
    def over(self) -> bool:
        return self.rejected or self.reply is not None

    def cancel(self) -> None:
        self.unwanted = True
        if self._handle and not self.over:
            self._handle.cancel_goal_async()

    def _on_answer(self, future: Any) -> None:
        self.rejected = not future.result().accepted
        if not self.rejected:
            self._handle = future.result()
            self._handle.get_result_async().add_done_callback(lambda done: setattr(self, "reply", done.result()))
            if self.unwanted:
                self.cancel()


class Address:
    """The topic and the action under one controller's name."""

    def __init__(self, node: Any, name: str) -> None:
        self.name = name
        self.publisher = node.create_publisher(JointTrajectory, f"{name}/joint_trajectory", 10)
        self.client: Any = None  # of its action
        self.canceller: Any = None  # needs no control_msgs, so it reaches others' goals even when we use the topic
        self.cancel: Any = None  # the request that is under way
        self.cancelled_at = 0.0


class Controller:
    """UR's launch file leaves the usual name inactive beside its `scaled_` twin, so both are addressed.

    That is safe: two controllers of the same joints cannot both be active, and an inactive one obeys nothing.
    """

    def __init__(
        self,
        link: Link,
        name: str,
        interface: str,
        action: tuple[str, Sequence[str]],
        joints: Joints,
        keep: Callable[[], Pose],
    ) -> None:
        """`action` is its name under the controller's, with the types that it may have. `keep` is where to stay."""
        self._link, self._joints, self._keep = link, joints, keep
        self._types = control_actions() if interface != "topic" and not link.simulated else None
        if interface == "action" and control_actions() is None:
            raise DriverFault(say("driver-ros-needs-actions", controller=name))
        self.name = link.node.resolve_topic_name(name)
        self._group = link.groups.setdefault(self.name, {})
        self._group[joints] = keep
        self._action_name, self._kinds = action
        self._topic_allowed = interface != "action" or link.simulated
        self._addresses = [Address(link.node, self.name)]
        self._twin = f"{self.name.removesuffix(USUAL)}scaled_{USUAL}" if self.name.endswith(f"/{USUAL}") else ""
        self._began = time.monotonic()
        self._look_due = self._vouched_until = 0.0
        self._topic_seen: float | None = None
        self._found = False
        self._untried: list[Address] = []
        self._goal: Any = None
        self._unheard: Sequence[Point] = ()
        self._patience = self._resend_at = 0.0
        self._resend_count = 0
        self.heard_by = 0.0  # s; until then, a command may simply be on its way
        self.action: Any = None  # its type, if an action is used
        self.call: Call | None = None

    def found(self, *hints: Words) -> bool:
        """Looks for the controller until it is found, and raises when that takes too long."""
        if self._found:
            return True
        now = time.monotonic()
        self._look()
        if not self._may_send():
            hints += (say("driver-ros-unnamed-listener"),)
        elif self.action:
            self._found = all(one.client.server_is_ready() for one in self._addresses if one.client)
        elif self._topic_allowed and any(one.publisher.get_subscription_count() for one in self._addresses):
            self._topic_seen = self._topic_seen or now
            self._found = self._types is None or now - self._topic_seen > ACTION_GRACE
        self.heard_by = now + FIRST_DELIVERY
        if not self._found and now - self._began > DISCOVERY:
            hints += () if control_actions() else (say("driver-ros-only-an-action"),)
            raise DriverFault(sum(hints, say("driver-ros-no-controller", controller=self.name)))
        return self._found

    def message(self, points: Sequence[Point]) -> JointTrajectory:
        """With all of the controller's joints, since by default it rejects a part of them."""
        others = {joints: keep() for joints, keep in self._group.items() if joints is not self._joints and joints.last}
        names = [name for joints in (self._joints, *others) for name in joints.names]
        pose = tuple(value for kept in others.values() for value in kept)
        rest = (0.0,) * len(pose)
        whole = [
            Point(
                point.time,
                point.positions + pose,
                point.velocities and point.velocities + rest,
                point.accelerations and point.accelerations + rest,
            )
            for point in points
        ]
        return trajectory_message(names, whole)

    def publish(self, points: Sequence[Point], shows_after: float) -> None:
        """The motion should be measurable after so many seconds; see `repeat`."""
        self._unheard, self._patience = points, shows_after + RESEND
        self._publish(points)

    def repeat(self) -> None:
        """Call while the joints have not stirred. The topic is best effort, and nothing else says what it lost."""
        measured_since = self._joints.count > self._resend_count and self._joints.fresh
        if self._unheard and measured_since and time.monotonic() > self._resend_at:
            self._patience += RESEND
            self._publish(self._unheard)

    def hold(self) -> None:
        """One point with no speeds: given any, the controller would lay a spline from the reported speed."""
        self._unheard = ()
        if all(joints.fresh for joints in self._group if joints.last) and self._joints.last:
            self._publish([Point(BRAKING, self._keep(), (), ())])

    def send(self, goal: Any) -> None:
        self._goal, self._untried = goal, [one for one in self._addresses if one.client]
        self.call = Call(self._untried.pop(0).client, goal)

    def poll(self) -> None:
        now = time.monotonic()
        if now >= self._look_due:
            self._look()
            # Each publish asks afresh; this only names the trouble early.
            if now >= self._vouched_until and self._may_send():
                self._vouched_until = now + VOUCHED
        if (self.call and not self.call.over) or any(one.cancel for one in self._addresses):
            self._link.spin()
        for one in self._addresses:
            if one.cancel and (one.cancel.done() or now - one.cancelled_at > CANCEL_PATIENCE):
                one.canceller.remove_pending_request(one.cancel)
                one.cancel = None
        if self.call and self.call.rejected and not self.call.unwanted and self._untried:
            self._addresses.reverse()  # the twin is asked first from now on
            self.call = Call(self._untried.pop(0).client, self._goal)

    def cancel(self, since: float) -> None:
        """Every goal, whoever sent it: at least once after `since`, and again for as long as the joints move."""
        if self.call and not self.call.unwanted:
            self.call.cancel()
        self._look()
        moving, now = self._joints.moving, time.monotonic()
        for one in self._addresses:
            wanted = moving or one.cancelled_at < since
            if wanted and one.canceller and not one.cancel and one.canceller.service_is_ready():
                one.cancel, one.cancelled_at = one.canceller.call_async(CancelGoal.Request()), now

    @property
    def cancelling(self) -> bool:
        own = self.call is not None and self.call.unwanted and not self.call.over
        return own or any(one.cancel for one in self._addresses)

    def close(self) -> None:
        for one in self._addresses:
            if one.client:
                one.client.destroy()

    def _publish(self, points: Sequence[Point]) -> None:
        with suppress(DriverFault):  # a stop must not raise it; the next poll does
            for one in self._addresses if self._may_send() else ():
                one.publisher.publish(self.message(points))
        self._resend_at, self._resend_count = time.monotonic() + self._patience, self._joints.count + 3

    def _may_send(self) -> bool:
        link = self._link
        return not link.simulated or only_simulator_hears(link.node, link.topic, (one.name for one in self._addresses))

    def _look(self) -> None:
        node, self._look_due = self._link.node, time.monotonic() + LOOK
        if self._twin and node.count_subscribers(f"{self._twin}/joint_trajectory"):
            self._addresses.append(Address(node, self._twin))
            self._twin = ""
        for one in self._addresses:
            name = f"{one.name}/{self._action_name}"
            if not (one.canceller or self._link.simulated) and node.count_services(f"{name}/_action/cancel_goal"):
                one.canceller = node.create_client(CancelGoal, f"{name}/_action/cancel_goal")
            if one.canceller and self._types and not one.client and (self.action or not self._found):
                offered = dict(get_action_names_and_types(node)).get(name, ())
                for kind in self._kinds:
                    if f"control_msgs/action/{kind}" in offered and hasattr(self._types, kind):
                        self.action = getattr(self._types, kind)
                        one.client = ActionClient(node, self.action, name)
