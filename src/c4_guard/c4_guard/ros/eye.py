"""One camera's topics, and its lookout once there is a calibration and a working space."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import CameraInfo
from std_msgs.msg import Header

from c4_geometry.body import Body
from c4_geometry.camera import Array
from c4_geometry.messages import camera_from
from c4_graph.camera_feed import CameraFeed
from c4_graph.checks import ignore
from c4_graph.clock import now
from c4_graph.encodings import to_bgr
from c4_graph.node import C4Node
from c4_graph.qos import LATCHED
from c4_guard import memory
from c4_guard.background import Picture
from c4_guard.lookout import Lookout
from c4_guard.regions import Motion

OLDEST = 2.0  # s; a stamp that says more is from another clock
KEEP = 2.0  # s between writes of the background, at least


def time_of(node: C4Node, header: Header) -> float:
    """A stamp, on the node's steady clock."""
    age = node.get_clock().now().nanoseconds * 1e-9 - header.stamp.sec - header.stamp.nanosec * 1e-9
    return now(node) - (age if 0 <= age < OLDEST else 0.0)


class Eye:
    def __init__(
        self, node: C4Node, name: str, body: Body, motion: Motion, folder: str, seen: Callable[["Eye"], object]
    ) -> None:
        self._node, self._name, self._body, self._motion, self._seen = node, name, body, motion, seen
        self._file = Path(folder, f"{node.get_name()}_{name.replace('/', '_')}.npz") if folder else None
        self.lookout: Lookout | None = None
        self.picture: Picture | None = None
        self.header = Header()
        self._info, self._pose = CameraInfo(), PoseStamped()
        self._points: Array = np.empty((0, 3))
        self._feed: CameraFeed | None = None
        self._kept, self._kept_at, self._taken = 0, 0.0, 0.0
        node.create_subscription(CameraInfo, f"{name}/camera_info", self._on_info, LATCHED)
        node.create_subscription(PoseStamped, f"{name}/pose", self._on_pose, LATCHED)

    @property
    def had_a_lookout(self) -> bool:
        return bool(self._file and self._file.exists())

    def watch(self, points: Array) -> None:
        self._points = points
        if self.lookout and len(points):
            self.lookout.watch(points)
        self._aim()

    def beat(self) -> None:
        lookout, time = self.lookout, now(self._node)
        if self._feed and time - self._taken > KEEP / 4:
            self._feed.retune()
        if not (self._file and lookout and lookout.background) or lookout.hold(time):
            return
        if lookout.lessons != self._kept and abs(time - self._kept_at) > KEEP:
            self._kept, self._kept_at = lookout.lessons, time
            try:
                memory.remember(self._file, lookout.camera, lookout.background)
            except OSError as error:
                self._node.get_logger().warning(f"Cannot write {self._file}: {error}", once=True)

    def _on_info(self, info: CameraInfo) -> None:
        info.header = self._info.header  # it comes again with each frame
        if info != self._info:
            self._info = info
            self._aim()

    def _on_pose(self, pose: PoseStamped) -> None:
        self._pose = pose
        self._aim()

    def _aim(self) -> None:
        """A camera that has been moved, or aimed at another board, has a new background."""
        camera = camera_from(self._info, self._pose) if self._pose.header.frame_id and len(self._points) else None
        old = self.lookout and self.lookout.camera
        if camera is None:
            self.lookout = None
        elif not (old and np.allclose(old.pose, camera.pose) and np.allclose(old.matrix, camera.matrix)):
            kept = memory.recall(self._file, camera) if self._file and not self._feed else None
            self.lookout, self._kept = Lookout(self._body, camera, self._points, self._motion, kept), -1
            self._feed = self._feed or CameraFeed(self._node, f"{self._name}/image_raw", "auto", self._on_frame)

    def _on_frame(self, message: Any) -> None:
        if not self.lookout or (message.header.stamp == self.header.stamp and message.header.stamp.sec):
            return
        try:
            compressed = hasattr(message, "format")
            data = np.frombuffer(message.data, np.uint8)
            picture: Any = cv2.imdecode(data, cv2.IMREAD_COLOR) if compressed else to_bgr(message)
            if picture is None or picture.shape[1::-1] != self.lookout.camera.size:
                raise ValueError("it is no picture of the size that was calibrated")
        except (KeyError, ValueError, cv2.error) as error:
            ignore(self._node, f"{self._name}/image_raw", error)
            return
        self.picture, self.header, self._taken = picture, message.header, time_of(self._node, message.header)
        self.lookout.see(picture, self._taken)
        self._seen(self)
