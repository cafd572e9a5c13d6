"""Reads a video file by its frames' own stamps. The rate in its header can be far out: a WebM may claim 1000."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from c4_language import say
from c4_vision.camera.frame_source import LONGEST_SIDE, open_with_ffmpeg, shrink
from c4_vision.errors import NotAPictureError, SourceError
from c4_vision.pixels import Picture

STILLS = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".ppm", ".heic", ".heif")
"""FFmpeg would load such a file whole, however large, or show one tile of it."""
TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays a text file as a film of a terminal


class Video:
    """A video at its own speed, with at most about `rate` frames a second. Any other file is a NotAPictureError."""

    def __init__(self, path: Path, rate: float, loop: bool = False, longest: int = LONGEST_SIDE) -> None:
        self._path, self._rate, self._loop, self._longest = path, rate, loop, longest
        if path.suffix.lower() in STILLS or not self._rewind() or self._capture.get(cv2.CAP_PROP_FOURCC) == TEXT:
            raise NotAPictureError(say("vision-file-no-video"))
        self.period = self._usual_step

    def read(self) -> Picture:
        if self._waiting or (self._loop and self._rewind()):
            got, frame = self._capture.retrieve()
            shown = self._time
            while self._advance() and self._time - shown < 0.75 / self._rate:
                pass  # A frame that is passed over costs no conversion.
            self.period = self._time - shown
            if got:
                return shrink(frame, self._longest)
        raise SourceError(say("vision-video-ended", path=str(self._path)))

    def timed_frames(self) -> Iterator[tuple[float, Picture]]:
        """The rest of the video at once, each frame with its seconds from the start."""
        while self._waiting:
            yield self._time, self.read()

    def close(self) -> None:
        self._capture.release()

    def _rewind(self) -> bool:
        self._capture = open_with_ffmpeg(str(self._path.resolve()))  # An absolute path cannot be taken for a URL.
        self._waiting = self._capture.grab()
        claimed = self._capture.get(cv2.CAP_PROP_FPS)
        self._usual_step = 1 / (claimed if 0 < claimed <= 240 else self._rate)
        self._time, self._stamp = 0.0, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return self._waiting

    def _advance(self) -> bool:
        self._waiting = self._capture.grab()
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._waiting and stamp > self._stamp:
            self._time += stamp - self._stamp
        else:  # A bare H.264 file has no stamps, and two files that were joined start again.
            self._time += self._usual_step
        self._stamp = stamp
        return self._waiting
