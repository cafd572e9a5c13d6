"""The encodings of sensor_msgs/Image that c4 reads. PyPI's cv_bridge lacks YUYV and NV12, which webcams publish."""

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
# A plane of brightness, then one of colour pairs. The second plane's size, as a share of the first's.
TWO_PLANES = {"nv12": 0.5, "nv21": 0.5, "nv24": 2.0}


def to_bgr(image: Any) -> NDArray[np.uint8]:
    """An Image's pixels. An unknown encoding is a KeyError, and a broken image a ValueError or a cv2.error."""
    if image.encoding in TWO_PLANES:
        return _join_planes(image)
    depth, conversion = ENCODINGS[image.encoding]
    rows = np.frombuffer(image.data, np.uint8)[: image.height * image.step].reshape(image.height, image.step)
    pixels = np.ascontiguousarray(rows[:, : image.width * depth]).reshape(image.height, image.width, depth)
    return pixels if conversion is None else np.asarray(cv2.cvtColor(pixels, conversion), np.uint8)


def _join_planes(image: Any) -> NDArray[np.uint8]:
    """The layouts are those of Linux's V4L2, to which sensor_msgs refers. `step` is the first plane's."""
    height, width, step = image.height, image.width, image.step
    data = np.frombuffer(image.data, np.uint8)[: int(height * step * (1 + TWO_PLANES[image.encoding]))]
    if image.encoding != "nv24":
        conversion = cv2.COLOR_YUV2BGR_NV12 if image.encoding == "nv12" else cv2.COLOR_YUV2BGR_NV21
        return np.asarray(cv2.cvtColor(data.reshape(height * 3 // 2, step)[:, :width], conversion), np.uint8)
    # OpenCV has no NV24. As YUYV of twice the width, each pixel keeps its own colour.
    brightness = data[: height * step].reshape(height, step)[:, :width]
    colours = data[height * step :].reshape(height, 2 * step)[:, : 2 * width]
    doubled = cv2.cvtColor(np.dstack([brightness.repeat(2, axis=1), colours]), cv2.COLOR_YUV2BGR_YUY2)
    return np.ascontiguousarray(doubled[:, ::2], np.uint8)
