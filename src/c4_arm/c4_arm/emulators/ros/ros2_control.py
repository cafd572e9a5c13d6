"""Emulates any ros2_control arm and gripper on the real topics and, where control_msgs imports, the real actions.

It has no physics: joints follow their trajectories, and the fingers stall on a piece if they close at the dispenser.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
import rclpy
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from c4_arm.rig import Pose, Rig
from c4_arm.ros.controller import control_actions
from c4_graph.messages import header

PERIOD = 0.02  # s
PATH_TOLERANCE_VIOLATED = -4


class Servos:
    """Some joints that follow timed points."""

    def __init__(self, names: Sequence[str], position: Pose) -> None:
        self.names = list(names)
        self.position = position
        self._times: list[float] = []
        self._poses: list[Pose] = []
        self._elapsed = 0.0
        self.orders = 0

    @property
    def moving(self) -> bool:
        return bool(self._times)

    def follow(self, times: Sequence[float], poses: Sequence[Pose]) -> None:
        self._times, self._poses, self._elapsed = [0.0, *times], [self.position, *poses], 0.0
        self.orders += 1

    def take(self, trajectory: JointTrajectory) -> None:
        """Like Jazzy's controller, it ignores an empty trajectory and one with other joints."""
        if trajectory.points and sorted(trajectory.joint_names) == sorted(self.names):
            order = [trajectory.joint_names.index(name) for name in self.names]
            times = [point.time_from_start.sec + point.time_from_start.nanosec * 1e-9 for point in trajectory.points]
            self.follow(times, [tuple(point.positions[index] for index in order) for point in trajectory.points])

    def hold(self) -> None:
        self._times = []

    def advance(self, seconds: float) -> None:
        if self._times:
            self._elapsed += seconds
            columns = zip(*self._poses, strict=True)
            self.position = tuple(float(np.interp(self._elapsed, self._times, column)) for column in columns)
            if self._elapsed >= self._times[-1]:
                self.hold()


class Ros2ControlEmulator:
    """A context manager with a thread of its own. `gripper_action` names a type; without one it has only topics."""

    def __init__(self, rig: Rig, gripper_action: str = "", piece: float = 0.0065) -> None:
        self._rig = rig
        self._settings = {key.removeprefix("ros2_control."): value for key, value in rig.settings.items()}
        self._gripper_action = gripper_action
        self._piece = piece  # its width, in the gripper joint's unit
        self._arm = Servos([joint.name for joint in rig.joints], rig.home or (0.0,) * len(rig.joints))
        self._fingers = Servos([self._settings["gripper_joint"]], (self._settings["gripper_open"],))
        self._waiting: list[tuple[Callable[[], bool], Future]] = []
        self._servers: list[ActionServer] = []
        self._ending = False
        self.fault: str | None = None  # silence, stall, corrupt, refuse or abort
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
        node = self._node = rclpy.create_node("emulator", context=self._context, start_parameter_services=False)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(node)
        arm, gripper = self._settings["controller"], self._settings["gripper_controller"]
        self._states = node.create_publisher(JointState, self._settings["joint_states"], 10)
        node.create_subscription(JointTrajectory, f"{arm}/joint_trajectory", self._on_trajectory, 10)
        if self._gripper_action:
            self._types = control_actions()
            self._serve("FollowJointTrajectory", f"{arm}/follow_joint_trajectory", self._follow)
            self._serve(self._gripper_action, f"{gripper}/gripper_cmd", self._grip)
        else:
            node.create_subscription(JointTrajectory, f"{gripper}/joint_trajectory", self._fingers.take, 10)
        self._last = time.monotonic()
        node.create_timer(PERIOD, self._tick)
        self._thread = threading.Thread(target=self._spin, name="emulator", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending = True
        self._thread.join()
        for server in self._servers:
            server.destroy()
        self._node.destroy_node()
        self._context.try_shutdown()

    def _spin(self) -> None:
        while not self._ending:
            self._executor.spin_once(timeout_sec=0.1)

    def _on_trajectory(self, trajectory: JointTrajectory) -> None:
        self._arm.take(trajectory)
        self.commanded.append(time.monotonic())
        self.trajectories.append(trajectory)

    def _tick(self) -> None:
        now = time.monotonic()
        seconds, self._last = min(now - self._last, 5 * PERIOD), now
        before = self._arm.position
        if self.fault != "stall":
            self._arm.advance(seconds)
            self._fingers.advance(seconds)
        finger = self._finger()
        for condition, future in self._waiting:
            if condition():
                future.set_result(None)
        self._waiting = [pair for pair in self._waiting if not pair[1].done()]
        if self.fault != "silence":
            position = [*self._arm.position, finger]
            velocity = [(b - a) / max(seconds, 1e-3) for a, b in zip(before, self._arm.position, strict=True)] + [0.0]
            if self.fault == "corrupt":
                position[0] = float("nan")
            names = self._arm.names + self._fingers.names
            self._states.publish(
                JointState(header=header(self._node), name=names, position=position, velocity=velocity)
            )

    def _finger(self) -> float:
        """Where the fingers really are, taking and dropping pieces on the way."""
        closed, (commanded,) = self._settings["gripper_closed"], self._fingers.position
        on_piece = closed + float(np.copysign(self._piece, self._settings["gripper_open"] - closed))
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

    def _serve(self, kind: str, name: str, execute: Callable[[Any], Any]) -> None:
        server = ActionServer(
            self._node,
            getattr(self._types, kind),
            name,
            execute,
            goal_callback=lambda _: GoalResponse.REJECT if self.fault == "refuse" else GoalResponse.ACCEPT,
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
        self._on_trajectory(handle.request.trajectory)
        result = self._types.FollowJointTrajectory.Result()
        if not await self._finish(handle, self._arm) and self.fault == "abort":
            result.error_code, result.error_string = PATH_TOLERANCE_VIOLATED, "path tolerance violated"
        return result

    async def _grip(self, handle: Any) -> Any:
        position = handle.request.command.position
        self._fingers.follow([self._settings["gripper_time"]], [tuple(np.atleast_1d(position))])
        finished = await self._finish(handle, self._fingers)
        result = getattr(self._types, self._gripper_action).Result
        return result(stalled=self.holding, reached_goal=finished and not self.holding)
