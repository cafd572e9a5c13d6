"""`c4 bench rig`: flawed SO-101 rigs are set up by `c4 setup`'s own steps, and then play through the camera."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import films
from benchmarks.rig.score import Conditions, Score, report
from c4_graph.errors import UsageError
from c4_sim.rendering import opengl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rigs", type=int, default=20, metavar="N", help="how many (default 20)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first rig's seed")
    parser.add_argument("--games", type=int, default=1, metavar="N", help="on each rig (default 1)")
    parser.add_argument("--game", choices=("connect4", "tictactoe"), default="connect4")
    parser.add_argument("--no-funnel", action="store_true", help="take the funnel off the board")
    parser.add_argument("--play", type=float, default=1.0, metavar="DEGREES", help="in each joint's gears (default 1)")
    parser.add_argument("--knocks", action="store_true", help="knock the board in each game, and then the camera")
    parser.add_argument("--film", type=Path, metavar="DIR", help="write a film of each rig there")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="rigs at a time")


def run(args: argparse.Namespace) -> int:
    if min(args.rigs, args.games, args.jobs) < 1 or args.seed < 0:
        raise UsageError("--rigs, --games and --jobs must each be at least 1, and --seed at least 0")
    if not 0 <= args.play <= 5:
        raise UsageError("--play must be from 0 to 5 degrees")
    films.make_folder(args.film)
    opengl.choose()
    from benchmarks.rig.trial import try_rig  # only now, because MuJoCo reads that choice on import

    one = partial(try_rig, Conditions(args.game, args.games, not args.no_funnel, args.play, args.knocks, args.film))
    seeds, jobs = range(args.seed, args.seed + args.rigs), min(args.jobs, args.rigs)
    scores: list[Score] = []
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) if jobs > 1 else None
    try:
        for score in pool.map(one, seeds) if pool else map(one, seeds):
            print(score, flush=True)
            scores.append(score)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
    text, met = report(scores, args.games)
    print(f"\n{text}")
    return 0 if met else 1
