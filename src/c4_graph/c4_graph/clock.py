"""Time for heartbeats and deadlines, which must not jump when somebody sets the system clock.

ROS's own timers follow the system clock, and a Raspberry Pi sets that after it boots.
"""

import time
from collections.abc import Callable

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.timer import Timer

from c4_graph.node import C4Node


def every(node: C4Node, period: float, callback: Callable[[], object]) -> Timer:
    """A timer with a period in seconds. It is steady, unless the node was started with `use_sim_time`."""
    if _simulated(node):
        return node.create_timer(period, callback, clock=node.get_clock())
    return steadily(node, period, callback)


def steadily(node: Node, period: float, callback: Callable[[], object]) -> Timer:
    """As `every`, but in real time whatever the node was started with."""
    timer = node.create_timer(period, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))
    keep_step(timer, round(period * 1e9))
    return timer


def keep_step(timer: Timer, period_ns: int) -> None:
    """Restarts a steady timer, to fire at whole multiples of the period.

    All nodes' heartbeats then come together, and waking once for several costs much less than waking for each.
    """
    timer.timer_period_ns = period_ns + period_ns // 2 - (time.monotonic_ns() + period_ns // 2) % period_ns
    timer.reset()
    timer.timer_period_ns = period_ns  # which leaves the next call where it is


def now(node: C4Node) -> float:
    """Seconds on the clock of `every`. They are no date: never compare them with a header's stamp."""
    return float(node.get_clock().now().nanoseconds * 1e-9) if _simulated(node) else time.monotonic()


def _simulated(node: C4Node) -> bool:
    return node.given.get("use_sim_time") is True
