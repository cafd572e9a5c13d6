"""`c4 play`: starts the graph without launch_ros, which has no wheel."""

import argparse
import os
import socket
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from c4_bringup import graph, options
from c4_bringup.supervisor import supervise
from c4_graph import settings
from c4_graph.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for option in settings.described(options.Options):
        flags = dict.fromkeys([f"--{option.key}", f"--{option.key.replace('_', '-')}"])
        alone: dict[str, Any] = {"nargs": "?", "const": "true"} if option.kind is bool else {}
        metavar = {bool: "BOOL", int: "N"}.get(option.kind, option.extra.get("metavar"))
        default, text = options.default_text(option), options.help_text(option)
        about = f"{text} (default {default})" if default else text
        parser.add_argument(*flags, dest=option.key, default=default, metavar=metavar, help=about, **alone)


def run(args: argparse.Namespace) -> int:
    chosen = options.parse(vars(args))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="c4-")))
        specs = graph.describe(chosen, folder)
        for spec in specs:
            if spec.executable != graph.ANNOUNCER:
                _claim(stack.enter_context(socket.socket(socket.AF_UNIX)), spec)
        return supervise(specs, graph.environment(chosen))


def _claim(lock: socket.socket, spec: graph.NodeSpec) -> None:
    """Two robots with the same names would obey each other. An abstract socket's name is freed with its process."""
    try:
        lock.bind(f"\0c4:{os.environ.get('ROS_DOMAIN_ID') or 0}:{spec.executable}:{spec.namespace}"[:100])
    except OSError:
        raise UsageError(
            "a robot is already running here: end it, or give this one another --namespace and --port"
        ) from None
