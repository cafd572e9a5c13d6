"""`c4 bench idle`: what the graph costs while it only waits for a move, with the recorder on and no viewer."""

import argparse
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from benchmarks.processes import add_beside, add_options, checkouts, nodes, playing
from c4_graph.errors import UsageError

SETTLE = 4.0  # s after `ready`, in which the arm fetches its first chip
MB = 2**20
ALL = "in all"


@dataclass(frozen=True)
class Run:
    ready: float  # s
    cpu: dict[str, float]  # per cent of one core
    memory: dict[str, float]  # MB of PSS, which counts a shared page once


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=15.0, metavar="S", help="to watch each run for (default 15)")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="to take the median of (default 3)")
    add_options(parser)
    add_beside(parser)


def run(args: argparse.Namespace) -> int:
    runs: dict[Path | None, list[Run]] = {checkout: [] for checkout in checkouts(args.beside)}
    for _ in range(max(args.runs, 1)):
        for checkout, done in runs.items():
            done.append(_measure(checkout, shlex.split(args.options), max(args.seconds, 1.0)))
    print(f"{'':24}{'this one':>10}" + (f"{'beside':>10}{'ratio':>10}" if args.beside else ""))
    _row("ready, s", [[each.ready for each in done] for done in runs.values()])
    for name in runs[None][0].cpu:
        _row(f"CPU %, {name}", [[each.cpu.get(name, 0) for each in done] for done in runs.values()])
    for name in runs[None][0].memory:
        _row(f"MB, {name}", [[each.memory.get(name, 0) for each in done] for done in runs.values()])
    return 0


def _row(title: str, columns: list[list[float]]) -> None:
    ours, *theirs = map(median, columns)
    beside = "".join(f"{each:10.1f}" + (f"{ours / each:10.2f}" if each else "") for each in theirs)
    print(f"{title:24}{ours:10.1f}{beside}")


def _measure(checkout: Path | None, options: list[str], seconds: float) -> Run:
    started = time.monotonic()
    with playing(checkout, *options, stdout=subprocess.PIPE) as process:
        if not (process.stdout and process.stdout.readline().startswith("ready")):
            raise UsageError("the graph ended before it was ready")
        ready = time.monotonic() - started
        time.sleep(SETTLE)
        everybody = {**nodes(process), "c4 play": psutil.Process(process.pid)}
        for each in everybody.values():
            each.cpu_percent()  # which counts from its last call
        time.sleep(seconds)
        cpu = {name: each.cpu_percent() for name, each in everybody.items()}
        memory = {name: each.memory_full_info().pss / MB for name, each in everybody.items()}
    return Run(ready, {**cpu, ALL: sum(cpu.values())}, {**memory, ALL: sum(memory.values())})
