"""A simulator for a command that finds no arm running."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from c4_arm.drivers.ros2_control import in_namespace
from c4_arm.rig import Rig
from c4_arm.rig.rig_file import load_rig
from c4_graph import folders
from c4_graph.names import MODULES


@contextmanager
def simulator(game: str, rig: Rig | None) -> Iterator[Rig]:
    """A fresh world, in a namespace of its own so that no real controller can hear its trajectories."""
    rig = rig or load_rig(folders.config_file("sim.yaml"))
    namespace = f"/simulated_{os.getpid()}"
    print("No arm is running, so this uses a simulator of its own.", file=sys.stderr)
    if rig.driver == "feetech":
        with _servo_simulator(game, rig) as plugged_in:
            yield plugged_in
        return
    arguments = ["--ros-args", "-r", f"__ns:={namespace}", "-p", f"game:={game}", "-p", "camera:=false"]
    with subprocess.Popen([sys.executable, "-m", MODULES["sim"], *arguments], process_group=0) as world:
        try:
            yield in_namespace(rig, namespace)
        finally:
            world.terminate()


@contextmanager
def _servo_simulator(game: str, rig: Rig) -> Iterator[Rig]:
    """An SO-101 is reached by its port alone, so its world needs no node."""
    from c4_sim.simulated_rig import SimulatedRig

    with SimulatedRig(game, live=True) as simulated:
        yield replace(rig, settings={**rig.settings, "feetech.port": str(simulated.port)})
