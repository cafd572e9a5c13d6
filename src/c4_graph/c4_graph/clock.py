"""Time for heartbeats and deadlines, which must not jump when somebody sets the system clock.

ROS's own timers follow the system clock, and a Raspberry Pi sets that after it boots.
"""

import time
from collections.abc import Callable

from rclpy.clock import Clock, ClockType
from rclpy.timer import Timer

from c4_graph.node import C4Node


def every(node: C4Node, period: float, callback: Callable[[], object]) -> Timer:
    """A timer with a period in seconds. It is steady, unless the node was started with `use_sim_time`."""
    clock = node.get_clock() if _simulated(node) else Clock(clock_type=ClockType.STEADY_TIME)
    return node.create_timer(period, callback, clock=clock)


def now(node: C4Node) -> float:
    """Seconds on the clock of `every`. They are no date: never compare them with a header's stamp."""
    return float(node.get_clock().now().nanoseconds * 1e-9) if _simulated(node) else time.monotonic()


def _simulated(node: C4Node) -> bool:
    return node.given.get("use_sim_time") is True
