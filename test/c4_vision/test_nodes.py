"""The camera and vision nodes, as real processes."""

import signal
import subprocess

import cv2
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image

from c4_graph.messages import header
from c4_graph.qos import LATCHED, NEWEST
from c4_interfaces.msg import BoardView, GameState
from c4_language import Words
from c4_rules import Board
from c4_vision.camera.frames import to_picture
from c4_vision.ros.messages import image_message, jpeg_message
from training.vision.scenes.photo import photograph

BEFORE = "......./......./......./......./......./.RR.Y.."
AFTER = "......./......./......./......./.Y...../.RR.Y.."


def picture(board):
    return photograph(1, board.split("/"), plain=True)[0]


def showing(views, status, board=None):
    return lambda: views and views[-1].status == status and (not board or Board.of(views[-1].board).text() == board)


def test_a_camera_is_watched_lost_and_found_again(probe, tmp_path):
    path = tmp_path / "board.png"
    cv2.imwrite(str(path), picture(BEFORE))
    views = probe.listen(BoardView, "/left/board", NEWEST)
    reports = probe.listen(DiagnosticArray, "/diagnostics")
    overlays = probe.listen(CompressedImage, "/left/vision/overlay/compressed", NEWEST)
    nodes = [
        probe.start("c4_vision.node", {"missing_after": 0.5}, "/left", stderr=subprocess.PIPE),
        probe.start("c4_vision.camera_node", {"source": str(path), "rate": 5}, "/left", stderr=subprocess.PIPE),
    ]
    probe.until(showing(views, BoardView.STEADY, BEFORE), "the first board")
    assert views[-1].colours == ["red", "yellow"]
    assert to_picture(probe.until(lambda: overlays, "an overlay")[-1]).shape == (480, 640, 3)

    def reported(node, code):
        statuses = (status for report in reports for status in report.status if status.name == node)
        return any(value.value == code for status in statuses for value in status.values)

    reports.clear()
    path.unlink()
    probe.until(showing(views, BoardView.NO_CAMERA, BEFORE), "the camera to be missed")
    assert "No llegan imágenes" in Words.of(views[-1].sentences, "").text("es")
    probe.until(lambda: reported("/left/camera", "camera_missing") and reported("/left/vision", "no_camera"), "reports")
    cv2.imwrite(str(path), picture(AFTER))
    probe.until(showing(views, BoardView.STEADY, AFTER), "the next board")

    probe.node.create_publisher(GameState, "/left/game/state", LATCHED).publish(GameState(game="popout"))
    probe.until(lambda: views[-1].game == "popout" and views[-1].status == BoardView.STEADY, "the other game")
    for node in nodes:
        node.send_signal(signal.SIGINT)
        assert b"Traceback" not in node.communicate()[1] and node.returncode == 0


def test_takes_a_best_effort_compressed_camera_and_then_a_raw_one(probe):
    views = probe.listen(BoardView, "board", NEWEST)
    probe.start("c4_vision.node", {"mirrored": True})

    def film(publisher, message, condition, what):
        timer = probe.node.create_timer(0.1, lambda: publisher.publish(message()))
        probe.until(condition, what)
        probe.node.destroy_timer(timer)

    before, after = picture(BEFORE)[:, ::-1], picture(AFTER)[:, ::-1]
    compressed = probe.node.create_publisher(CompressedImage, "camera/image_raw/compressed", qos_profile_sensor_data)
    film(
        compressed, lambda: jpeg_message(before, header(probe.node)), showing(views, "steady", BEFORE), "a JPEG's board"
    )
    raw = probe.node.create_publisher(Image, "camera/image_raw", NEWEST)
    film(raw, lambda: Image(encoding="16UC1"), lambda: "16UC1" in views[-1].reason, "the encoding to be refused")
    film(raw, lambda: image_message(after, Image().header), showing(views, "steady", AFTER), "an unstamped board")


def test_bad_parameters_get_one_sentence(probe):
    for module, parameters, cause in (
        ("c4_vision.node", {"colours": ["red", "mauve"]}, "two different ones"),
        ("c4_vision.camera_node", {"source": "nowhere.jpg"}, "No such file"),
    ):
        node = probe.start(module, parameters, stderr=subprocess.PIPE, text=True)
        (line,) = node.communicate()[1].splitlines()
        assert cause in line and node.returncode == 2
