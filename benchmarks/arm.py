"""`c4 bench arm`: how soon the real arm node starts a move, and how soon it halts one, against the emulator."""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from tqdm import trange

from c4_arm.drivers.ros2_control import in_namespace
from c4_arm.emulators.ros2_control import Ros2ControlEmulator
from c4_arm.moves.goals import PlayMove, Step
from c4_arm.rig import rig_file, schema
from c4_arm.rig.layouts import poses_of
from c4_arm.rig.made_up import unlike_examples
from c4_arm.ros.remote import Remote
from c4_graph import folders
from c4_graph.errors import UsageError
from c4_rules import Kind

PATIENCE = 30.0  # s
FIGURES = ("goal to first trajectory", "stop to hold command", "stop to measured rest", "whole move")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--moves", type=int, default=50, help="how many to make; each is also stopped once")


def run(args: argparse.Namespace) -> int:
    if args.moves < 1:
        raise UsageError("--moves must be at least 1")
    values = made_real({**rig_file.load(folders.config_file("sim.yaml"))["arm"], "game_timeout": 60.0})
    namespace = f"/bench_{random.getrandbits(32)}"  # so that no real controller hears it
    with (
        TemporaryDirectory() as folder,
        Ros2ControlEmulator(in_namespace(schema.parse(values), namespace)) as emulator,
        Remote(namespace) as game,
        Remote(namespace) as button,
    ):
        rig_file.save(path := f"{folder}/rig.yaml", {"arm": values})
        arguments = ["--params-file", path, "-p", f"journal_dir:={folder}"]
        command = [sys.executable, "-m", "c4_arm.node", "--ros-args", "-r", f"__ns:={namespace}", *arguments]
        with subprocess.Popen(command) as node:
            try:
                _until(lambda: game.find() and button.find() and not button.reset(), "the arm's node")
                rounds = [_round(emulator, game, button, number) for number in trange(args.moves + 1, disable=None)]
            finally:
                node.terminate()
    print(f"{'ms':26}{'median':>8}{'p99':>8}{'worst':>8}")
    for name, times in zip(FIGURES, np.array(rounds[1:]).T * 1000, strict=True):  # the first includes discovery
        print(f"{name:26}" + "".join(f"{value:8.0f}" for value in np.percentile(times, (50, 99, 100))))
    return 0


def made_real(values: Mapping[str, Any]) -> dict[str, Any]:
    """The simulator's rig as if it had been taught, since a node cannot tell this emulator from a real robot."""
    rig = schema.parse(values)
    poses = {key: unlike_examples(rig, key, pose) for key, pose in poses_of(rig).items() if key in values}
    return schema.with_poses({**values, "simulated": False}, poses)


def _round(emulator: Ros2ControlEmulator, game: Remote, button: Remote, number: int) -> tuple[float, ...]:
    emulator.chips = 21
    game.reload(0)
    game.do(Step("prepare"))
    with ThreadPoolExecutor(1) as pool:
        going = pool.submit(game.do, Step("go_to"))
        _until(lambda: emulator.moving, "the arm to move")
        time.sleep(random.uniform(0.1, 0.25))  # about full speed
        sent, pressed = len(emulator.trajectories), time.monotonic()
        button.stop()
        halted = time.monotonic()
        going.result()
    held = emulator.commanded[sent]
    button.reset()
    game.do(Step("retract"))

    sent, asked = len(emulator.trajectories), time.monotonic()
    if problem := game.do(PlayMove(1, number, 0, "connect4", Kind.DROP, 5, number % 7)).problem:
        raise UsageError(problem.text)
    return (emulator.commanded[sent] - asked, held - pressed, halted - pressed, time.monotonic() - asked)


def _until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise UsageError(f"waited {PATIENCE:.0f} s for {what}")
        time.sleep(0.002)
