"""What every source of frames has in common."""

import os
from typing import Any, Protocol

import cv2

from c4_vision.pixels import Picture, as_bytes

LONGEST_SIDE = 1280
"""Pixels. A 4K frame is 25 MB, which DDS passes on only now and then, and vision has no use for them."""


class Source(Protocol):
    @property
    def period(self) -> float:
        """Seconds to leave before the next read; 0 if a read itself waits for the next frame."""

    def read(self) -> Picture:
        """The next frame, or a SourceError."""

    def close(self) -> None: ...


def longest_side(size: tuple[int, int]) -> int:
    """What larger frames are shrunk to. Whoever asks for a larger size gets it."""
    return max(LONGEST_SIDE, *size)


def shrunk_size(width: int, height: int, longest: int) -> tuple[int, int]:
    scale = min(1.0, longest / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def shrink(frame: Any, longest: int) -> Picture:
    size = (frame.shape[1], frame.shape[0])
    wanted = shrunk_size(*size, longest)
    return as_bytes(frame if wanted == size else cv2.resize(frame, wanted, interpolation=cv2.INTER_AREA))


def open_with_ffmpeg(name: str, *settings: int) -> cv2.VideoCapture:
    """Quietly: our own messages say it better, and FFmpeg's would repeat a URL with its password."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(2)  # errors only; OpenCV has moved this function
    return cv2.VideoCapture(name, cv2.CAP_FFMPEG, settings)
