"""The real recorder process, with the test playing the game, vision and the camera."""

import json
import signal

import cv2
import numpy as np
import pytest
import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image, JointState
from std_srvs.srv import Trigger

from c4_game.recording.bag_reader import Bag, BagError
from c4_graph.messages import board_message, header
from c4_graph.qos import EVENTS, NEWEST
from c4_interfaces.msg import BoardView, GameEvent
from support.recording import Script, image, read, replay

BLUE = np.full((48, 64, 3), (200, 40, 40), np.uint8)


class Game:
    """Like the game node, it sends a checkpoint whenever the number of its listeners changes."""

    def __init__(self, probe, folder, namespace=""):
        self._probe, self._folder, self._namespace = probe, folder, namespace
        self.events = probe.node.create_publisher(GameEvent, f"{namespace}/game/events", EVENTS)
        self.script = Script(self.events.publish)
        self.listeners = 0
        probe.node.create_timer(0.05, self._beat)

    def _beat(self):
        if (count := self.events.get_subscription_count()) != self.listeners:
            self.listeners = count
            self.script.checkpoint()

    def recorded(self, topic):
        try:
            with Bag(next(self._folder.glob("*"), self._folder)) as bag:
                return [message for *_, message in bag.messages([f"{self._namespace}/{topic}"])]
        except BagError:
            return []

    def play(self, moves):
        self.script.play(moves)
        self._probe.until(
            lambda: self.script.state.now in [event.time for event in self.recorded("game/events")], "the moves on disk"
        )


def test_kill_9_and_a_restart_in_mid_game(probe, tmp_path, capsys):
    folder = tmp_path / "my games"
    game = Game(probe, folder)
    recorder = probe.start("c4_game.recorder_node", {"directory": str(folder)})
    probe.until(lambda: game.listeners, "the recorder")
    game.play("121")
    recorder.kill()
    recorder.wait()
    (bag,) = folder.iterdir()
    decisions = [words for topic, _, event in read(bag) if topic == "/game/events" for words in event.decisions]
    assert decisions[-1] == "accept 1"

    game.script.play("2")
    recorder = probe.start("c4_game.recorder_node", {"directory": str(folder)})
    probe.until(
        lambda: [event.ply for event in game.recorded("game/events")[-1:]] == [4], "the new recorder's checkpoint"
    )
    game.play("121")
    recorder.send_signal(signal.SIGINT)
    assert recorder.wait(60) == 0
    assert list(folder.iterdir()) == [bag]
    assert "c4_open" not in (bag / "metadata.yaml").read_text()
    status, out, _ = replay(capsys, bag, "--stages", "logic")
    assert (status, "connect4 1212121, the robot lost" in out) == (0, True)


@pytest.mark.parametrize("kind", [Image, CompressedImage])
def test_pictures_and_visions_parameters_in_a_namespace(probe, tmp_path, kind):
    game = Game(probe, tmp_path / "games", "/left")
    vision = rclpy.create_node("vision", namespace="/left", context=probe.node.context)
    vision.declare_parameters("", [("colours", ["green", "orange"]), ("mirrored", True), ("transport", "auto")])
    probe.node.executor.add_node(vision)
    views = vision.create_publisher(BoardView, "board", NEWEST)
    joints = vision.create_publisher(JointState, "joint_states", 10)
    topic, qos = ("", NEWEST) if kind is Image else ("/compressed", qos_profile_sensor_data)
    camera = vision.create_publisher(kind, f"camera/image_raw{topic}", qos)

    def film():
        frame = image(BLUE, 0) if kind is Image else kind(format="png", data=cv2.imencode(".png", BLUE)[1].tobytes())
        frame.header = header(vision)
        camera.publish(frame)
        board = board_message(game.script.state.position.board)
        views.publish(BoardView(header=frame.header, game="connect4", status="steady", board=board))
        joints.publish(JointState(name=["joint_1"], position=[0.5]))

    vision.create_timer(0.1, film)
    probe.start("c4_game.recorder_node", {"directory": str(tmp_path / "games")}, "/left")
    probe.until(lambda: game.listeners, "the recorder")
    game.play("4")
    picture = probe.until(lambda: game.recorded("camera/image_raw/compressed"), "a picture")[0]
    assert np.abs(cv2.imdecode(picture.data, cv2.IMREAD_COLOR).astype(int) - BLUE).max() < 4
    notes = probe.until(lambda: [each for each in game.recorded("recorder/notes") if "green" in each.data], "notes")
    assert json.loads(notes[0].data) | {"colours": ["green", "orange"], "mirrored": True} == json.loads(notes[0].data)
    probe.until(lambda: game.recorded("joint_states"), "the joints")
    keep = vision.create_client(Trigger, "recorder/keep")
    probe.until(keep.service_is_ready, "the recorder's service")
    answer = keep.call_async(Trigger.Request())
    probe.until(answer.done, "its answer")
    assert (answer.result().success, answer.result().message) == (True, next((tmp_path / "games").iterdir()).name)
    probe.until(lambda: game.recorded("recorder/evidence/compressed"), "the evidence")
    vision.destroy_node()


def test_a_missed_checkpoint_is_asked_for_and_a_bad_folder_is_only_a_warning(probe, tmp_path):
    (tmp_path / "file").write_text("")
    events = probe.node.create_publisher(GameEvent, "game/events", EVENTS)
    script = Script(events.publish)
    script.play("4")
    reports = probe.listen(DiagnosticArray, "/diagnostics")
    recorder = probe.start("c4_game.recorder_node", {"directory": str(tmp_path / "file")})
    probe.until(lambda: events.get_subscription_count() == 2, "a second listener, which brings a checkpoint")
    probe.node.create_timer(0.2, script.checkpoint)
    probe.until(lambda: any("cannot be written" in each.status[0].message for each in reports), "the warning")
    assert recorder.poll() is None
