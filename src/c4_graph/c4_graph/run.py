"""Runs one node as a process that ends cleanly."""

import ctypes
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import rclpy
from rclpy.exceptions import InvalidHandle
from rclpy.signals import SignalHandlerOptions

from c4_graph import dds_profile
from c4_graph.clock import steadily
from c4_graph.errors import BROKEN_GAME_EXIT, USAGE_EXIT, UsageError
from c4_graph.executor import LightExecutor
from c4_graph.node import C4Node
from c4_graph.parameters import refuse_unknown
from c4_rules import BrokenGame

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP)
STARTED = 10.0  # s by which a node has loaded what it needs


def run(make_node: Callable[[], C4Node], picture_mb: int = 0, shared_memory: bool = True, hung_after: int = 0) -> None:
    """Spins until a signal comes, or the node raises SystemExit; then calls its `close()`, if it has one.

    A node with a `start()` has it called once its parameters are known to be sound: hardware is opened there.
    One that publishes raw pictures says in `picture_mb` how much room two of them need.
    One that reads none should turn `shared_memory` off: see `dds_profile.fitted`.
    With `hung_after`, one that runs no callback for so many seconds dies, so that it is started again.
    """
    signals: list[int] = []
    # rclpy's own handlers shut the context down under running callbacks, and fail on a second Ctrl-C.
    for number in ENDINGS:
        signal.signal(number, lambda received, _: signals.append(received))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    executor = LightExecutor()
    _wake_on_signals(executor)
    node = None
    try:
        with dds_profile.fitted(rclpy.get_default_context().get_domain_id(), picture_mb, shared_memory):
            node = make_node()
        refuse_unknown(node)
        executor.add_node(node)
        getattr(node, "start", lambda: None)()
        if hung_after:
            _die_when_hung(node, hung_after)
        _give_back_memory()
        executor.spin_until(lambda: signals)
    except (UsageError, BrokenGame) as error:
        name = node.get_name() if node else getattr(make_node, "__name__", Path(sys.argv[0]).name)
        print(f"{name.removesuffix('Node').lower()}: {error}", file=sys.stderr)
        sys.exit(BROKEN_GAME_EXIT if isinstance(error, BrokenGame) else USAGE_EXIT)
    finally:
        signal.alarm(0)
        for number in ENDINGS:  # Python drops our handlers as it exits, and launch repeats a Ctrl-C
            signal.signal(number, signal.SIG_IGN)
        if node is not None:
            getattr(node, "close", lambda: None)()
            executor.shutdown()
            node.destroy_node()
        rclpy.try_shutdown()


def _die_when_hung(node: C4Node, seconds: int) -> None:
    """The kernel's alarm ends even a process that is stuck inside DDS. Its stack is printed first."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    faulthandler.register(signal.SIGALRM, chain=True)
    signal.alarm(seconds)
    steadily(node, 1.0, lambda: signal.alarm(seconds))


def _give_back_memory() -> None:
    """The C library keeps what was freed during the start, unless it is asked."""
    timer = threading.Timer(STARTED, ctypes.CDLL(None).malloc_trim, [ctypes.c_size_t(0)])
    timer.daemon = True
    timer.start()


def _wake_on_signals(executor: LightExecutor) -> None:
    """Python runs a signal's handler only once the executor's wait has ended."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)

    def watch() -> None:
        with suppress(InvalidHandle):  # a second signal may come as the executor is shut down
            while os.read(reader, 1):
                executor.wake()

    threading.Thread(target=watch, name="signals", daemon=True).start()
