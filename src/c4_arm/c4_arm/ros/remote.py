"""A running arm node as blocking calls, each with a deadline."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Self

import rclpy
from action_msgs.msg import GoalStatus
from rcl_interfaces.srv import GetParameters
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from c4_arm.drivers.ros2_control.controller import Call
from c4_arm.moves.goals import Code, Goal, Outcome, State, Step
from c4_graph.errors import UsageError
from c4_graph.messages import board_message, transfer_message, trigger_words
from c4_graph.names import absolute_namespace
from c4_graph.node import C4Node
from c4_graph.qos import LATCHED
from c4_interfaces.action import ArmStep, PlayMove
from c4_interfaces.msg import ArmState, Move
from c4_interfaces.srv import Reload
from c4_language import Problem

SEARCH = 2.5  # s for an arm node to be found
SILENCE = 10.0  # s without its heartbeat, or to answer a request
RESET = 120.0  # s; a reset may home the machine
ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP)
LONGEST_GOAL = 3600.0  # s; a slow arm emptying its hopper


class Remote:
    def __init__(self, namespace: str) -> None:
        namespace = absolute_namespace(namespace)
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self._node = C4Node("arm_command", namespace=namespace, context=self._context, enable_rosout=False)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self._node)
        self._steps = ActionClient(self._node, ArmStep, "arm/step")
        self._moves = ActionClient(self._node, PlayMove, "arm/play_move")
        self._clients: dict[str, Any] = {}
        self._message: Any = None
        self._held: Problem | None = None
        self._heard = time.monotonic()
        self._node.create_subscription(ArmState, "arm/state", self._on_state, LATCHED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.destroy_node()
        self._context.try_shutdown()

    def find(self) -> bool:
        deadline = time.monotonic() + SEARCH
        while self._message is None and time.monotonic() < deadline:
            self._spin(0.05)
        return self._message is not None

    def has_settings(self, wanted: dict[str, str]) -> bool:
        values = self._call(GetParameters, "arm/get_parameters", names=list(wanted)).values
        # An arm node of the user's own may have none of them.
        return not values or [value.string_value for value in values] == list(wanted.values())

    def is_simulated(self) -> bool:
        values = self._call(GetParameters, "arm/get_parameters", names=["simulated"]).values
        return bool(values and values[0].bool_value)

    @property
    def state(self) -> State:
        """From a heartbeat that comes after this is asked."""
        self._spin(0)
        asked = time.monotonic()
        self._until(lambda: self._heard > asked, "its state")
        values = {field.name: getattr(self._message, field.name) for field in fields(State)}
        values |= {name: tuple(values[name]) for name in ("games", "hidden_cells")}
        values |= {name: Problem.of(values[name]) for name in ("problem", "request", "held")}
        return State(**values)

    def do(self, goal: Goal) -> Outcome:
        if isinstance(goal, Step):
            client, request = self._steps, ArmStep.Goal(**vars(goal) | {"board": board_message(goal.board)})
        else:
            values = dict(vars(goal))
            move = Move(**{name: int(values.pop(name)) for name in ("kind", "row", "column")})
            values["transfers"] = list(map(transfer_message, goal.transfers))
            client, request = self._moves, PlayMove.Goal(move=move, **values)
        self._until(client.server_is_ready, "its action")
        call = Call(client, request)
        try:
            self._until(lambda: call.answered, "it to take the goal")
            self._until(lambda: call.over, "the end of the step", LONGEST_GOAL)
        except (KeyboardInterrupt, SystemExit):  # Ctrl-C, or a closed terminal
            call.cancel()
            self._until(lambda: call.over, "it to halt")
            raise
        problem = Problem.of(call.reply.result.problem) if call.reply else None
        if problem is None and (call.rejected or call.reply.status != GoalStatus.STATUS_SUCCEEDED):
            raise UsageError("the arm's node was started again during the step; ask again")
        return Outcome(problem, getattr(call.reply.result, "released", False))

    def stop(self) -> Problem | None:
        reply = self._call(Trigger, "arm/stop")
        return None if reply.success else Problem(Code.NOT_STOPPED, trigger_words(reply))

    def reset(self) -> Problem | None:
        reply = self._call(Trigger, "arm/reset", RESET)
        return None if reply.success else Problem(Code.DRIVER_FAULT, trigger_words(reply))

    def reload(self, count: int) -> Problem | None:
        return Problem.of(self._call(Reload, "arm/reload", count=count).problem)

    def _call(self, kind: Any, name: str, patience: float = SILENCE, **values: Any) -> Any:
        if name not in self._clients:
            self._clients[name] = self._node.create_client(kind, name)
        client = self._clients[name]
        self._until(client.service_is_ready, f"the service {name}")
        future = client.call_async(kind.Request(**values))
        self._until(future.done, f"a reply from {name}", patience)
        return future.result()

    def _until(self, condition: Callable[[], object], what: str, patience: float = SILENCE) -> None:
        began = time.monotonic()
        while not condition():
            self._spin(0.05)
            now = time.monotonic()
            if now - began > patience or now - max(self._heard, began) > SILENCE:
                raise UsageError(f"the arm's node did not answer while we waited for {what}")

    def _spin(self, seconds: float) -> None:
        """A signal waits until the executor is done. Raised inside it, it could lose the reply that a cancel needs."""
        on_main = threading.current_thread() is threading.main_thread()
        handlers = {number: found for number in ENDINGS if on_main and callable(found := signal.getsignal(number))}
        heard: list[int] = []
        for number in handlers:
            signal.signal(number, lambda received, _: heard.append(received))
        try:
            self._executor.spin_once(timeout_sec=seconds)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        for received in heard:
            signal.raise_signal(received)

    def _on_state(self, message: ArmState) -> None:
        if message.busy and (held := Problem.of(message.held)) and held != self._held:
            print(held.text, file=sys.stderr)  # or the step would seem to hang
        self._held = Problem.of(message.held) if message.busy else None
        self._message, self._heard = message, time.monotonic()
