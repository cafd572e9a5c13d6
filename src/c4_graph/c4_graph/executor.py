"""rclpy's executor, made cheaper through its public methods. A waiting robot spends most of its time in there."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rclpy.context import Context
from rclpy.event_handler import EventHandler
from rclpy.executors import ConditionReachedException, SingleThreadedExecutor
from rclpy.node import Node

WARNINGS = 2.0  # s between looks at QoS events, such as a publisher that can never match


class _Listed:
    """A node, with only some of its waitables."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.waitables: list[Any] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self.node, name)


class LightExecutor(SingleThreadedExecutor):
    """rclpy lists all that its nodes may wait for in each round, and a callback takes two rounds. This lists less."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context=context)
        self._listed: dict[Node, _Listed] = {}
        self._look_again = 0.0
        self._has_worked = False

    def get_nodes(self) -> list[Any]:
        """rclpy asks as each round begins."""
        if self._has_worked:  # which wakes the executor, so this round ends at once, whatever it lists
            self._has_worked = False
            self.wake()  # not every kind of work does
            return []
        if with_events := (now := time.monotonic()) >= self._look_again:
            self._look_again = now + WARNINGS
        self._listed = {node: self._listed.get(node) or _Listed(node) for node in super().get_nodes()}
        for node, listed in self._listed.items():
            listed.waitables = [each for each in node.waitables if with_events or not isinstance(each, EventHandler)]
        return list(self._listed.values())

    def spin_until(self, done: Callable[[], object]) -> None:
        """`done` is asked after each callback, and after `wake`."""
        with suppress(ConditionReachedException):
            while not done():
                task, _, _ = self.wait_for_ready_callbacks(condition=done)
                task()
                task.result()  # raises what the callback raised
                self._has_worked |= bool(task.done())  # rclpy also polls coroutines that cannot go on yet
