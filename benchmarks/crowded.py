"""`c4 bench crowded`: whole games through the camera, on one core that two busy processes share."""

import argparse
import os
import shlex
import time
from collections import Counter
from pathlib import Path

from benchmarks.observer import robot
from benchmarks.processes import add_beside, add_options, busy, checkouts
from c4_graph.qos import EVENTS
from c4_interfaces.msg import GameState

# The simulated person's hand does come before the board, and a finished board does have to be cleared.
TRUE = {"", "hand", "clear_board", "dispenser_low"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=3, metavar="N", help="how many (default 3)")
    add_options(parser)
    add_beside(parser)


def run(args: argparse.Namespace) -> int:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # which every process that we start inherits
    with busy(2):
        sound = [_play(checkout, args) for checkout in checkouts(args.beside)]
    return 0 if sound[0] else 1


def _play(checkout: Path | None, args: argparse.Namespace) -> bool:
    options = ("--opponent", "hard", "--level", "hard", "--seed", "1", *shlex.split(args.options))
    with robot(*options, checkout=checkout) as node:
        node.until(lambda: node.game.ready and node.game.ply, "the first move")
        states: list[GameState] = []
        node.create_subscription(GameState, "game/state", states.append, EVENTS)
        started, moves, astray = time.monotonic(), 0, 0
        for _ in range(max(args.games, 1)):
            node.until(lambda: node.game.phase != GameState.OVER, "a new game")
            node.until(lambda: node.game.phase == GameState.OVER, "the end of the game", timeout=900)
            moves, astray = moves + node.game.ply, astray + (node.truth.board != node.game.board)
        took, collisions = time.monotonic() - started, len(node.truth.collisions)
    shown = [{state.problem.code, state.notice.code} - TRUE for state in states]
    alarms = Counter(code for before, now in zip([set(), *shown], shown, strict=False) for code in now - before)
    named = ", ".join(f"{code} {count}" for code, count in alarms.items()) or "none"
    print(f"{checkout or 'This checkout'}: {moves} moves in {took:.0f} s; false alarms: {named}")
    print(f"{astray} games ended on a board that was not the simulator's, and there were {collisions} collisions")
    return not (alarms or astray or collisions)
