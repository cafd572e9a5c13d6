"""A node's line on /diagnostics."""

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue

from c4_graph.clock import every
from c4_graph.node import C4Node
from c4_graph.qos import EVENTS

PERIOD = 1.0  # s


class Diagnostics:
    """Repeats the node's last report every second."""

    def __init__(self, node: C4Node) -> None:
        self._node = node
        self._report: tuple[bytes, str, dict[str, object]] = (DiagnosticStatus.OK, "running", {})
        self._publisher = node.create_publisher(DiagnosticArray, "/diagnostics", EVENTS)
        every(node, PERIOD, self._publish)

    def ok(self, text: str = "running", **values: object) -> None:
        self._report = (DiagnosticStatus.OK, text, values)

    def warn(self, code: str, text: str, **values: object) -> None:
        self._report = (DiagnosticStatus.WARN, text, {"code": code, **values})

    def error(self, code: str, text: str, **values: object) -> None:
        self._report = (DiagnosticStatus.ERROR, text, {"code": code, **values})

    def _publish(self) -> None:
        level, text, values = self._report
        status = DiagnosticStatus(
            level=level,
            name=self._node.get_fully_qualified_name(),
            message=text,
            hardware_id="c4",
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        message = DiagnosticArray(status=[status])
        message.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(message)
