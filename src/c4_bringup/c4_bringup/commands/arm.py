"""`c4 arm`, given what only bringup knows: where a real arm's journal is, and how to start a simulator."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from c4_arm.drivers.ros2_control import in_namespace
from c4_arm.rig import Rig
from c4_arm.rig.rig_file import load_rig
from c4_bringup import places
from c4_bringup.commands import arm_steps
from c4_bringup.commands.arm_steps import add_arguments
from c4_bringup.graph import MODULES

__all__ = ["add_arguments", "run", "simulator"]


def run(args: argparse.Namespace) -> int:
    return arm_steps.run(args, places.lasting_journals(args.namespace), partial(simulator, args.game))


@contextmanager
def simulator(game: str, rig: Rig | None) -> Iterator[Rig]:
    """A fresh world, in a namespace of its own so that no real controller can hear its trajectories."""
    rig = rig or load_rig(places.config_file("sim.yaml"))
    namespace = f"/simulated_{os.getpid()}"
    print("No arm is running, so this uses a simulator of its own.", file=sys.stderr)
    arguments = ["--ros-args", "-r", f"__ns:={namespace}", "-p", f"game:={game}", "-p", "camera:=false"]
    with subprocess.Popen([sys.executable, "-m", MODULES["sim"], *arguments], process_group=0) as world:
        try:
            yield in_namespace(rig, namespace)
        finally:
            world.terminate()
