"""Odd messages, failing devices and a clock that is set neither kill vision's nodes nor make them lie."""

import random
import signal
import subprocess
import sys

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from c4_graph.encodings import ENCODINGS
from c4_graph.qos import LATCHED, NEWEST
from c4_interfaces.msg import Board, BoardView, GameState
from c4_vision.ros.messages import image_message
from training.vision.scenes.photo import photograph

EMPTY = ["......."] * 6
DARK = image_message(np.zeros((8, 8, 3), np.uint8), Header())
# Stands in for the Arduino: one piece lies on cell 1.
SWITCHES = """
from c4_vision.switches.link import SwitchLink
SwitchLink.open = SwitchLink.close = lambda self: None
SwitchLink.read = lambda self: (True,) + (False,) * 8
"""


def start(probe, module, prelude, *parameters):
    """The real node, after some code that changes what lies beneath it."""
    words = [word for parameter in parameters for word in ("-p", parameter)]
    script = f"{prelude}\nfrom c4_vision.{module} import main\nmain()"
    return probe.spawn([sys.executable, "-c", script, "--ros-args", *words], stderr=subprocess.PIPE, text=True)


def wait(probe, node, condition, what):
    probe.until(lambda: node.poll() is not None or condition(), what)
    assert node.poll() is None, node.stderr.read()


def end(node):
    node.send_signal(signal.SIGINT)
    said = node.communicate()[1]
    assert node.returncode == 0, said
    return said


class Camera:
    def __init__(self, probe, *parameters):
        self.probe, self.count = probe, 0
        self.views = probe.listen(BoardView, "board")
        self.frames = probe.node.create_publisher(Image, "camera/image_raw", NEWEST)
        self.node = start(probe, "node", "", *parameters)
        timer = probe.node.create_timer(0.1, lambda: self.frames.publish(DARK))
        self.until(lambda: self.views and self.views[-1].status == "dark", "vision")
        probe.node.destroy_timer(timer)

    def show(self, picture, stamp):
        """Vision's view of that frame."""
        self.count += 1
        header = Header(frame_id=str(self.count))
        header.stamp.sec, header.stamp.nanosec = divmod(round(stamp * 1e9), 10**9)
        self.frames.publish(image_message(picture, header))
        self.until(lambda: self.views[-1].header.frame_id == header.frame_id, "the frame's view")
        return self.views[-1]

    def send(self, message):
        self.frames.publish(message)
        self.next_view()

    def next_view(self):
        count = len(self.views)
        self.until(lambda: len(self.views) > count, "a view")

    def until(self, condition, what):
        wait(self.probe, self.node, condition, what)


def test_a_broken_frame_or_another_game_is_no_missing_camera(probe):
    camera, empty = Camera(probe, "missing_after:=600.0"), photograph(1, EMPTY, plain=True)[0]
    assert [camera.show(empty, stamp).status for stamp in (1000, 1000.2)] == ["settling", "steady"]
    camera.views[:] = camera.views[-1:]
    truncated = image_message(empty, Header())
    truncated.data = truncated.data[:1000]
    camera.send(truncated)
    camera.next_view()
    assert {view.status for view in camera.views} == {"steady"}
    probe.node.create_publisher(GameState, "game/state", LATCHED).publish(GameState(game="popout"))
    camera.until(lambda: camera.views[-1].game == "popout", "the other game")
    assert "no_camera" not in {view.status for view in camera.views}
    assert "broken image" in end(camera.node)


def test_a_camera_that_starts_a_moment_late_is_not_called_missing(probe):
    views, ticks = probe.listen(BoardView, "board"), probe.node.create_publisher(Clock, "/clock", 1)
    node, now = start(probe, "node", "", "use_sim_time:=true"), Clock()
    wait(probe, node, ticks.get_subscription_count, "vision")

    def tick():
        now.clock = Time(nanoseconds=Time.from_msg(now.clock).nanoseconds + 50_000_000).to_msg()
        ticks.publish(now)

    probe.node.create_timer(0.05, tick)
    wait(probe, node, lambda: views, "a view")
    assert views[0].status == "no_camera" and views[0].header.stamp.sec >= 2


def test_a_clock_that_is_set_forward_or_back_ages_nothing(probe):
    # With no /clock, no time passes for the node, however slow this machine is.
    camera, empty = Camera(probe, "use_sim_time:=true"), photograph(1, EMPTY, plain=True)[0]
    assert [camera.show(empty, stamp).status for stamp in (1000, 4600, 4600.2)] == ["settling", "settling", "steady"]
    sheet = np.full_like(empty, 180)
    assert [camera.show(sheet, stamp).status for stamp in (9000, 50)] == ["covered"] * 2, "it has only just vanished"


def test_frames_with_a_constant_stamp_settle(probe):
    camera, empty = Camera(probe), photograph(1, EMPTY, plain=True)[0]
    assert any(camera.show(empty, 1000).status == "steady" for _ in range(100))


def test_no_picture_kills_vision(probe):
    camera, chance = Camera(probe), random.Random(0)
    probe.listen(CompressedImage, "vision/overlay/compressed", NEWEST)
    games = probe.node.create_publisher(GameState, "game/state", LATCHED)
    for game in ("chess", "connect4", "tictactoe"):
        games.publish(GameState(game=game, board=Board(rows=200, cells=[9])))
        camera.until(lambda game=game: camera.views[-1].game == game, game)
        for height, width in ((1, 1), (2, 2), (1, 3000), (3000, 1), (1, 70000), (7, 9), (40, 2000)):
            encoding = chance.choice(["bgr8", "mono8", "rgba8"])
            step = width * ENCODINGS[encoding][0]
            data = chance.randbytes(step * height)
            camera.send(Image(encoding=encoding, height=height, width=width, step=step, data=data))
    games.publish(GameState(game="draughts"))
    for _ in range(3):
        height, width, step = (chance.choice([0, 1, 3, 12, 2**32 - 1]) for _ in range(3))
        encoding = chance.choice(["", "16UC1", *ENCODINGS])
        camera.send(Image(encoding=encoding, height=height, width=width, step=step, data=chance.randbytes(40)))
    camera.show(photograph(1, EMPTY, plain=True)[0], 5)
    assert "'draughts'" in end(camera.node)


def test_no_game_state_kills_the_switches(probe):
    views = probe.listen(BoardView, "board")
    games = probe.node.create_publisher(GameState, "game/state", LATCHED)
    node = start(probe, "switches_node", SWITCHES, "port:=unused")
    wait(probe, node, lambda: views and views[-1].status == "steady" and games.get_subscription_count(), "a board")
    for game, colour, cells in (("tictactoe", 200, [0] * 9), ("tictactoe", 1, [7] * 9), ("draughts", 1, [])):
        games.publish(GameState(game=game, robot_colour=colour, board=Board(rows=3, columns=3, cells=cells)))
        views.clear()
        wait(probe, node, lambda: len(views) > 2, "more boards")
        assert (views[-1].status, list(views[-1].board.cells)) == ("steady", [1] + [0] * 8)
    assert "Ignored" in end(node)


def test_no_view_kills_the_switches(probe):
    views = probe.listen(BoardView, "board")
    seen = probe.node.create_publisher(BoardView, "vision/board", 10)
    node = start(probe, "switches_node", SWITCHES, "port:=unused", "cross_check:=true")
    sound = BoardView(game="tictactoe", status="steady", board=Board(rows=3, columns=3, cells=[2] + [0] * 8))
    message = sound
    probe.node.create_timer(0.02, lambda: seen.publish(message))
    wait(probe, node, lambda: views and views[-1].status == "steady", "agreement")
    for cells in ([], [0] * 42, [9] + [0] * 8):
        message, ticks = BoardView(game="tictactoe", status="steady", board=Board(cells=cells)), iter(range(10))
        wait(probe, node, lambda ticks=ticks: next(ticks, None) is None, "a few to be sent")
    message = BoardView(game="popout")
    wait(probe, node, lambda: views[-1].game == "popout", "the next view")
    assert all(view.board == sound.board for view in views if view.status == "steady")
    assert "Ignored" in end(node)


@pytest.mark.parametrize(
    ("module", "prelude", "parameter"),
    [
        ("camera_node", "from c4_vision.camera.open_camera import Still as Device", "source:={}/board.png"),
        ("switches_node", f"{SWITCHES}\nDevice = SwitchLink", "port:=unused"),
    ],
    ids=["camera", "switches"],
)
def test_any_error_in_a_device_is_reported_and_outlived(probe, tmp_path, module, prelude, parameter):
    cv2.imwrite(str(tmp_path / "board.png"), np.zeros((8, 8, 3), np.uint8))
    (broken := tmp_path / "broken").touch()
    failing = f"import os\nread = Device.read\nDevice.read = lambda self: 1 / 0 if os.path.exists({str(broken)!r}) "
    reports = probe.listen(DiagnosticArray, "/diagnostics")
    node = start(probe, module, f"{prelude}\n{failing} else read(self)", parameter.format(tmp_path))
    wait(probe, node, lambda: reports and "ZeroDivisionError" in reports[-1].status[0].message, "the error")
    broken.unlink()
    wait(probe, node, lambda: reports[-1].status[0].message == "running", "the recovery")
    end(node)
