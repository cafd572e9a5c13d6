"""Makes a camera's frame into a JPEG of a bounded size."""

from typing import Any

import cv2
import numpy as np

from c4_graph.encodings import to_bgr

QUALITIES = (85, 70, 55)
SHRINK = 0.8
LEAST_WIDTH = 240  # pixels; a board in less than this cannot be read, whatever it saves


class JpegMaker:
    """Quality gives way first, and then size. A size once given up stays so, for vision to keep track of the board."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._scale = 1.0

    def make(self, frame: Any) -> bytes | None:
        """From an Image or a CompressedImage. None if it is no picture, which is for vision to report."""
        data = np.frombuffer(frame.data, np.uint8)
        compressed = hasattr(frame, "format")
        if compressed and self._scale == 1 and len(data) <= self._most_bytes and data[:2].tobytes() == b"\xff\xd8":
            return data.tobytes()
        try:
            picture = cv2.imdecode(data, cv2.IMREAD_COLOR) if compressed else to_bgr(frame)
            return None if picture is None else self._encode(picture)
        except (KeyError, ValueError, cv2.error):
            return None

    def _encode(self, picture: Any) -> bytes:
        while True:
            small = cv2.resize(picture, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
            for quality in QUALITIES:
                options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
                jpeg = cv2.imencode(".jpg", small, options)[1].tobytes()
                if len(jpeg) <= self._most_bytes:
                    return jpeg
            if small.shape[1] * SHRINK < LEAST_WIDTH:
                return jpeg
            self._scale *= SHRINK
