"""How vision's nodes speak of input that they ignore, and of errors that they outlive."""

import time

from rclpy.node import Node

QUIET = 5.0  # s before a warning is repeated
ALIKE = 16  # warnings that begin with so many equal characters count as one

_said: dict[str, float] = {}


def warn(node: Node, text: str) -> None:
    """A camera can send the same bad frame many times a second."""
    now, kind = time.monotonic(), text[:ALIKE]
    if now - _said.get(kind, -QUIET) >= QUIET:
        _said[kind] = now
        node.get_logger().warning(text)


def describe(error: Exception) -> str:
    """On one line, and by name, since an unexpected error's text alone may say little."""
    return " ".join(f"{type(error).__name__}: {error}".split())
