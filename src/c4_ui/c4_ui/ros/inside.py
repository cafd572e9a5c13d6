"""Looks at the robot's nodes and topics for the page's view of the inside. It exists only while that is open."""

import importlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message

from c4_graph.clock import steadily
from c4_graph.qos import EVENTS
from c4_language import Words, say
from c4_ui.summary import summarise, tidy

PERIOD = 1.0  # s between reports
WINDOW = 5  # reports over which a rate is measured
STALE = 2.0  # s after which a diagnostic no longer speaks for its node; nodes send one every second
MOST = 100  # topics, nodes, and diagnostics
MOST_VALUES = 20  # of one diagnostic
LARGEST = 8_000_000  # bytes of a message that is still decoded
LEVELS = {b"\x00": "ok", b"\x01": "warn", b"\x02": "error"}
SECRET, COMMANDS, NOTHING = say("page-topic-secret"), say("page-topic-commands"), say("page-topic-no-message")
LEFT_ALONE = {"/ui/address": SECRET, "/parameter_events": SECRET, "/joint_trajectory": COMMANDS}


@dataclass
class Listener:
    """One topic. Its messages are counted undecoded, and only the newest is decoded for a report."""

    offer: tuple[str, bool, bool]  # the publishers' type, and whether all are reliable, and all latched
    subscription: Any = None
    text: str | Words = NOTHING  # its newest message, or why that cannot be shown
    unread: bytes | None = None
    count: int = 0
    counts: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=WINDOW + 1))

    def hear(self, data: bytes) -> None:
        self.unread = data
        self.count += 1

    def rate(self, now: float) -> float | None:
        """Counting starts with the first message, since a latched one may be old."""
        if self.count:
            self.counts.append((now, self.count))
        if len(self.counts) < 2:
            return None
        then, before = self.counts[0]
        return round((self.count - before) / (now - then), 1)

    def latest(self, token: str) -> str | Words:
        data, self.unread = self.unread, None
        if data is not None and len(data) > LARGEST:
            self.text = say("page-topic-too-large", bytes=len(data))
        elif data is not None:
            try:
                self.text = summarise(deserialize_message(data, self.subscription.msg_type), token)
            except Exception:  # rclpy's errors have no common base, and a stranger's message must not end the node
                self.text = say("page-topic-unreadable")
        return self.text


@dataclass
class NodeHistory:
    """What has been seen of one node."""

    publishers: set[bytes] = field(default_factory=set)  # the ids of those that it has had on /diagnostics
    reports: list[dict[str, object]] = field(default_factory=list)
    last_words: list[dict[str, object]] = field(default_factory=list)  # its reports before it was started again

    def follow(self, publishers: set[bytes], reports: list[dict[str, object]]) -> None:
        """A node may be started again so soon that only its new publisher shows that it died."""
        if self.publishers and publishers - self.publishers:
            self.last_words = [{**report, "level": "before restart"} for report in self.reports]
        self.publishers |= publishers
        self.reports = reports


class Inside:
    """Gives `show` every part once a second."""

    def __init__(self, node: Node, token: str, show: Callable[[str, object], object]) -> None:
        self._node, self._token, self._show = node, token, show
        self._prefix = node.get_namespace().rstrip("/") + "/"
        self._listeners: dict[str, Listener] = {}
        self._statuses: dict[str, tuple[float, Any]] = {}
        self._histories: dict[str, NodeHistory] = {}
        self._subscription = node.create_subscription(DiagnosticArray, "/diagnostics", self._hear_diagnostics, EVENTS)
        # Never simulated time: a clock that stands still is a reason to look inside.
        self._timer = steadily(node, PERIOD, self._report)
        self._report()

    def close(self) -> None:
        self._node.destroy_timer(self._timer)
        self._node.destroy_subscription(self._subscription)
        for topic in list(self._listeners):
            self._drop(topic)

    def _hear_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            ours = self._owner(status.name).startswith(self._prefix)
            if ours and (status.name in self._statuses or len(self._statuses) < MOST):
                self._statuses[status.name] = (time.monotonic(), status)

    def _owner(self, status: str) -> str:
        """Our nodes give their full name, and ROS's diagnostic_updater gives `node: task`."""
        name = status.partition(":")[0]
        return name if name.startswith("/") else self._prefix + name

    def _report(self) -> None:
        now = time.monotonic()
        topics = {name: types for name, types in sorted(self._node.get_topic_names_and_types()) if self._ours(name)}
        shown = list(topics)[:MOST]
        for topic in self._listeners.keys() - shown:
            self._drop(topic)
        self._show("nodes", self._nodes(now))
        self._show("topics", [self._topic(name, topics[name], now) for name in shown])
        self._show("left_out", len(topics) - len(shown))

    def _ours(self, name: str) -> bool:
        """ROS's tools also hide a name with a part that starts with an underscore."""
        return name.startswith(self._prefix) and "/_" not in name

    def _nodes(self, now: float) -> list[dict[str, object]]:
        """A node that has died stays in the list, with the last thing that it said."""
        present = {_full_name(*each) for each in self._node.get_node_names_and_namespaces()}
        for name in filter(self._ours, sorted(present)):
            self._histories.setdefault(name, NodeHistory())
        gone = [name for name in self._histories if name not in present]
        for name in gone[: max(0, len(self._histories) - MOST)]:
            del self._histories[name]
            self._statuses = {key: heard for key, heard in self._statuses.items() if self._owner(key) != name}
        nodes: dict[str, list[dict[str, object]]] = {name: [] for name in self._histories}
        for name, (heard_at, status) in sorted(self._statuses.items()):
            task = name.partition(":")[2].strip()
            values = [each for each in status.values if each.key != "sentences"]  # they repeat its text
            report: dict[str, object] = {
                "level": LEVELS.get(status.level, "stale") if now - heard_at < STALE else "stale",
                "text": self._tidy(f"{task}: {status.message}" if task else status.message),
                "values": [self._tidy(f"{each.key}: {each.value}") for each in values[:MOST_VALUES]],
            }
            nodes.setdefault(self._owner(name), []).append(report)
        publishers = self._node.get_publishers_info_by_topic("/diagnostics")
        for name, history in self._histories.items():
            own = (each for each in publishers if _full_name(each.node_name, each.node_namespace) == name)
            history.follow({bytes(each.endpoint_gid) for each in own}, nodes[name])
            if name in gone:
                nodes[name] = [{**report, "level": "gone"} for report in nodes[name] or [{"text": "", "values": []}]]
            nodes[name] = [*nodes[name], *history.last_words]
        return [{"name": self._short(name), "reports": nodes[name]} for name in sorted(nodes)[:MOST]]

    def _topic(self, topic: str, types: list[str], now: float) -> dict[str, object]:
        publishers = self._node.get_publishers_info_by_topic(topic)
        kinds = sorted({each.topic_type for each in publishers})
        note = next((why for ending, why in LEFT_ALONE.items() if topic.endswith(ending)), None)
        if not note and len(kinds) != 1:
            note = say("page-topic-mixed-types" if kinds else "page-topic-no-publisher")
        row = {
            "name": self._short(topic),
            "type": self._tidy(", ".join(kinds or types)),
            "publishers": self._tidy(", ".join(sorted({each.node_name for each in publishers}))),
        }
        last = self._listeners[topic].latest(self._token) if topic in self._listeners else NOTHING
        if not kinds and last != NOTHING:  # the listener stays, or ROS would forget the topic
            return {**row, "rate": None, "lines": _lines(say("page-topic-last-message"), last)}
        if note:
            self._drop(topic)
            return {**row, "rate": None, "lines": _lines(note)}
        # A subscriber that asks for more than a publisher offers hears nothing from it.
        reliable = all(each.qos_profile.reliability == ReliabilityPolicy.RELIABLE for each in publishers)
        latched = all(each.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for each in publishers)
        offer = (kinds[0], reliable, latched)
        if topic not in self._listeners or self._listeners[topic].offer != offer:
            self._drop(topic)
            self._listeners[topic] = self._listen(topic, offer, last)
        listener = self._listeners[topic]
        return {**row, "rate": listener.rate(now), "lines": _lines(listener.latest(self._token))}

    def _listen(self, topic: str, offer: tuple[str, bool, bool], last: str | Words) -> Listener:
        listener = Listener(offer, text=last)
        kind, reliable, latched = offer
        qos = QoSProfile(
            depth=10,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        try:
            package, folder, name = kind.split("/")
            message = getattr(importlib.import_module(f"{package}.{folder}"), name)
            listener.subscription = self._node.create_subscription(message, topic, listener.hear, qos, raw=True)
        except (ImportError, AttributeError):
            listener.text = say("page-topic-type-missing")
        except Exception as error:  # such as a type other than the one that this node already has for the topic
            listener.text = say("page-topic-failed", error=self._tidy(str(error)))
        return listener

    def _drop(self, topic: str) -> None:
        listener = self._listeners.pop(topic, None)
        if listener and listener.subscription:
            self._node.destroy_subscription(listener.subscription)

    def _short(self, name: str) -> str:
        return self._tidy(name.removeprefix(self._prefix))

    def _tidy(self, text: str) -> str:
        return tidy(text, self._token)


def _lines(*lines: str | Words) -> list[object]:
    return [line.plain if isinstance(line, Words) else line for line in lines]


def _full_name(name: str, namespace: str) -> str:
    return f"{namespace.rstrip('/')}/{name}"
