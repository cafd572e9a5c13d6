"""Opens whatever a user names as the camera: a webcam, a stream, a video file or a picture."""

import os
import re
import stat
from pathlib import Path

from c4_graph.errors import UsageError
from c4_language import say
from c4_vision.camera.files import load_picture
from c4_vision.camera.frame_source import Source, longest_side
from c4_vision.camera.stream import URL, Stream
from c4_vision.camera.video import Video
from c4_vision.camera.webcam import Webcam, cameras_here
from c4_vision.errors import NotAPictureError, PictureError, SourceError
from c4_vision.pixels import Picture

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
            why = error.words if isinstance(error, PictureError) else str(error)
            raise SourceError(say("vision-picture-lost", path=str(self._path), error=why)) from None
        return self._picture

    def close(self) -> None:
        pass


def open_camera(source: str, size: tuple[int, int] = (640, 480), rate: float = 15.0, loop: bool = False) -> Source:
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
