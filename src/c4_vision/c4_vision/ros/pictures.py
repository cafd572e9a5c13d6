"""Publishes pictures on a topic and on its compressed twin, as image_transport does."""

from rclpy.node import Node
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from c4_graph.qos import NEWEST
from c4_vision.pixels import Picture
from c4_vision.ros.messages import image_message, jpeg_message


class PicturePublisher:
    """Encodes and sends only what somebody listens to."""

    def __init__(self, node: Node, topic: str) -> None:
        self._outlets = (
            (node.create_publisher(Image, topic, NEWEST), image_message),
            (node.create_publisher(CompressedImage, f"{topic}/compressed", NEWEST), jpeg_message),
        )

    @property
    def wanted(self) -> bool:
        return any(publisher.get_subscription_count() for publisher, _ in self._outlets)

    def publish(self, picture: Picture, header: Header) -> None:
        for publisher, message in self._outlets:
            if publisher.get_subscription_count():
                publisher.publish(message(picture, header))
