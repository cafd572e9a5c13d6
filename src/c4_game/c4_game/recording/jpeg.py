"""Makes a camera's frame into a JPEG of a bounded size."""

from typing import Any

import cv2
import numpy as np

QUALITIES = (85, 70, 55)
SHRINK = 0.8
LEAST_WIDTH = 240  # pixels; a board in less than this cannot be read, whatever it saves

# Bytes a pixel, and the way to BGR. OpenCV names a Bayer pattern by its second row, and ROS by its first.
ENCODINGS: dict[str, tuple[int, int | None]] = {
    **dict.fromkeys(("bgr8", "8UC3"), (3, None)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (2, cv2.COLOR_YUV2BGR_YUY2)),
    **dict.fromkeys(("yuv422", "uyvy"), (2, cv2.COLOR_YUV2BGR_UYVY)),
    "rgb8": (3, cv2.COLOR_RGB2BGR),
    "bgra8": (4, cv2.COLOR_BGRA2BGR),
    "rgba8": (4, cv2.COLOR_RGBA2BGR),
    "mono8": (1, cv2.COLOR_GRAY2BGR),
    "bayer_rggb8": (1, cv2.COLOR_BayerBG2BGR),
    "bayer_bggr8": (1, cv2.COLOR_BayerRG2BGR),
    "bayer_gbrg8": (1, cv2.COLOR_BayerGR2BGR),
    "bayer_grbg8": (1, cv2.COLOR_BayerGB2BGR),
}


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
            picture = cv2.imdecode(data, cv2.IMREAD_COLOR) if compressed else _unpack(frame, data)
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


def _unpack(image: Any, data: Any) -> Any:
    depth, conversion = ENCODINGS[image.encoding]
    rows = data[: image.height * image.step].reshape(image.height, image.step)[:, : image.width * depth]
    pixels = np.ascontiguousarray(rows).reshape(image.height, image.width, depth)
    return pixels if conversion is None else cv2.cvtColor(pixels, conversion)
