"""Publishes the camera's frames and the view of the arm, from a thread, so that drawing never delays joint states."""

import array
import threading
import time
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from c4_graph.errors import UsageError
from c4_graph.qos import NEWEST
from c4_graph.stillness import Stillness
from c4_sim.flaws import Flaws
from c4_sim.rendering import opengl
from c4_sim.rendering.painter import Painter
from c4_sim.rendering.webcam import Past, Webcam, noted
from c4_sim.scene import HEIGHT, WIDTH, Picture, Scene
from c4_sim.table import camera_name
from c4_sim.world.world import World

JPEG_QUALITY = 85
VIEW_WHEN_LATE = 0.25  # s
VIEW_REPEAT = 1.0  # s between copies of a view that has not changed, for viewers who have just come


class CameraTopics:
    """One camera's pictures, raw and compressed. None is drawn while nobody listens."""

    def __init__(self, node: Node, number: int) -> None:
        self.name, self._stillness = camera_name(number), Stillness()
        self._raw = node.create_publisher(Image, f"{self.name}/image_raw", NEWEST)
        self._small = node.create_publisher(CompressedImage, f"{self.name}/image_raw/compressed", NEWEST)
        self._image = Image(height=HEIGHT, width=WIDTH, encoding="bgr8", step=3 * WIDTH)
        self._image.data.frombytes(bytes(3 * WIDTH * HEIGHT))
        # Each frame is made in the message itself, which saves copying a megabyte.
        self.memory = np.frombuffer(self._image.data, np.uint8)

    def send(self, webcam: Webcam, past: Past, now: float, header: Header) -> None:
        raw, small = self._raw.get_subscription_count(), self._small.get_subscription_count()
        if not (raw or small) or (all(scene == past[0][1] for _, scene in past) and not self._stillness.is_due(now)):
            return
        frame = webcam.frame(past, now)
        stalled = frame.stamp < now
        if stalled or not self._stillness.should_send(frame.picture, now):
            return
        if raw:
            self._image.header = header
            self._raw.publish(self._image)
        if small:
            self._small.publish(CompressedImage(header=header, format="jpeg", data=_jpeg(frame.picture)))


class Pictures:
    """The node calls `show` with each scene. Frames that there is no time for are left out."""

    def __init__(
        self,
        node: Node,
        world: World,
        header: Callable[[str], Header],
        cameras: int,
        rate: float,
        flaws: Flaws,
        seed: int,
    ) -> None:
        self._began = time.monotonic()
        self._past: Past = ((0.0, world.scene()),)
        self._header, self._period, self._flaws, self._seed = header, 1 / rate, flaws, seed
        self._cameras = [CameraTopics(node, number) for number in range(cameras)]
        self._view = node.create_publisher(CompressedImage, "sim/view/compressed", NEWEST)
        self._viewed: Scene | None = None
        self._view_is_fine = False
        self._view_due = 0.0
        self._failure: Exception | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pictures")

    def show(self, scene: Scene) -> None:
        self._past = noted(self._past, time.monotonic() - self._began, scene)

    def start(self) -> None:
        cv2.setNumThreads(0)  # its pool spins, on cores that the graph needs
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()

    def check(self) -> None:
        """Raises, on the node's thread, whatever stopped the pictures."""
        if self._failure:
            raise self._failure

    def _run(self) -> None:
        try:
            painter = Painter()
        except Exception as error:  # each back end fails in its own way
            self._failure = UsageError(f"OpenGL did not start ({error}); try MUJOCO_GL=osmesa after: {opengl.INSTALL}")
            return
        try:
            webcams = [
                Webcam(partial(painter.camera, number=number), self._flaws, self._seed, number, camera.memory)
                for number, camera in enumerate(self._cameras)
            ]
            due = viewed = time.monotonic()
            while not self._closing.wait(due - time.monotonic()):
                due = max(due + self._period, time.monotonic())
                self._send_frames(webcams)
                # The robot's camera comes first: with no time to spare the view gets only a few frames a second.
                if (now := time.monotonic()) < due or now - viewed > VIEW_WHEN_LATE:
                    viewed = now
                    self._send_view(painter)
        except Exception as error:
            self._failure = error
        finally:
            painter.close()

    def _send_frames(self, webcams: list[Webcam]) -> None:
        past, now = self._past, time.monotonic() - self._began
        headers = [self._header(camera.name) for camera in self._cameras]
        for camera, webcam, header in zip(self._cameras, webcams, headers, strict=True):
            camera.send(webcam, past, now, header)

    def _send_view(self, painter: Painter) -> None:
        scene = self._past[-1][1]
        if not self._view.get_subscription_count():
            self._view_due = 0.0
            return
        still = scene == self._viewed
        if not (still and self._view_is_fine):
            self._viewed, self._view_is_fine, self._view_data = scene, still, _jpeg(painter.view(scene, fine=still))
        elif time.monotonic() < self._view_due:
            return
        self._view_due = time.monotonic() + VIEW_REPEAT
        self._view.publish(CompressedImage(header=self._header("view"), format="jpeg", data=self._view_data))


def _jpeg(picture: Picture) -> "array.array[int]":
    return array.array("B", cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes())
