"""Subscribes to whatever a camera driver offers: raw or compressed, reliable or best effort."""

from collections.abc import Callable
from typing import Any, Literal

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image

from c4_graph.qos import NEWEST

NEWEST_BEST_EFFORT = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
Transport = Literal["auto", "raw", "compressed"]


class CameraFeed:
    """One subscription, one frame deep, so that there is never a backlog."""

    def __init__(self, node: Node, topic: str, transport: Transport, on_frame: Callable[[Any], None]) -> None:
        self._node, self._on_frame = node, on_frame
        raw = node.resolve_topic_name(topic)  # Remapping the raw topic moves the compressed one too.
        offers = {"raw": (Image, raw), "compressed": (CompressedImage, node.resolve_topic_name(f"{raw}/compressed"))}
        self._offers = [offer for name, offer in offers.items() if transport in (name, "auto")]
        self._choice = (*self._offers[0], NEWEST)
        self._subscription = self._subscribe()

    def retune(self) -> None:
        """Match the publishers that there are now. Reliable is preferred: best effort loses many large images."""
        for kind, topic in self._offers:
            if publishers := self._node.get_publishers_info_by_topic(topic):
                reliable = all(one.qos_profile.reliability == ReliabilityPolicy.RELIABLE for one in publishers)
                choice = (kind, topic, NEWEST if reliable else NEWEST_BEST_EFFORT)
                if choice != self._choice:
                    self._node.destroy_subscription(self._subscription)
                    self._choice = choice
                    self._subscription = self._subscribe()
                return

    def _subscribe(self) -> Any:
        kind, topic, qos = self._choice
        return self._node.create_subscription(kind, topic, self._on_frame, qos)
