"""Where the camera node's frames come from: a webcam, a stream, a video file or a picture."""

import os
import re
import stat
import time
from pathlib import Path

import cv2

from c4_graph.errors import UsageError
from c4_vision.camera.devices import RIBBON_ADVICE, cameras_here, is_ribbon_camera
from c4_vision.camera.files import NotAPictureError, PictureError, load_picture
from c4_vision.camera.source import LONGEST_SIDE, Source, SourceError, shrink
from c4_vision.camera.stream import URL, Stream
from c4_vision.camera.video import Video
from c4_vision.reading import Picture

__all__ = ["Source", "SourceError", "longest_side", "open_source"]

HALF_A_URL = re.compile(r".*:.*@|[\w.-]+:(\d|/)|\d+(\.\d+){3}(/|$)")


class Still:
    """One picture, over and over. Saving another under its name changes the frame."""

    def __init__(self, path: Path, rate: float) -> None:
        self.period = 1 / rate
        self._path = path
        self._picture = load_picture(path)
        self._version = path.stat().st_mtime_ns

    def read(self) -> Picture:
        try:
            if (version := self._path.stat().st_mtime_ns) != self._version:
                self._picture, self._version = load_picture(self._path), version
        except (OSError, PictureError) as error:
            raise SourceError(f"Cannot read the picture {self._path}: {error}") from None
        return self._picture

    def close(self) -> None:
        pass


class Webcam:
    """A camera that may be unplugged at any time, and is opened again when it is back."""

    period = 0.0

    def __init__(self, device: Path, size: tuple[int, int], rate: float) -> None:
        self._device, self._size, self._rate = device, size, rate
        self._capture: cv2.VideoCapture | None = None

    def read(self, not_before: float = 0.0) -> Picture:
        """Frames that come before that `time.monotonic()` are not decoded: many cameras know only 30 a second."""
        if self._capture is None:
            self._capture = self._open()
        try:
            while (got := self._capture.grab()) and time.monotonic() < not_before:
                pass
            if got:
                got, frame = self._capture.retrieve()
        except cv2.error:  # It is opened afresh, as after any other failure.
            got = False
        if not got:
            self.close()
            if is_ribbon_camera(self._device):
                raise SourceError(f"{self._device} is {RIBBON_ADVICE}.")
            raise SourceError(
                f"The camera {self._device} gives no pictures: plug it in, and close what else uses it. "
                + cameras_here()
            )
        return shrink(frame, longest_side(self._size))

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
        self._capture = None

    def _open(self) -> cv2.VideoCapture:
        try:
            self._device.open("rb", buffering=0).close()
        except FileNotFoundError:
            raise SourceError(
                f"There is no camera at {self._device}: plug it in, or name another. {cameras_here()}"
            ) from None
        except PermissionError:
            raise SourceError(f"You may not use {self._device}: join the `video` group and log in again.") from None
        except OSError as error:
            raise SourceError(f"Cannot open the camera {self._device}: {error.strerror}.") from None
        capture = cv2.VideoCapture(str(self._device), cv2.CAP_V4L2)
        # OpenCV would choose YUYV, of which USB 2 carries few frames above 640 x 480. A camera without MJPG keeps it.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        capture.set(cv2.CAP_PROP_FPS, self._rate)
        return capture


def longest_side(size: tuple[int, int]) -> int:
    """What larger frames are shrunk to. Whoever asks for a larger size gets it."""
    return max(LONGEST_SIDE, *size)


def open_source(source: str, size: tuple[int, int] = (640, 480), rate: float = 15.0, loop: bool = False) -> Source:
    """A webcam by number or device path, or a stream by URL, neither of which need be there yet; or a file."""
    if not source:
        raise UsageError(f"Name the camera: a number, a device, a stream's URL, a video or a picture. {cameras_here()}")
    if URL.fullmatch(source):
        return Stream(source, longest_side(size))
    path = Path(os.path.expanduser(f"/dev/video{source}" if source.isdecimal() else source))  # noqa: PTH111
    try:
        is_device = stat.S_ISCHR(path.stat().st_mode)
    except OSError as error:
        if HALF_A_URL.match(source):  # It is not repeated, because it may hold a password.
            raise UsageError(
                "The camera that you named is not a file. If it is a stream, start its address with http:// or rtsp://."
            ) from None
        if not (is_device := path.is_relative_to("/dev")):
            raise UsageError(f"The camera source {path} cannot be used: {error.strerror}. {cameras_here()}") from None
    if is_device:
        return Webcam(path, size, rate)
    try:
        try:
            return Still(path, rate)
        except NotAPictureError:
            return Video(path, rate, loop, longest_side(size))
    except PictureError as error:
        raise UsageError(f"The camera source {path} cannot be used. {error}") from None
