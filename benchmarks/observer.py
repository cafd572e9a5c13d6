"""Starts `c4 play` for a benchmark, and watches its graph."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from benchmarks.processes import NAMESPACE, playing
from c4_graph.errors import UsageError
from c4_graph.qos import LATCHED
from c4_interfaces.msg import ArmState, GameState, SimState


class ObserverNode(Node):
    def __init__(self, process: subprocess.Popen[str]) -> None:
        super().__init__("observer", namespace=NAMESPACE)
        self.process = process
        self.game, self.arm, self.truth = GameState(), ArmState(), SimState()
        self.create_subscription(GameState, "game/state", lambda state: setattr(self, "game", state), LATCHED)
        self.create_subscription(ArmState, "arm/state", lambda state: setattr(self, "arm", state), LATCHED)
        self.create_subscription(SimState, "sim/state", lambda state: setattr(self, "truth", state), LATCHED)
        self._spinner = SingleThreadedExecutor()
        self._spinner.add_node(self)

    def until(self, condition: Callable[[], Any], what: str, timeout: float = 120.0, poll: float = 0.1) -> None:
        deadline = time.monotonic() + timeout
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise UsageError(
                    f"gave up waiting for {what}; the game says {self.game.problem.text or self.game.phase}"
                )
            self._spinner.spin_once(timeout_sec=poll)


@contextmanager
def robot(*options: str, checkout: Path | None = None) -> Iterator[ObserverNode]:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        with playing(checkout, *options) as process:
            yield ObserverNode(process)
    finally:
        rclpy.try_shutdown()
