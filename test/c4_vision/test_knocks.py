"""Knocks in the simulator, and what the vision node says and remembers of them."""

import base64
from dataclasses import asdict, replace

import cv2
import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped

from benchmarks.knocks import knock_about
from c4_arm.rig.rig_file import load, load_rig
from c4_bringup import graph
from c4_bringup.options import Options
from c4_geometry.calibration import Calibration, Calibrations
from c4_geometry.messages import matrix_of
from c4_graph import settings
from c4_graph.folders import config_file
from c4_graph.journal import Journal
from c4_graph.qos import LATCHED
from c4_interfaces.msg import Problem
from c4_setup.devices.board_camera import BoardCamera
from c4_setup.errors import NotDone
from c4_setup.poses.survey import survey
from c4_sim.simulated_rig import SimulatedRig
from c4_vision.knocks.scene import Scene, StoredScenes
from c4_vision.knocks.surveyor import Surveyor
from c4_vision.reading import Status
from c4_vision.ros.board_pose import BoardPose
from c4_vision.ros.geometry import Geometry
from c4_vision.tictactoe.reader import MarkReader
from c4_vision.watcher import Watcher

GAME = "connect4"


@pytest.mark.parametrize(("game", "seed"), [("connect4", 2), ("tictactoe", 3)])
def test_a_knocked_board_is_told_from_a_knocked_camera(game, seed):
    results = list(knock_about(game, seed))
    assert [result.verdict for result in results] == ["nothing", "board", "camera", "refused"]
    assert results[1].board < 0.002
    assert results[2].camera < 0.01


@pytest.mark.parametrize(("pixels", "is_knock"), [(1.0, False), (4.0, True)])
def test_on_a_plain_table_a_grid_that_is_fitted_a_pixel_out_is_no_knock(pixels, is_knock):
    keys = load(config_file("so101.yaml"))["vision"]
    camera = settings.read(Calibration, keys, "calibration.tictactoe.").camera
    surveyor = Surveyor(Scene.of(camera, settings.read(StoredScenes, keys, "scene.").tictactoe), 0.0)
    with SimulatedRig("tictactoe") as sim:
        picture = sim.camera()
    reading = MarkReader().read(picture)
    steady = [surveyor.see(picture, replace(reading, centres=reading.centres + pixels), time) for time in range(12)]
    assert bool(surveyor.problem) == is_knock
    assert steady == [False, False, *[True] * 10]


def test_a_grid_that_was_fitted_askew_is_fitted_again_before_it_counts_as_a_knock():
    keys = load(config_file("so101.yaml"))["vision"]
    camera = settings.read(Calibration, keys, "calibration.tictactoe.").camera
    at_setup = Scene.of(camera, settings.read(StoredScenes, keys, "scene.").tictactoe)
    with SimulatedRig("tictactoe") as sim:
        pictures = [sim.advance(0.1) or sim.camera().copy() for _ in range(12)]
    watcher = Watcher.for_game("tictactoe")
    x, y = MarkReader().read(pictures[0]).centres[1, 1]
    watcher.see(cv2.warpAffine(pictures[0], cv2.getRotationMatrix2D((float(x), float(y)), 0, 1.035), (640, 480)), 0.0)
    watcher.surveyor = surveyor = Surveyor(at_setup, 0.0)
    problems = [watcher.see(picture, 0.1 * number) and surveyor.problem for number, picture in enumerate(pictures, 1)]
    assert problems == [None] * 12
    assert watcher.view.status is Status.OK
    assert surveyor.scene.corners == pytest.approx(at_setup.corners)


class Table:
    """A rig that has just been set up."""

    def __init__(self, sim):
        self.sim, self.rig = sim, load_rig(config_file("so101.yaml"))
        self.layout = replace(self.rig.layouts[GAME], board_pose=())
        self.calibration = self.calibrate()
        self.keys = self.survey(self.calibration, {})
        self.scenes = settings.read(StoredScenes, self.keys["vision"], "scene.")

    def calibrate(self):
        return Calibration.of(self.sim.true_camera(), self.sim.table_to_arm()[2, 3], 0.0)

    def survey(self, calibration, vision):
        looks = BoardCamera(GAME, {}, self.sim.camera, self.sim.advance, lambda: self.sim.time).looks()
        return survey(self.rig, self.layout, calibration, vision, looks)


@pytest.fixture
def table():
    with SimulatedRig(GAME) as sim:
        yield Table(sim)


def test_knocks_while_c4_is_off_are_mended_one_after_another(table, probe, tmp_path):
    sim, node = table.sim, probe.node
    boards, cameras = (probe.listen(PoseStamped, f"{name}/pose", LATCHED) for name in ("board", "camera"))
    problems = probe.listen(Problem, "vision/problem", LATCHED)

    def start():
        geometry = Geometry(node, Calibrations(table.calibration), GAME)
        poses = BoardPose(node, geometry, table.scenes, Journal(tmp_path / "scene.json"))
        watcher = Watcher.for_game(GAME)
        watcher.surveyor = poses.surveyor(GAME)
        for _ in range(20):
            sim.advance(0.1)
            if watcher.see(sim.camera(), sim.time).status is Status.OK:
                break
        poses.publish()
        return watcher.surveyor

    def hears(messages, place):
        probe.until(lambda: any(np.allclose(matrix_of(one)[:2, 3], place) for one in messages), "the new pose")

    at_setup = np.array(table.keys["arm"][f"{GAME}.board_pose"][:2])
    sim.knock_board((0.01, -0.01, 0), 0.0)
    board = start().scene.board_pose[:2, 3]
    assert board - at_setup == pytest.approx((0.01, -0.01), abs=0.002)
    hears(boards, board)
    sim.knock_camera((0.015, 0, 0), (0.02, 0, 0))
    mended = start()
    assert mended.problem is None
    assert mended.scene.board_pose[:2, 3] == pytest.approx(board, abs=1e-4)
    assert mended.camera.pose[:3, 3] == pytest.approx(sim.true_camera().pose[:3, 3], abs=0.006)
    hears(cameras, mended.camera.pose[:2, 3])
    assert not any(problem.code for problem in problems)
    sim.knock_board((0.03, 0, 0), 0.0)
    sim.knock_camera((0, 0, 0), (0.02, 0, 0))
    assert start().problem
    probe.until(lambda: any("Put them back" in problem.text for problem in problems), "vision to give up")


def test_set_up_wants_a_knocked_camera_calibrated_and_keeps_track_of_the_board(table):
    table.sim.knock_board((0, 0.012, 0), 0.0)
    table.sim.knock_camera()
    table.layout = replace(table.layout, board_pose=tuple(table.keys["arm"][f"{GAME}.board_pose"]))
    with pytest.raises(NotDone, match="camera has moved"):
        table.survey(table.calibration, table.keys["vision"])
    corners = f"scene.{GAME}.corners"
    again = table.survey(table.calibrate(), {corners: table.keys["vision"][corners]})
    assert again["arm"] == table.keys["arm"]
    shift = np.subtract(again["vision"][corners], table.keys["vision"][corners]).reshape(4, 3)
    assert shift == pytest.approx(np.tile((0, 0.012, 0), (4, 1)), abs=0.002)


@pytest.mark.parametrize("picture", ["", "not base64!", base64.b64encode(b"no picture").decode()])
def test_a_damaged_picture_counts_as_none(picture):
    stored = replace(StoredScenes().connect4, corners=(0.0,) * 12, picture=picture)
    camera = SimulatedRig(GAME).true_camera()
    assert asdict(Scene.of(camera, stored).stored) == {"corners": (0.0,) * 12, "picture": ""}


@pytest.mark.parametrize(("camera", "surveyed"), [("", True), ("page", False)])
def test_the_simulators_scene_is_not_held_against_a_real_camera(camera, surveyed, tmp_path):
    vision = graph.parameters(Options(rig=str(config_file("sim.yaml")), camera=camera), tmp_path)["vision"]
    assert (f"scene.{GAME}.corners" in vision) == surveyed
