"""Where the camera node's frames come from: a webcam, a video file or a picture."""

import stat
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from c4_graph.errors import UsageError
from c4_vision.camera.files import NotAPictureError, PictureError, load_picture
from c4_vision.reading import Picture


class SourceError(Exception):
    """No frame can be had for now. The text says what to do; reading again tries again."""


class Source(Protocol):
    @property
    def period(self) -> float:
        """Seconds to leave between reads; 0 if a read itself waits for the next frame."""

    def read(self) -> Picture:
        """The next frame, or a SourceError."""

    def close(self) -> None: ...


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


class Video:
    """A video file, at its own speed."""

    def __init__(self, path: Path, rate: float, loop: bool) -> None:
        self._path, self._loop = path, loop
        self._capture = self._open()
        if not self._capture.grab():
            raise UsageError(f"The camera source {path} is neither a picture nor a video that OpenCV can read.")
        own_rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.period = 1 / (own_rate if 0 < own_rate <= 240 else rate)
        self._capture = self._open()

    def read(self) -> Picture:
        got, frame = self._capture.read()
        if not got and self._loop:
            self._capture = self._open()
            got, frame = self._capture.read()
        if not got:
            raise SourceError(f"The video {self._path} has ended.")
        return np.asarray(frame, np.uint8)

    def close(self) -> None:
        self._capture.release()

    def _open(self) -> cv2.VideoCapture:
        return cv2.VideoCapture(str(self._path.resolve()))  # An absolute path cannot be taken for a URL.


class Webcam:
    """A camera that may be unplugged at any time, and is opened again when it is back."""

    period = 0.0

    def __init__(self, device: Path, size: tuple[int, int], rate: float) -> None:
        self._device, self._size, self._rate = device, size, rate
        self._capture: cv2.VideoCapture | None = None

    def read(self) -> Picture:
        if self._capture is None:
            self._capture = self._open()
        try:
            got, frame = self._capture.read()
        except cv2.error:  # It is opened afresh, as after any other failure.
            got = False
        if not got:
            self.close()
            raise SourceError(f"The camera {self._device} gives no pictures: plug it in, and close what else uses it.")
        return np.asarray(frame, np.uint8)

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
        self._capture = None

    def _open(self) -> cv2.VideoCapture:
        try:
            self._device.open("rb", buffering=0).close()
        except FileNotFoundError:
            raise SourceError(f"There is no camera at {self._device}: plug it in, or name another.") from None
        except PermissionError:
            raise SourceError(f"You may not use {self._device}: join the `video` group and log in again.") from None
        except OSError as error:
            raise SourceError(f"Cannot open the camera {self._device}: {error.strerror}.") from None
        capture = cv2.VideoCapture(str(self._device), cv2.CAP_V4L2)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        capture.set(cv2.CAP_PROP_FPS, self._rate)
        return capture


def open_source(source: str, size: tuple[int, int] = (640, 480), rate: float = 15.0, loop: bool = False) -> Source:
    """A webcam by number or device path, which need not be plugged in yet, or a file."""
    if not source:
        raise UsageError("Name the camera: a number such as 0, a device such as /dev/video0, a video or a picture.")
    path = Path(f"/dev/video{source}" if source.isdecimal() else source).expanduser()
    try:
        is_device = stat.S_ISCHR(path.stat().st_mode)
    except OSError:
        is_device = path.is_relative_to("/dev")
    if is_device:
        return Webcam(path, size, rate)
    try:
        return Still(path, rate)
    except PictureError as error:
        if isinstance(error, NotAPictureError):
            return Video(path, rate, loop)
        raise UsageError(f"The camera source {path} cannot be used. {error}") from None
