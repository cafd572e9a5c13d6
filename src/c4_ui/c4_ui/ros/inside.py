"""Looks at the robot's nodes and topics for the page's view of the inside. It exists only while that is open."""

import importlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from std_msgs.msg import String

from c4_graph.qos import EVENTS, LATCHED
from c4_ui.summary import summarise, tidy

PERIOD = 1.0  # s between reports
WINDOW = 5  # reports over which a rate is measured
STALE = 2.0  # s after which a diagnostic no longer speaks for its node; nodes send one every second
MOST = 100  # topics, nodes, and diagnostics
MOST_VALUES = 20  # of one diagnostic
LARGEST = 8_000_000  # bytes of a message that is still decoded
LEVELS = {b"\x00": "ok", b"\x01": "warn", b"\x02": "error"}
SECRET = "This topic is not shown, because it can hold the page's token."
COMMANDS = "This topic is not shown, because the arm would mistake a subscriber for its controller."
ORPHANED = "Nobody publishes it now. This was its last message:"
NOTHING = "No message yet."
LEFT_ALONE = {"/ui/address": SECRET, "/parameter_events": SECRET, "/joint_trajectory": COMMANDS}


@dataclass
class Tap:
    """One topic. Its messages are counted undecoded, and only the newest is decoded for a report."""

    offer: tuple[str, bool, bool]  # the publishers' type, and whether all are reliable, and all latched
    subscription: Any = None
    text: str = NOTHING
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

    def latest(self, token: str) -> str:
        data, self.unread = self.unread, None
        if data is not None and len(data) > LARGEST:
            self.text = f"The message has {len(data)} bytes, which is too many to show."
        elif data is not None:
            try:
                self.text = summarise(deserialize_message(data, self.subscription.msg_type), token)
            except Exception:  # rclpy's errors have no common base, and a stranger's message must not end the node
                self.text = "The message cannot be read. Was its publisher built with another version of the type?"
        return self.text


@dataclass
class Life:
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
    """Gives `show` the stage as it changes, and every part once a second."""

    def __init__(self, node: Node, token: str, show: Callable[[str, object], object]) -> None:
        self._node, self._token, self._show = node, token, show
        self._prefix = node.get_namespace().rstrip("/") + "/"
        self._stage: str | None = None
        self._taps: dict[str, Tap] = {}
        self._statuses: dict[str, tuple[float, Any]] = {}
        self._lives: dict[str, Life] = {}
        self._subscriptions = [
            node.create_subscription(String, "game/stage", self._hear_stage, LATCHED),
            node.create_subscription(DiagnosticArray, "/diagnostics", self._hear_diagnostics, EVENTS),
        ]
        # Never simulated time: a clock that stands still is a reason to look inside.
        self._timer = node.create_timer(PERIOD, self._report, clock=Clock(clock_type=ClockType.STEADY_TIME))
        self._report()

    def close(self) -> None:
        self._node.destroy_timer(self._timer)
        for subscription in self._subscriptions:
            self._node.destroy_subscription(subscription)
        for topic in list(self._taps):
            self._drop(topic)

    def _hear_stage(self, stage: String) -> None:
        self._stage = self._tidy(stage.data)
        self._show("stage", self._stage)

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
        for topic in self._taps.keys() - shown:
            self._drop(topic)
        self._show("stage", self._stage)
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
            self._lives.setdefault(name, Life())
        gone = [name for name in self._lives if name not in present]
        for name in gone[: max(0, len(self._lives) - MOST)]:
            del self._lives[name]
            self._statuses = {key: heard for key, heard in self._statuses.items() if self._owner(key) != name}
        nodes: dict[str, list[dict[str, object]]] = {name: [] for name in self._lives}
        for name, (heard_at, status) in sorted(self._statuses.items()):
            task = name.partition(":")[2].strip()
            report: dict[str, object] = {
                "level": LEVELS.get(status.level, "stale") if now - heard_at < STALE else "stale",
                "text": self._tidy(f"{task}: {status.message}" if task else status.message),
                "values": [self._tidy(f"{each.key}: {each.value}") for each in status.values[:MOST_VALUES]],
            }
            nodes.setdefault(self._owner(name), []).append(report)
        publishers = self._node.get_publishers_info_by_topic("/diagnostics")
        for name, life in self._lives.items():
            own = (each for each in publishers if _full_name(each.node_name, each.node_namespace) == name)
            life.follow({bytes(each.endpoint_gid) for each in own}, nodes[name])
            if name in gone:
                nodes[name] = [{**report, "level": "gone"} for report in nodes[name] or [{"text": "", "values": []}]]
            nodes[name] = [*nodes[name], *life.last_words]
        return [{"name": self._short(name), "reports": nodes[name]} for name in sorted(nodes)[:MOST]]

    def _topic(self, topic: str, types: list[str], now: float) -> dict[str, object]:
        publishers = self._node.get_publishers_info_by_topic(topic)
        kinds = sorted({each.topic_type for each in publishers})
        note = next((why for ending, why in LEFT_ALONE.items() if topic.endswith(ending)), "")
        if not note and len(kinds) != 1:
            note = "Its publishers disagree about its type." if kinds else "Nobody publishes it."
        row = {
            "name": self._short(topic),
            "type": self._tidy(", ".join(kinds or types)),
            "publishers": self._tidy(", ".join(sorted({each.node_name for each in publishers}))),
        }
        last = self._taps[topic].latest(self._token) if topic in self._taps else NOTHING
        if not kinds and last != NOTHING:  # the tap stays, or ROS would forget the topic
            return {**row, "rate": None, "text": f"{ORPHANED}\n{last}"}
        if note:
            self._drop(topic)
            return {**row, "rate": None, "text": note}
        # A subscriber that asks for more than a publisher offers hears nothing from it.
        reliable = all(each.qos_profile.reliability == ReliabilityPolicy.RELIABLE for each in publishers)
        latched = all(each.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for each in publishers)
        offer = (kinds[0], reliable, latched)
        if topic not in self._taps or self._taps[topic].offer != offer:
            self._drop(topic)
            self._taps[topic] = self._tap(topic, offer, last)
        tap = self._taps[topic]
        return {**row, "rate": tap.rate(now), "text": tap.latest(self._token)}

    def _tap(self, topic: str, offer: tuple[str, bool, bool], last: str) -> Tap:
        tap = Tap(offer, text=last)
        kind, reliable, latched = offer
        qos = QoSProfile(
            depth=10,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        try:
            package, folder, name = kind.split("/")
            message = getattr(importlib.import_module(f"{package}.{folder}"), name)
            tap.subscription = self._node.create_subscription(message, topic, tap.hear, qos, raw=True)
        except (ImportError, AttributeError):
            tap.text = "Its type is not installed where the page's node runs. Source its workspace before you start."
        except Exception as error:  # such as a type other than the one that this node already has for the topic
            tap.text = self._tidy(f"It cannot be listened to: {error}")
        return tap

    def _drop(self, topic: str) -> None:
        tap = self._taps.pop(topic, None)
        if tap and tap.subscription:
            self._node.destroy_subscription(tap.subscription)

    def _short(self, name: str) -> str:
        return self._tidy(name.removeprefix(self._prefix))

    def _tidy(self, text: str) -> str:
        return tidy(text, self._token)


def _full_name(name: str, namespace: str) -> str:
    return f"{namespace.rstrip('/')}/{name}"
