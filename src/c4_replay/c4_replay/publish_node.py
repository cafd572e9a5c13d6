"""`c4 replay --publish`: plays a bag onto the live graph, in real time."""

import array
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import rclpy
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from c4_game.recording import topics
from c4_game.recording.bag_reader import Bag, BagError
from c4_game.recording.cdr import message_class
from c4_graph import qos
from c4_graph.names import absolute_namespace
from c4_replay.options import Options
from c4_replay.recording import Recording, recordings_in

DISCOVERY = 2.0  # s for the other nodes to be found, and again for them to find our topics
HEARTBEAT = 0.2  # s between repeats of what the bag holds only when it changed
LINGER = 1.0  # s for which the end is held, so that vision can settle on the last picture

ARM_STATE = "arm/state"
# An arm acts on these, believes them or speaks for them. They are played only to a graph that has no arm.
ARMS_OWN = (topics.STATE, topics.JOINTS, topics.DESCRIPTION, topics.MARKERS, "referee/state")
CAMERAS_OWN = (topics.CAMERA, topics.PICTURES, topics.CAMERA_INFO)


def publish(path: Path, options: Options) -> None:
    with Bag(path) as bag:
        recording, *others = recordings_in(bag, options.camera)
        if others:
            raise BagError("it holds several robots: choose one by its pictures' topic, with --camera")
        _publish(recording, absolute_namespace(options.namespace))


def _publish(recording: Recording, namespace: str) -> None:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node = Node("replay", namespace=namespace)
    try:
        time.sleep(DISCOVERY)
        players = _players(node, recording)
        time.sleep(DISCOVERY)
        print(f"Publishing {', '.join(each.publisher.topic_name for each in players.values())}", file=sys.stderr)
        _play(recording, players)
    finally:
        node.destroy_node()
        rclpy.try_shutdown()


class TopicPlayer:
    def __init__(self, node: Node, topic: str, name: str, kind: str) -> None:
        self.kind, self._node, self._topic = message_class(kind), node, topic
        self.publisher = node.create_publisher(
            self.kind, name, qos.LATCHED if topics.TOPICS[topic].latched else qos.EVENTS
        )
        self._repeats = topics.TOPICS[topic].heartbeat
        self._last: Any = None
        self.due = float("inf")

    def send(self, message: Any = None) -> None:
        """With today's time, as if it were happening. With no message, the last one again."""
        self._last = message or self._last
        if hasattr(self._last, "header"):
            self._last.header.stamp = self._node.get_clock().now().to_msg()
        # An arm may be slow to be discovered, or start later.
        if not (self._topic in ARMS_OWN and _has_arm(self._node)):
            self.publisher.publish(self._last)
        if self._repeats:
            self.due = time.monotonic() + HEARTBEAT


def _has_arm(node: Node) -> bool:
    return any(each.node_name != node.get_name() for each in node.get_publishers_info_by_topic(ARM_STATE))


def _players(node: Node, recording: Recording) -> dict[str, TopicPlayer]:
    """A running node keeps its own topics, and commands are never played."""
    players, taken = {}, []
    for topic, recorded in recording.topics.items():
        if not topics.TOPICS[topic].live:
            continue
        kind = recording.bag.topics[recorded]
        name = topics.CAMERA if kind == "sensor_msgs/msg/Image" else topic
        rivals = (topics.CAMERA, topics.PICTURES) if topic in CAMERAS_OWN else (ARM_STATE,) if topic in ARMS_OWN else ()
        if any(node.count_publishers(rival) for rival in (topic, *rivals)):
            taken.append(name)
        elif topic != topics.NOTES:
            players[topic] = TopicPlayer(node, topic, name, kind)
    if taken := [name for name in taken if name not in (topics.NOTES, topics.DIAGNOSTICS)]:
        print(f"These topics are not played, because running nodes publish them: {', '.join(taken)}", file=sys.stderr)
    if not players:
        raise BagError(
            "the running nodes already publish all of its topics. "
            "To show them its pictures, start them with `c4 play --camera ros`"
        )
    return players


def _play(recording: Recording, players: dict[str, TopicPlayer]) -> None:
    offset = time.monotonic() - recording.bag.start / topics.SECOND
    for name, recorded, message in recording.read(*players):
        converted = as_todays(message, players[name].kind)
        _wait(recorded / topics.SECOND + offset, players)
        players[name].send(converted)
    _wait(time.monotonic() + LINGER, players)


def _wait(until: float, players: dict[str, TopicPlayer]) -> None:
    while (player := min(players.values(), key=lambda each: each.due)).due < until:
        time.sleep(max(player.due - time.monotonic(), 0))
        player.send()
    time.sleep(max(until - time.monotonic(), 0))


def as_todays(recorded: Any, kind: Any) -> Any:
    """A recorded message as today's class, field by field: a new field has its default, and a lost one is dropped."""
    message = kind()
    for name, declared in kind.get_fields_and_field_types().items():
        if (value := getattr(recorded, name, None)) is None:
            continue
        blank = getattr(message, name)
        if "/" in declared:
            inner = message_class(declared.removeprefix("sequence<").rstrip(">").replace("/", "/msg/"))
            value = [as_todays(each, inner) for each in value] if isinstance(value, list) else as_todays(value, inner)
        elif isinstance(blank, array.array):
            value = array.array(blank.typecode, np.asarray(value, blank.typecode).tobytes())
        elif isinstance(blank, bytes):
            value = bytes([value % 256])
        setattr(message, name, value)
    return message
