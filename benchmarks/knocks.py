"""`c4 bench knocks`: how well vision tells a knocked board from a knocked camera, and measures each."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from c4_arm.rig.rig_file import load_rig
from c4_geometry.calibration import Calibration
from c4_geometry.camera import Array
from c4_geometry.shapes import transform
from c4_graph import settings
from c4_graph.errors import UsageError
from c4_graph.folders import config_file
from c4_rules import Colour
from c4_setup.devices.board_camera import BoardCamera
from c4_setup.errors import NotDone
from c4_setup.poses.survey import survey
from c4_sim.simulated_rig import Flaws, SimulatedRig
from c4_vision.knocks.scene import Scene, StoredScene
from c4_vision.knocks.surveyor import Surveyor
from c4_vision.reading import Status
from c4_vision.watcher import Watcher

KNOCKS = ("nothing", "board", "camera", "both")
FRAME, PATIENCE = 0.1, 8.0  # s
ABOVE = 0.15  # m over the board's cells, where the arm works


@dataclass(frozen=True)
class Result:
    verdict: str  # what vision took to have moved; or refused, or unread
    board: float  # m by which the worst corner cell is then out
    camera: float  # m by which a ray misses a point above the board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rigs", type=int, default=20, metavar="N", help="how many (default 20)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first rig's seed")
    parser.add_argument("--game", choices=("connect4", "tictactoe"), default="connect4")


def run(args: argparse.Namespace) -> int:
    if args.rigs < 1 or args.seed < 0:
        raise UsageError("--rigs must be at least 1, and --seed at least 0")
    cv2.setNumThreads(0)
    rigs = [list(knock_about(args.game, seed)) for seed in range(args.seed, args.seed + args.rigs)]
    for knock, results in zip(KNOCKS, zip(*rigs, strict=True), strict=True):
        line = f"{knock:8}" + ", ".join(f"{name} {n}" for name, n in Counter(one.verdict for one in results).items())
        if mended := [(one.board, one.camera) for one in results if one.verdict in KNOCKS]:
            middle, worst = 1000 * np.percentile(mended, (50, 100), axis=0)
            line += f"; mm out, median and worst: board {middle[0]:.1f}, {worst[0]:.1f}"
            line += f"; camera {middle[1]:.1f}, {worst[1]:.1f}"
        print(line)
    return 0


def knock_about(game: str, seed: int) -> Iterator[Result]:
    """One knock after another, during a game. The true camera stands in for a calibration."""
    rig, luck = load_rig(config_file("so101.yaml")), Random(seed)
    with SimulatedRig(game, seed, Flaws.drawn(seed)) as sim:
        layout, wait = rig.layouts[game], np.array([*rig.layouts[game].wait, 0.0])
        sim.put_arm(tuple(wait))
        calibration = Calibration.of(camera := sim.true_camera(), float(sim.table_to_arm()[2, 3]), 0.0)
        try:
            looks = BoardCamera(game, {}, sim.camera, sim.advance, lambda: sim.time).looks()
        except NotDone:
            yield from [Result("unread", 0.0, 0.0)] * len(KNOCKS)
            return
        keys = survey(rig, layout, calibration, {}, looks)["vision"]
        watcher = Watcher.for_game(game)
        at_setup = Scene.of(camera, settings.read(StoredScene, keys, f"scene.{game}."))
        watcher.surveyor = surveyor = Surveyor(at_setup, calibration.table)
        cells, columns = list(sim.world.cells), layout.board.columns
        for knock in KNOCKS:
            before, stood = surveyor.scene, _board(sim)
            for colour in (Colour.RED, Colour.YELLOW) * (1 if layout.board.flat else 3):
                free = [i for i, cell in enumerate(cells) if not cell]
                cells[luck.choice([i for i in free if layout.board.flat or i + columns not in free])] = colour
            sim.world.set_board(game, tuple(cells), Colour.RED)
            sim.put_arm(tuple(wait + [luck.uniform(-0.01, 0.01) for _ in wait]))
            sim.world.light = luck.uniform(0.7, 1.1)
            if knock in ("board", "both"):
                sim.knock_board()
            if knock in ("camera", "both"):
                sim.knock_camera()
            sim.advance(0.4)
            watcher.lose_camera(watcher.view.reason)
            end = sim.time + PATIENCE
            while watcher.see(sim.camera(), sim.time).status is not Status.OK and sim.time < end:
                sim.advance(FRAME)
            after, move = surveyor.scene, _board(sim) @ np.linalg.inv(stood)
            verdict = KNOCKS[(after.corners is not before.corners) + 2 * (after.camera is not before.camera)]
            off = after.corners - before.corners @ move[:3, :3].T - move[:3, 3]
            point = after.corners.mean(axis=0) + np.array([0, 0, ABOVE])
            ray = after.camera.rays(sim.true_camera().project(point))[0]
            miss = np.cross(point - after.camera.pose[:3, 3], ray / np.linalg.norm(ray))
            yield Result(
                "unread" if sim.time >= end else "refused" if surveyor.problem else verdict,
                float(np.linalg.norm(off, axis=1).max()),
                float(np.linalg.norm(miss)),
            )


def _board(sim: SimulatedRig) -> Array:
    at = sim.world.table.board_at
    return sim.table_to_arm() @ transform(at.position, (0, 0, at.yaw))
