"""Fetches the camera node's own words for why no pictures come."""

import re
from collections.abc import Callable
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.node import Node

from c4_graph.qos import EVENTS

LONGEST = 600  # characters
PASSWORD = re.compile(r"(?<=://)[^/\s]*@")  # in a stream's URL; onlookers read this sentence too


class CameraTrouble:
    """Every node writes to /diagnostics, so this listens only while the camera is missing."""

    def __init__(self, node: Node, show: Callable[[str], object]) -> None:
        self._node, self._show = node, show
        self._camera = f"{node.get_namespace().rstrip('/')}/camera"
        self._subscription: Any = None

    def follow(self, missing: bool) -> None:
        if missing and self._subscription is None:
            self._subscription = self._node.create_subscription(DiagnosticArray, "/diagnostics", self._hear, EVENTS)
        elif not missing and self._subscription is not None:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None
            self._show("")

    def _hear(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == self._camera:
                failed = status.level == DiagnosticStatus.ERROR
                self._show(PASSWORD.sub("", status.message)[:LONGEST] if failed else "")
