"""Decodes any camera driver's Image or CompressedImage message. It needs only their fields, so bags' do too."""

import io
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
from cv_bridge import CvBridge, CvBridgeError
from PIL import Image

from c4_vision.camera.files import FORMATS, PictureError
from c4_vision.reading import Picture

PACKED_YUV = {
    "yuv422_yuy2": cv2.COLOR_YUV2BGR_YUY2,
    "yuyv": cv2.COLOR_YUV2BGR_YUY2,
    "yuv422": cv2.COLOR_YUV2BGR_UYVY,
    "uyvy": cv2.COLOR_YUV2BGR_UYVY,
}
BAYER = {
    "bayer_rggb8": cv2.COLOR_BayerBG2BGR,
    "bayer_bggr8": cv2.COLOR_BayerRG2BGR,
    "bayer_gbrg8": cv2.COLOR_BayerGR2BGR,
    "bayer_grbg8": cv2.COLOR_BayerGB2BGR,
}
CONVERSIONS = PACKED_YUV | BAYER
"""Encodings that some releases of cv_bridge do not know."""
BYTES_A_PIXEL = {
    "bgr8": 3,
    "rgb8": 3,
    "8UC3": 3,
    "bgra8": 4,
    "rgba8": 4,
    "mono8": 1,
    **dict.fromkeys(BAYER, 1),
    **dict.fromkeys(PACKED_YUV, 2),
}
MOST_PIXELS = 40_000_000


def to_picture(message: Any) -> Picture:
    """The message's picture, or a PictureError that says what is wrong with it."""
    data = np.frombuffer(message.data, np.uint8)
    if hasattr(message, "format"):
        return _decompress(data)
    encoding, height, width, step = message.encoding, message.height, message.width, message.step
    if encoding not in BYTES_A_PIXEL:
        raise PictureError(f"The camera sends {encoding[:40]!r} images: set it to one of {', '.join(BYTES_A_PIXEL)}.")
    row = width * BYTES_A_PIXEL[encoding]
    if not 0 < height * width <= MOST_PIXELS or step < row or len(data) < height * step:
        raise PictureError(
            f"The camera sent a broken image: {len(data)} bytes for {width} x {height} {encoding} in rows of {step}."
        )
    pixels = np.ascontiguousarray(data[: height * step].reshape(height, step)[:, :row]).reshape(height, width, -1)
    try:
        if encoding in CONVERSIONS:
            return np.asarray(cv2.cvtColor(pixels, CONVERSIONS[encoding]), np.uint8)
        if encoding == "8UC3":
            return pixels
        unpadded = SimpleNamespace(
            encoding=encoding, height=height, width=width, step=row, is_bigendian=0, data=pixels.data
        )
        return np.asarray(CvBridge().imgmsg_to_cv2(unpadded, "bgr8"), np.uint8)
    except (cv2.error, CvBridgeError):
        raise PictureError(f"The camera sent a {width} x {height} image that is not valid {encoding}.") from None


def _decompress(data: Picture) -> Picture:
    try:
        with Image.open(io.BytesIO(data.tobytes()), formats=FORMATS) as header:
            fits = header.width * header.height <= MOST_PIXELS
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR) if fits else None
    except (OSError, ValueError, Image.DecompressionBombError, cv2.error):
        picture = None
    if picture is None:
        raise PictureError(
            f"The camera's compressed image is not a JPEG or PNG of at most {MOST_PIXELS // 10**6} megapixels."
        )
    return np.asarray(picture, np.uint8)
