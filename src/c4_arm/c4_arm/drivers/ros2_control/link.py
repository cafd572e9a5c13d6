"""The ros2_control driver's own node, which is spun only by the thread that polls it."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import rclpy
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import JointState

from c4_arm.drivers.interface import DriverFault
from c4_arm.drivers.ros2_control import LinkSettings
from c4_arm.rig import Pose, Rig
from c4_graph.executor import LightExecutor
from c4_language import say

DISCOVERY = 10.0  # s allowed for finding the robot on the graph
FRESH = 0.1  # s; an older measurement says too little about where a moving arm is
WINDOW = 0.2  # s over which rest is judged
DRIFT = 1 / 8  # of a tolerance, from one half of the window to the other; the means take out a sensor's jitter
FEWEST = 3  # measurements that can show rest
# Best effort matches any publisher. The queue is deep because arm and gripper may publish separately.
MEASUREMENTS = QoSProfile(depth=20, reliability=ReliabilityPolicy.BEST_EFFORT)


@dataclass(frozen=True)
class Sample:
    positions: Pose
    stamp: float  # s, by the robot's clock
    received: float  # s, by ours


class Joints:
    """The recent positions of some joints. Reported speeds are never read: feetech_ros2_driver's have no sign."""

    def __init__(self, tolerances: dict[str, float], topic: str, timeout: float) -> None:
        self.names = list(tolerances)
        self._tolerances = list(tolerances.values())
        self._topic = topic
        self._timeout = timeout
        self._began = time.monotonic()
        self._heard: set[str] = set()
        self._values: dict[str, float] = {}
        self._recent: deque[Sample] = deque(maxlen=1000)
        self._missed_at = math.inf  # when a check first found the next measurement overdue
        self.count = 0
        self.last: Sample | None = None

    def take(self, message: JointState, received: float) -> None:
        self._heard.update(message.name)
        found = zip(message.name, message.position, strict=False)
        self._values |= {name: at for name, at in found if name in self.names and abs(at) < 1e9}  # NaN fails this too
        if len(self._values) < len(self.names):
            return
        stamp = message.header.stamp.sec + message.header.stamp.nanosec * 1e-9 or received
        if self.last and stamp < self.last.stamp:  # the robot's clock was set back
            self._recent.clear()
        self.last = Sample(tuple(self._values[name] for name in self.names), stamp, received)
        self._values = {}  # every joint must be heard from again
        self._missed_at = math.inf
        self.count += 1
        self._recent.append(self.last)
        while len(self._recent) > FEWEST and stamp - self._recent[1].stamp >= WINDOW:
            self._recent.popleft()

    @property
    def fresh(self) -> bool:
        return self.last is not None and time.monotonic() - self.last.received < FRESH

    @property
    def moving(self) -> bool:
        """Whether they have been seen to move within the window."""
        return bool(self._recent) and self._moved(list(self._recent))

    def rested(self, seconds: float, since: float = -math.inf) -> bool:
        """Whether they have kept still for this long up to now, by measurements that came after `since`."""
        samples: list[Sample] = []
        for sample in reversed(self._recent):
            if sample.received <= since:
                break
            samples.append(sample)
            if len(samples) >= FEWEST and samples[0].stamp - sample.stamp >= seconds:
                return self.fresh and not self._moved(samples)
        return False

    def arrived(self) -> None:
        """The motion up to now is accounted for, and no longer counts as `moving`."""
        while len(self._recent) > 1:
            self._recent.popleft()

    def _moved(self, samples: Sequence[Sample]) -> bool:
        half = len(samples) // 2 if abs(samples[-1].stamp - samples[0].stamp) >= WINDOW else 0
        for tolerance, *values in zip(self._tolerances, *(sample.positions for sample in samples), strict=True):
            drift = abs(fmean(values[:half]) - fmean(values[-half:])) if half else 0.0
            if max(values) - min(values) > tolerance or drift > DRIFT * tolerance:
                return True
        return False

    def check(self) -> None:
        now = time.monotonic()
        # The end of the wait must be watched: if this process was held up, DDS has yet to deliver what came.
        if self.last and now - self.last.received > self._timeout - FRESH:
            self._missed_at = min(self._missed_at, now)
        if now - self._missed_at > FRESH:
            raise DriverFault(say("driver-ros-silent", topic=self._topic, seconds=self._timeout))
        if self.last is None and now - self._began > DISCOVERY:
            missing = [name for name in self.names if name not in self._heard]
            if self._heard and missing:
                others = ", ".join(sorted(self._heard))
                raise DriverFault(say("driver-ros-no-joint", topic=self._topic, joint=missing[0], others=others))
            raise DriverFault(say("driver-ros-no-positions", topic=self._topic))


class Link:
    def __init__(self, rig: Rig) -> None:
        own = rig.settings_of(LinkSettings)
        self._topic, self.timeout, self.simulated = own.joint_states, own.timeout, rig.simulated
        self._watched: list[Joints] = []
        self._users: set[object] = set()
        self._own_context: Any = None
        self._received = time.monotonic()  # of the last message
        self._idle_spins = 0
        self.node: Any = None
        # For each controller, the joints that it drives, and where each group stays while another is commanded.
        self.groups: dict[str, dict[Joints, Callable[[], Pose]]] = {}

    def open(self, user: object) -> None:
        self._users.add(user)
        if self.node:
            return
        if not rclpy.ok():  # not inside a node's process
            self._own_context = rclpy.Context()
            rclpy.init(args=[], context=self._own_context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node(
            "arm_driver",
            context=self._own_context,
            cli_args=["--ros-args", "-r", "__node:=arm_driver"],  # a launch file renames every node in the process
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._executor = LightExecutor(self.node.context)
        self._executor.add_node(self.node)
        self._subscription = self.node.create_subscription(JointState, self._topic, self._take, MEASUREMENTS)

    @property
    def topic(self) -> str:
        return str(self._subscription.topic_name)

    def watch(self, tolerances: dict[str, float]) -> Joints:
        self._watched.append(Joints(tolerances, self.topic, self.timeout))
        return self._watched[-1]

    def measure(self) -> None:
        """Takes what has come. One spin with nothing to do may only be the end of the executor's last round."""
        self._idle_spins = 0
        for _ in range(2 * MEASUREMENTS.depth + 2):
            self._idle_spins += 1
            self._executor.spin_once(timeout_sec=0)
            if self._idle_spins == 2:
                break

    def spin(self) -> None:
        """Lets actions' replies in."""
        for _ in range(6):
            self._executor.spin_once(timeout_sec=0)

    def close(self, user: object) -> None:
        """The node stays until the arm and the gripper have both had their last word."""
        self._users.discard(user)
        if self._users:
            return
        node, self.node = self.node, None
        if node:
            self._executor.shutdown()
            node.destroy_node()
        if self._own_context:
            self._own_context.try_shutdown()
        self._watched, self.groups, self._own_context = [], {}, None

    def _take(self, message: JointState, info: dict[str, int]) -> None:
        # It may have lain in the queue. DDS says how long by the system clock, which can jump, hence the bounds.
        now = time.monotonic()
        waited = time.time() - info["received_timestamp"] * 1e-9 if info.get("received_timestamp") else 0.0
        self._received, self._idle_spins = max(now - max(waited, 0.0), self._received), 0
        for joints in self._watched:
            joints.take(message, self._received)
