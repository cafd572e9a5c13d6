"""The camera node: publishes a webcam, a stream, a video file or a picture as images, with their CameraInfo."""

import threading
import time

import cv2
from rclpy.node import Node
from rclpy.parameter import Parameter
from sensor_msgs.msg import CameraInfo
from std_msgs.msg import Header

from c4_graph.diagnostics import Diagnostics
from c4_graph.messages import header
from c4_graph.parameters import declare, overrides
from c4_graph.qos import NEWEST
from c4_graph.run import run
from c4_interfaces.msg import Problem
from c4_vision.camera.calibration import read_calibration, resized
from c4_vision.camera.opening import Webcam, longest_side, open_source
from c4_vision.camera.source import Source, SourceError, shrunk_size
from c4_vision.camera.stream import OPEN_S, without_secrets
from c4_vision.reading import Picture
from c4_vision.ros.pictures import PicturePublisher
from c4_vision.ros.warnings import describe

RETRY = 0.5  # s between attempts to get a lost camera back


class CameraNode(Node):
    """A thread reads every frame, so that none queue up in the driver, and hands over only the newest."""

    def __init__(self) -> None:
        super().__init__("camera")
        cv2.setNumThreads(1)  # On work this small, threads cost more than they save.
        self._source = self._declare_source()
        self._name = without_secrets(self._source)
        width = declare(self, "width", 640, "The width in pixels to ask a webcam for", limits=(160, 4096))
        height = declare(self, "height", 480, "The height in pixels to ask a webcam for", limits=(120, 4096))
        self._size = (width, height)
        self._rate = declare(self, "rate", 15.0, "The most frames to publish in a second", limits=(1, 120))
        self._loop = declare(self, "loop", False, "Whether a video starts again when it ends")
        self._frame_id = declare(self, "frame_id", "camera", "The frame_id in the images' headers")
        path = declare(self, "calibration", "", "A YAML file from ROS's camera_calibration, for camera/camera_info")
        self._calibration = read_calibration(path) if path else None

        self._diagnostics = Diagnostics(self)
        self._pictures = PicturePublisher(self, "camera/image_raw")
        self._infos = self.create_publisher(CameraInfo, "camera/camera_info", NEWEST)
        self._newest: tuple[Picture, Header] | str = ""
        self._trouble = ""
        self._wake = self.create_guard_condition(self._publish)
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def _declare_source(self) -> str:
        """Anyone on the graph can read a parameter, and a bag can record it, so it holds a URL without its secrets."""
        given = getattr(overrides(self).get("source"), "value", None)
        if isinstance(given, str):
            self._parameter_overrides["source"] = Parameter("source", value=without_secrets(given))
        shown = declare(self, "source", "", "A webcam's number or device, a stream's URL, a video file or a picture")
        return given if isinstance(given, str) else shown

    def start(self) -> None:
        source = open_source(self._source, self._size, self._rate, self._loop)
        self._thread = threading.Thread(target=self._read, args=(source,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread is not None:
            self._thread.join(timeout=OPEN_S + 1)  # A webcam that has hung holds a read for ten seconds.

    def _read(self, source: Source) -> None:
        read_at = publish_at = time.monotonic()
        while not self._stop.wait(max(0.0, read_at - time.monotonic())):
            due = publish_at - 0.25 / self._rate
            try:
                frame = source.read(due) if isinstance(source, Webcam) else source.read()
            except Exception as error:  # If the thread ended, the node would go on saying that all is well.
                known = isinstance(error, SourceError)
                self._hand_over(str(error) if known else f"Reading the camera {self._name} failed: {describe(error)}")
                read_at = time.monotonic() + RETRY
                continue
            now = time.monotonic()
            read_at = max(read_at + source.period, now)
            if now >= due:
                publish_at = max(publish_at + 1 / self._rate, now)
                self._hand_over((frame, header(self, self._frame_id)))
        source.close()

    def _hand_over(self, news: tuple[Picture, Header] | str) -> None:
        self._newest = news
        if not self._stop.is_set():
            self._wake.trigger()

    def _publish(self) -> None:
        news = self._newest
        if isinstance(news, str):
            if news != self._trouble:
                self.get_logger().warning(news)
            self._trouble = news
            self._diagnostics.error(Problem.CAMERA_MISSING, news)
            return
        self._trouble = ""
        picture, stamped = news
        height, width = picture.shape[:2]
        known = self._calibration
        if known and (known.width, known.height) != (width, height) == shrunk_size(
            known.width, known.height, longest_side(self._size)
        ):
            known = resized(known, width, height)
        fits = known and (known.width, known.height) == (width, height)
        self._pictures.publish(picture, stamped)
        if self._infos.get_subscription_count():
            info = known if known and fits else CameraInfo(width=width, height=height)  # zeros: uncalibrated (REP 104)
            info.header = stamped
            self._infos.publish(info)
        if known and not fits:
            text = f"The calibration is for {known.width} x {known.height} pictures, not {width} x {height}."
            self.get_logger().warning(text, once=True)
            self._diagnostics.warn("calibration_unused", text)
        else:
            self._diagnostics.ok(source=self._name, width=width, height=height)


def main() -> None:
    run(CameraNode, picture_mb=12)  # 1920 x 1080


if __name__ == "__main__":
    main()
