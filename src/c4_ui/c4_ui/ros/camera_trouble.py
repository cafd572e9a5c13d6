"""Fetches the camera node's own words for why no pictures come."""

import json
import re
from collections.abc import Callable
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.node import Node

from c4_graph.qos import EVENTS
from c4_interfaces.msg import Problem as Code
from c4_language import Problem, Sentence, Words

LONGEST = 600  # characters
PASSWORD = re.compile(r"(?<=://)[^/\s]*@")  # in a stream's URL; onlookers read this sentence too


class CameraTrouble:
    """Every node writes to /diagnostics, so this listens only while the camera is missing."""

    def __init__(self, node: Node, show: Callable[[Problem | None], object]) -> None:
        self._node, self._show = node, show
        self._camera = f"{node.get_namespace().rstrip('/')}/camera"
        self._subscription: Any = None

    def follow(self, missing: bool) -> None:
        if missing and self._subscription is None:
            self._subscription = self._node.create_subscription(DiagnosticArray, "/diagnostics", self._hear, EVENTS)
        elif not missing and self._subscription is not None:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None
            self._show(None)

    def _hear(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == self._camera:
                self._show(_problem(status) if status.level == DiagnosticStatus.ERROR else None)


def _problem(status: DiagnosticStatus) -> Problem:
    """c4's camera node gives its codes as the value `sentences`. Any other has only its text."""
    codes = next((each.value for each in status.values if each.key == "sentences"), "")
    try:
        sentences = [Sentence(code, PASSWORD.sub("", json.dumps(facts))) for code, facts in json.loads(codes)]
    except (ValueError, TypeError):
        sentences = []
    return Problem(Code.CAMERA_MISSING, Words.of(sentences, PASSWORD.sub("", status.message)[:LONGEST]))
