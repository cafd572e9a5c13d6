"""Measure the brain: its speed beside bitbully or another build, threads, time to a move, PopOut, traps, the book."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.brain import match, play, speed
from c4_bringup.commands.arguments import between

PARTS: dict[str, Callable[[argparse.Namespace], Iterator[str]]] = {
    "speed": lambda args: (speed.against_library if args.library else speed.against_bitbully)(args),
    "threads": speed.two_threads,
    "latency": play.latency,
    "popout": speed.popout_proof,
    "match": match.against_other,
    "traps": play.traps,
    "book": speed.check_book,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all; each takes a minute or so")
    parser.add_argument("--positions", type=Path, metavar="DIR", help="Pons's Test_* files (default: generate some)")
    parser.add_argument("--sets", nargs="+", choices=speed.QUICK, metavar="SET", help=f"of {', '.join(speed.QUICK)}")
    parser.add_argument("--library", type=Path, metavar="FILE", help="for speed: another build's libc4search.so")
    parser.add_argument("--full", action="store_true", help="whole sets and the empty board: ten minutes")
    parser.add_argument(
        "--games", type=between(int, 1, 10**6), default=200, metavar="N", help="for latency, match, traps"
    )
    parser.add_argument("--opponent", default="medium", help="the four-ply player for traps (default: medium)")
    parser.add_argument("--against", metavar="DIR", help="for match: another checkout, or the command for its Python")
    parser.add_argument("--move-ms", type=between(int, 1, 60_000), default=40, metavar="MS", help="for match (40)")
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> int:
    for name in [args.part] if args.part else PARTS:
        print(f"# {name}", flush=True)
        for line in PARTS[name](args):
            print(line, flush=True)
    return 0
