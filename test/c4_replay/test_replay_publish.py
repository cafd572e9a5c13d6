"""`c4 replay --publish`, on a real graph."""

import subprocess
import sys
from types import SimpleNamespace

import rclpy
from rclpy.serialization import deserialize_message

from c4_game.recording.bag_reader import Bag
from c4_game.recording.cdr import message_class
from c4_game.recording.topics import SECOND, stamp_of
from c4_graph.qos import LATCHED
from c4_interfaces.msg import ArmState, BoardView, GameEvent, GameState, Mood
from c4_replay.publish_node import TopicPlayer, as_todays
from support.recording import SHIPPED, shipped, types_in, write


def test_every_recorded_message_becomes_todays():
    with Bag(SHIPPED / "resume") as bag:
        kinds = {topic: message_class(kind) for topic, kind in bag.topics.items()}
        converted = {topic: as_todays(message, kinds[topic]) for topic, _, message in bag.messages(kinds)}
        newest = {topic: data for topic, _, data in bag.serialized(kinds)}
    assert {"/referee/tx", "/diagnostics", "/joint_states"} < set(converted)
    # Only the standard messages are sure to be serialized today as they were then.
    for topic in ("/diagnostics", "/joint_states", "/camera/image_raw/compressed"):
        assert converted[topic] == deserialize_message(newest[topic], kinds[topic])
    state = converted["/game/state"]
    assert (state.result, len(state.history), len(state.history[-1].before.cells)) == ("robot", 7, 42)


def test_a_field_that_a_message_has_gained_takes_its_default():
    assert as_todays(SimpleNamespace(face=-3, forgotten="x"), Mood) == Mood(face=-3)


def test_an_arm_that_comes_late_is_told_nothing_more(probe):
    player = TopicPlayer(probe.node, "game/state", "game/state", "c4_interfaces/msg/GameState")
    probe.node.create_publisher(ArmState, "arm/state", LATCHED)  # the replay's own, which is no arm
    player.send(GameState(ply=1))

    arm = rclpy.create_node("arm", context=probe.node.context)
    arm.create_publisher(ArmState, "arm/state", LATCHED)
    probe.until(lambda: probe.node.count_publishers("arm/state") == 2, "the arm")
    player.send(GameState(ply=2))
    # The topic is latched, so a new listener hears whichever was published last.
    latest = probe.listen(GameState, "game/state", LATCHED)
    assert probe.until(lambda: latest, "the latched state")[0].ply == 1
    arm.destroy_node()


def is_first_move(view):
    return list(view.board.cells) == [0] * 38 + [2, 0, 0, 0]


def test_live_vision_reads_the_pictures_and_a_live_arm_is_told_nothing(probe, tmp_path):
    messages = shipped("miss")
    first_move = next(time for topic, time, view in messages if topic == "/board" and is_first_move(view))
    excerpt = [each for each in messages if first_move - SECOND < each[1] < first_move + SECOND]
    bag = write(tmp_path / "excerpt", excerpt, types_in("miss"))
    views, events = probe.listen(BoardView, "/demo/board"), probe.listen(GameEvent, "/demo/game/events")
    states = probe.listen(GameState, "/demo/game/state", LATCHED)
    probe.node.create_publisher(ArmState, "/demo/arm/state", LATCHED)
    probe.start("c4_vision.node", {"transport": "compressed"}, "/demo")
    probe.until(lambda: views, "vision")

    began = probe.node.get_clock().now().nanoseconds
    command = [sys.executable, "-m", "c4_bringup", "replay", "--publish", str(bag), "--namespace", "demo"]

    def played():
        player = probe.spawn(command, stderr=subprocess.PIPE, text=True)
        probe.until(lambda: player.poll() is not None, "the end of the bag")
        assert player.returncode == 0
        return "running nodes publish them: game/state, board, arm/state" in player.stderr.read()

    # A bag plays in real time, which on a starved machine can be over before vision has looked.
    assert any(played() and any(map(is_first_move, views)) for _ in range(5)), "vision never saw the first move"
    probe.until(lambda: any("accept 4" in event.decisions for event in events), "the recorded events")
    assert stamp_of(events[0]) > began
    assert states == []
