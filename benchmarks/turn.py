"""`c4 bench turn`: plays the simulated robot over a pseudo-terminal, and times each part of its turns."""

import argparse
import os
import select
import time
import tty
from pathlib import Path
from random import Random

import numpy as np
from trajectory_msgs.msg import JointTrajectory

from benchmarks.observer import ObserverNode, robot
from benchmarks.processes import add_beside, checkouts
from c4_graph.qos import EVENTS
from c4_interfaces.msg import GameState

# In the order in which they come, each timed from the opponent's byte.
MARKS = ("move chosen", "first motion command", "chip released", "arm clear and idle", "byte out")
OPPONENTS_TIME = 2.0  # s at least, as no real machine is quicker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--turns", type=int, default=40, metavar="N", help="how many to time (default 40)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for the opponent's random moves")
    add_beside(parser)


def run(args: argparse.Namespace) -> int:
    for checkout in checkouts(args.beside):
        print(f"{checkout or 'This checkout'}:")
        _measure(args, checkout)
    return 0


def _measure(args: argparse.Namespace, checkout: Path | None) -> None:
    host, machine = os.openpty()
    tty.setraw(machine)
    started = time.monotonic()
    with robot("--referee", os.ttyname(machine), checkout=checkout) as node:
        node.until(lambda: node.game.ready and not node.game.notice.code, "the graph")
        ready = time.monotonic() - started
        commands: list[JointTrajectory] = []
        node.create_subscription(
            JointTrajectory, "joint_trajectory_controller/joint_trajectory", commands.append, EVENTS
        )
        random = Random(args.seed)
        turns, paces = [], []
        for _ in range(max(args.turns, 1)):
            _await_opponents_turn(node, host)
            turns.append(_time_turn(node, host, random.choice(node.game.legal_moves).column, commands))
            paces.append(node.truth.real_time_factor)
        collisions = len(node.truth.collisions)
    print(f"{'seconds after byte in':24}{'median':>8}{'p99':>8}{'worst':>8}")
    for mark, times in zip(MARKS, np.transpose(turns), strict=True):
        print(f"{mark:24}{np.median(times):8.3f}{np.percentile(times, 99):8.3f}{times.max():8.3f}")
    print(
        f"{len(turns)} turns, ready in {ready:.1f} s, at least {min(paces):.2f} of real time, {collisions} collisions"
    )


def _await_opponents_turn(node: ObserverNode, host: int) -> None:
    node.until(lambda: node.game.phase not in (GameState.MOVING, GameState.CONFIRMING), "the turn's end")
    if node.game.phase != GameState.OPPONENT_TURN:
        os.write(host, b"NW")
    earliest = time.monotonic() + OPPONENTS_TIME
    node.until(
        lambda: node.game.phase == GameState.OPPONENT_TURN and not node.arm.busy and time.monotonic() > earliest,
        "the robot to wait for its opponent",
    )


def _time_turn(node: ObserverNode, host: int, column: int, commands: list[JointTrajectory]) -> list[float]:
    commands.clear()
    times: dict[str, float] = {}

    def finished() -> bool:
        reached = (
            node.game.phase == GameState.MOVING,
            bool(commands),
            node.arm.phase == "retracting",
            MARKS[2] in times and not node.arm.busy,
            bool(select.select([host], [], [], 0)[0]),
        )
        for mark, now in zip(MARKS, reached, strict=True):
            if now:
                times.setdefault(mark, time.monotonic() - sent)
        return len(times) == len(MARKS)

    sent = time.monotonic()
    os.write(host, str(column + 1).encode())  # facing us, the opponent's right is the picture's left
    node.until(finished, "the robot's byte", poll=0.005)
    os.read(host, 1)
    return [times[mark] for mark in MARKS]
