"""`c4 bench kills`: kills the vision node over and over, and counts the restarts that never get a picture."""

import argparse
import multiprocessing
import os
import random
import tempfile
import time
from contextlib import ExitStack
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from benchmarks.processes import busy
from c4_bringup import forking, graph
from c4_bringup.options import Options
from c4_graph.node import C4Node
from c4_graph.qos import NEWEST
from c4_graph.run import run as run_node
from c4_interfaces.msg import BoardView

PATIENCE = 20.0  # s
NAMESPACE = f"bench{os.getpid()}"  # or another run's vision would answer for ours


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kills", type=int, default=200, metavar="N", help="how many (default 200)")
    parser.add_argument("--busy", type=int, default=2, metavar="N", help="busy processes beside it (default 2)")


def run(args: argparse.Namespace) -> int:
    fork = multiprocessing.get_context("fork")
    newest = fork.RawValue("d", 0.0)  # when the newest picture that vision has read was taken
    forking.preload()
    with tempfile.TemporaryDirectory() as folder, busy(args.busy), ExitStack() as stack:
        sim, vision, _ = graph.describe(Options(namespace=NAMESPACE, nodes="sim,vision"), Path(folder))
        stack.callback(_end, forking.start(sim, {}))
        listener = fork.Process(target=run_node, args=(lambda: _listener(newest),))
        listener.start()
        stack.callback(_end, listener)
        waits = [_life(vision, newest) for _ in range(args.kills + 1)][1:]
    lost = sum(wait >= PATIENCE for wait in waits)
    print(f"{lost} of {len(waits)} restarts got no picture; the slowest took {max(waits, default=0):.1f} s")
    return 1 if lost else 0


def _listener(newest: Any) -> C4Node:
    def hear(view: BoardView) -> None:
        if view.status == BoardView.STEADY:
            newest.value = view.header.stamp.sec + view.header.stamp.nanosec / 1e9

    node = C4Node("listener", namespace=NAMESPACE)
    node.create_subscription(BoardView, "board", hear, NEWEST)
    return node


def _life(vision: graph.NodeSpec, newest: Any) -> float:
    """Starts vision, and kills it soon after it has read the board. Gives the seconds that reading took."""
    started, process = time.time(), forking.start(vision, {})
    try:
        while newest.value < started and time.time() - started < PATIENCE:
            time.sleep(0.02)
        waited = time.time() - started
        time.sleep(random.uniform(0, 0.2))
    finally:
        process.kill()
        process.join()
    return waited


def _end(process: BaseProcess) -> None:
    process.terminate()
    process.join()
