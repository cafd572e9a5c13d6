"""The encodings of sensor_msgs/Image that c4 reads."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# Bytes a pixel, and the way to BGR. OpenCV names a Bayer pattern by its second row, and ROS by its first.
ENCODINGS: dict[str, tuple[int, int | None]] = {
    "bgr8": (3, None),
    "rgb8": (3, cv2.COLOR_RGB2BGR),
    "8UC3": (3, None),
    "bgra8": (4, cv2.COLOR_BGRA2BGR),
    "rgba8": (4, cv2.COLOR_RGBA2BGR),
    "mono8": (1, cv2.COLOR_GRAY2BGR),
    "bayer_rggb8": (1, cv2.COLOR_BayerBG2BGR),
    "bayer_bggr8": (1, cv2.COLOR_BayerRG2BGR),
    "bayer_gbrg8": (1, cv2.COLOR_BayerGR2BGR),
    "bayer_grbg8": (1, cv2.COLOR_BayerGB2BGR),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (2, cv2.COLOR_YUV2BGR_YUY2)),
    **dict.fromkeys(("yuv422", "uyvy"), (2, cv2.COLOR_YUV2BGR_UYVY)),
}


def to_bgr(image: Any) -> NDArray[np.uint8]:
    """An Image's pixels. An unknown encoding is a KeyError, and a broken image a ValueError or a cv2.error."""
    depth, conversion = ENCODINGS[image.encoding]
    rows = np.frombuffer(image.data, np.uint8)[: image.height * image.step].reshape(image.height, image.step)
    pixels = np.ascontiguousarray(rows[:, : image.width * depth]).reshape(image.height, image.width, depth)
    return pixels if conversion is None else np.asarray(cv2.cvtColor(pixels, conversion), np.uint8)
