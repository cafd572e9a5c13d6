"""Starts `c4 play` for a benchmark, from this checkout or another, finds its nodes, and loads the machine."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from c4_graph.errors import UsageError

NAMESPACE = "bench"
PYTHON = ".venv/bin/python"  # in a checkout


def add_beside(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--beside", type=Path, metavar="DIR", help="another checkout, to measure in the same run")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--options", default="", metavar="TEXT", help="for c4 play, such as --options='--arm so101'")


def checkouts(beside: Path | None) -> list[Path | None]:
    """None is this one."""
    if beside is None:
        return [None]
    if not (beside / PYTHON).is_file():
        raise UsageError(f"{beside} is not a built checkout of c4. Run its ./c4 once first.")
    return [None, beside.absolute()]


@contextmanager
def playing(checkout: Path | None, *options: str, stdout: int = 2) -> Iterator[subprocess.Popen[str]]:
    """The recorder is on, and its bags are thrown away unless `options` name a folder."""
    python = checkout / PYTHON if checkout else sys.executable
    # Each environment finds its own ROS libraries, and must not be given another's.
    afresh = ["env", "-u", "_ROS_WHEELS_BOOTSTRAP_COMPLETE", *(["-u", "LD_LIBRARY_PATH"] if checkout else [])]
    command = [*afresh, str(python), "-P", "-m", "c4_bringup", "play", "--namespace", NAMESPACE, "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as bags,
        subprocess.Popen([*command, "--record", bags, *options], stdout=stdout, text=True) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def nodes(process: subprocess.Popen[str]) -> dict[str, psutil.Process]:
    """By the name of each one's parameter file."""
    children = psutil.Process(process.pid).children()
    return {found[1]: child for child in children if (found := re.search(r"(\w+)\.yaml", " ".join(child.cmdline())))}


@contextmanager
def busy(count: int) -> Iterator[None]:
    """So many processes that do nothing but use the CPU."""
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"])).kill)
        yield
