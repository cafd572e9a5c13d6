"""Time for heartbeats and deadlines, which must not jump when somebody sets the system clock.

ROS's own timers follow the system clock, and a Raspberry Pi sets that after it boots.
"""

import time
from collections.abc import Callable

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.timer import Timer

from c4_graph.parameters import overrides


def every(node: Node, period: float, callback: Callable[[], object]) -> Timer:
    """A timer with a period in seconds. It is steady, unless the node was started with `use_sim_time`."""
    clock = node.get_clock() if _simulated(node) else Clock(clock_type=ClockType.STEADY_TIME)
    return node.create_timer(period, callback, clock=clock)


def now(node: Node) -> float:
    """Seconds on the clock of `every`. They are no date: never compare them with a header's stamp."""
    return float(node.get_clock().now().nanoseconds * 1e-9) if _simulated(node) else time.monotonic()


def _simulated(node: Node) -> bool:
    given = overrides(node).get("use_sim_time")
    return given is not None and given.value is True
