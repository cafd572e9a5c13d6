"""Emulates any ros2_control arm and gripper on the real topics and, where control_msgs imports, the real actions.

It has no physics: joints follow their trajectories, and the fingers stall on a piece if they close at the dispenser.
It is as awkward as these sources, at ros2_controllers 4.42.1 (Jazzy):

- joint_trajectory_controller.cpp subscribes with SystemDefaultsQoS, which on Fast DDS is best effort with a depth of 1.
  `validate_trajectory_msg` rejects an empty trajectory, and one with only some of the joints. While inactive, it still
  subscribes, ignores the topic and rejects goals. `update` starts a spline from the reported speed.
- gripper_controllers' hardware_interface_adapter.hpp clamps an effort interface to the goal's `max_effort`.
- feetech_ros2_driver 0.2.2 reads a servo's sign bit as part of its speed. An SO-101 reports at 100 Hz, a UR at 500 Hz.
- UR's launch file activates scaled_joint_trajectory_controller, and loads joint_trajectory_controller inactive.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
import rclpy
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from c4_arm.drivers.ros2_control import ArmSettings, GripperSettings
from c4_arm.drivers.ros2_control.controller import control_actions
from c4_arm.rig import Pose, Rig
from c4_graph.messages import header
from c4_graph.node import C4Node

LONGEST_STEP = 0.1  # s
COMMANDS = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
SIGN_BIT = 2**15 * math.tau / 4096  # rad/s
PATH_TOLERANCE_VIOLATED = -4


class Servos:
    """Some joints that follow timed points."""

    def __init__(self, names: Sequence[str], position: Pose) -> None:
        self.names = list(names)
        self.position = position
        self.reported: Pose = (0.0,) * len(names)  # speeds
        self._times: list[float] = []
        self._poses: list[Pose] = []
        self._elapsed = 0.0
        self._lock = threading.Lock()  # tests give orders from their own thread
        self.orders = 0

    @property
    def moving(self) -> bool:
        return bool(self._times)

    def follow(self, times: Sequence[float], poses: Sequence[Pose]) -> None:
        with self._lock:
            self._times, self._poses, self._elapsed = [0.0, *times], [self.position, *poses], 0.0
            self.orders += 1

    def take(self, trajectory: JointTrajectory) -> None:
        order = [trajectory.joint_names.index(name) for name in self.names]
        times = [point.time_from_start.sec + point.time_from_start.nanosec * 1e-9 for point in trajectory.points]
        poses = [tuple(point.positions[index] for index in order) for point in trajectory.points]
        if trajectory.points[0].velocities and any(self.reported):  # the middle of the first spline
            middle = np.add(self.position, poses[0]) / 2 + np.multiply(self.reported, times[0] / 8)
            times, poses = [times[0] / 2, *times], [tuple(middle.tolist()), *poses]
        self.follow(times, poses)

    def hold(self) -> None:
        self._times = []

    def advance(self, seconds: float) -> None:
        with self._lock:
            if self._times:
                self._elapsed += seconds
                columns = zip(*self._poses, strict=True)
                self.position = tuple(float(np.interp(self._elapsed, self._times, column)) for column in columns)
                if self._elapsed >= self._times[-1]:
                    self.hold()


class Ros2ControlEmulator:
    """A context manager with a thread of its own. `gripper_action` names a type; without one it has only topics.

    If the rig gives the gripper the arm's controller, that has the joints of both. With `scaled`, it is a UR's.
    """

    def __init__(
        self, rig: Rig, gripper_action: str = "", piece: float = 0.0065, *, rate: float = 100.0, scaled: bool = False
    ) -> None:
        self._rig = rig
        self._settings = rig.settings_of(GripperSettings)
        self._gripper_action = gripper_action
        self._period, self._scaled = 1 / rate, scaled
        self._piece = piece  # its width, in the gripper joint's unit
        self._arm = Servos([joint.name for joint in rig.joints], rig.home or (0.0,) * len(rig.joints))
        self._fingers = Servos([self._settings.gripper_joint], (self._settings.gripper_open,))
        self._waiting: list[tuple[Callable[[], bool], Future]] = []
        self._servers: list[ActionServer] = []
        self._ending = False
        self.fault: str | None = None  # silence, stall, corrupt, refuse or abort
        self.lose = 0  # so many of the next messages on the controllers' topics
        self.chips = 21
        self.holding = False
        self.drops: list[Pose] = []  # where a held piece was let go, other than at a dispenser
        self.trajectories: list[JointTrajectory] = []
        self.commanded: list[float] = []  # when each of those came, by time.monotonic
        self.goals = 0  # that came by an action

    @property
    def position(self) -> Pose:
        return self._arm.position

    @property
    def moving(self) -> bool:
        return self._arm.moving

    def run_away(self) -> None:
        """Starts a slow motion of 12 s, as if another client had asked for it."""
        joint, (at, *others) = self._rig.joints[0], self.position
        room = max(joint.high - at, joint.low - at, key=abs)
        way = math.copysign(min(abs(room), max(0.6, 50 * joint.tolerance)), room)
        self._arm.follow([12.0], [(at + way, *others)])

    def __enter__(self) -> Self:
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        node = self._node = C4Node("emulator", context=self._context, start_parameter_services=False)
        self._executor = SingleThreadedExecutor(context=self._context)
        arm, gripper = self._rig.settings_of(ArmSettings).controller, self._settings.gripper_controller
        self._states = node.create_publisher(JointState, self._settings.joint_states, 10)
        self._driven = [self._arm, self._fingers] if gripper == arm else [self._arm]
        controllers = {arm: self._driven}
        if self._scaled:
            folder, slash, name = arm.rpartition("/")
            controllers = {arm: [], f"{folder}{slash}scaled_{name}": self._driven}
        if self._gripper_action:
            self._types = control_actions()
            for name, driven in controllers.items():
                self._serve("FollowJointTrajectory", f"{name}/follow_joint_trajectory", self._follow, bool(driven))
        if self._gripper_action and gripper != arm:
            self._serve(self._gripper_action, f"{gripper}/gripper_cmd", self._grip)
            folder, _, name = node.resolve_topic_name(gripper).rpartition("/")
            self._limits = rclpy.create_node(name, namespace=folder or "/", context=self._context)
            self._limits.declare_parameter("max_effort", 10.0)
            self._executor.add_node(self._limits)
        elif gripper != arm:
            controllers[gripper] = [self._fingers]
        self._executor.add_node(node)
        for name, driven in controllers.items():
            obey = partial(self._on_message, driven)
            node.create_subscription(JointTrajectory, f"{name}/joint_trajectory", obey, COMMANDS)
        self._last = time.monotonic()
        self._thread = threading.Thread(target=self._spin, name="emulator", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending = True
        self._thread.join()
        for node in self._executor.get_nodes():
            node.destroy_node()
        self._context.try_shutdown()

    def _spin(self) -> None:
        while not self._ending:
            time.sleep(max(self._last + self._period - time.monotonic(), self._period / 4))
            self._tick()
            for _ in range(5 if self._servers else 2):  # only now, so a message can overwrite the one before it
                self._executor.spin_once(timeout_sec=0)

    def _on_message(self, driven: list[Servos], trajectory: JointTrajectory) -> None:
        if self.lose:
            self.lose -= 1
        else:
            self._obey(driven, trajectory)

    def _obey(self, driven: list[Servos], trajectory: JointTrajectory) -> None:
        if _valid(driven, trajectory):
            for servos in driven:
                servos.take(trajectory)
        if self._arm in driven:
            self.commanded.append(time.monotonic())
            self.trajectories.append(trajectory)

    def _tick(self) -> None:
        now = time.monotonic()
        seconds, self._last = min(now - self._last, LONGEST_STEP), now
        before = self._arm.position
        if self.fault != "stall":
            self._arm.advance(seconds)
            self._fingers.advance(seconds)
        speeds = ((b - a) / seconds for a, b in zip(before, self._arm.position, strict=True))
        self._arm.reported = tuple(speed if speed >= 0 else SIGN_BIT - speed for speed in speeds)
        finger = self._finger()
        for condition, future in self._waiting:
            if condition():
                future.set_result(None)
        self._waiting = [pair for pair in self._waiting if not pair[1].done()]
        if self.fault != "silence":
            position = [*self._arm.position, finger]
            velocity = [*self._arm.reported, 0.0]
            if self.fault == "corrupt":
                position[0] = float("nan")
            names = self._arm.names + self._fingers.names
            self._states.publish(
                JointState(header=header(self._node), name=names, position=position, velocity=velocity)
            )

    def _finger(self) -> float:
        """Where the fingers really are, taking and dropping pieces on the way."""
        closed, (commanded,) = self._settings.gripper_closed, self._fingers.position
        on_piece = closed + float(np.copysign(self._piece, self._settings.gripper_open - closed))
        tight = abs(commanded - closed) < self._piece
        dispensers = [one.stations["dispenser"] for one in self._rig.layouts.values() if "dispenser" in one.stations]
        at_dispenser = any(self._rig.near(self.position, station.at) for station in dispensers)
        if tight and not self.holding and at_dispenser and self.chips:
            self.holding, self.chips = True, self.chips - 1
        elif self.holding and not tight:
            self.holding = False
            self.chips += at_dispenser
            self.drops += [] if at_dispenser else [self.position]
        return float(on_piece if self.holding else commanded)

    def _serve(self, kind: str, name: str, execute: Callable[[Any], Any], active: bool = True) -> None:
        def judge(goal: Any) -> GoalResponse:
            valid = not hasattr(goal, "trajectory") or _valid(self._driven, goal.trajectory)
            return GoalResponse.ACCEPT if active and valid and self.fault != "refuse" else GoalResponse.REJECT

        server = ActionServer(
            self._node,
            getattr(self._types, kind),
            name,
            execute,
            goal_callback=judge,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )
        self._servers.append(server)

    async def _finish(self, handle: Any, servos: Servos) -> bool:
        """Whether the motion ran to its end."""
        self.goals += 1
        order = servos.orders
        future = Future(executor=self._executor)
        self._waiting.append((lambda: handle.is_cancel_requested or self.fault == "abort" or not servos.moving, future))
        await future
        finished = not servos.moving
        if servos.orders == order:  # no later goal has taken over
            servos.hold()
        if handle.is_cancel_requested:
            handle.canceled()
        elif finished:
            handle.succeed()
        else:
            handle.abort()
        return finished

    async def _follow(self, handle: Any) -> Any:
        self._obey(self._driven, handle.request.trajectory)
        result = self._types.FollowJointTrajectory.Result()
        if not await self._finish(handle, self._arm) and self.fault == "abort":
            result.error_code, result.error_string = PATH_TOLERANCE_VIOLATED, "path tolerance violated"
        return result

    async def _grip(self, handle: Any) -> Any:
        command = handle.request.command
        position = self._fingers.position if getattr(command, "max_effort", None) == 0 else command.position
        self._fingers.follow([self._settings.gripper_time], [tuple(np.atleast_1d(position))])
        finished = await self._finish(handle, self._fingers)
        result = getattr(self._types, self._gripper_action).Result
        return result(stalled=self.holding, reached_goal=finished and not self.holding)


def _valid(driven: Sequence[Servos], trajectory: JointTrajectory) -> bool:
    names = sorted(name for servos in driven for name in servos.names)
    return bool(trajectory.points) and sorted(trajectory.joint_names) == names
