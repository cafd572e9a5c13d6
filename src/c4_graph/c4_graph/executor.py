"""rclpy's executor, made cheaper through its public methods."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rclpy.event_handler import EventHandler
from rclpy.executors import ConditionReachedException, SingleThreadedExecutor

WARNINGS = 2.0  # s between looks at QoS events, such as a publisher that can never match


class LightExecutor(SingleThreadedExecutor):
    """Each publisher and subscription has QoS events. Waiting for those every time is a third of a callback's cost."""

    def __init__(self) -> None:
        super().__init__()
        self._looked_at: set[EventHandler] = set()
        self._look_again = 0.0

    def can_execute(self, entity: Any) -> Any:
        if entity in self._looked_at:
            return False
        if isinstance(entity, EventHandler):
            self._looked_at.add(entity)
        return super().can_execute(entity)

    def spin_until(self, done: Callable[[], object]) -> None:
        """`done` is asked after each callback, and after `wake`."""
        with suppress(ConditionReachedException):
            while not done():
                if (now := time.monotonic()) >= self._look_again:
                    self._look_again = now + WARNINGS
                    self._looked_at.clear()
                task, _, _ = self.wait_for_ready_callbacks(condition=done)
                task()
                task.result()  # raises what the callback raised
