"""Decodes any camera driver's Image or CompressedImage message.

cv_bridge converts what both its upstream and its PyPI build get right. The rest, and a bag's messages, which only have
the same fields, are converted here.
"""

import io
from typing import Any

import cv2
import numpy as np
from cv_bridge import CvBridge, CvBridgeError
from sensor_msgs import msg

from c4_graph.encodings import ENCODINGS, TWO_PLANES, to_bgr
from c4_language import say
from c4_vision.camera.files import FORMATS
from c4_vision.errors import PictureError
from c4_vision.pixels import Picture, as_bytes

MOST_PIXELS = 40_000_000
BRIDGE = CvBridge()
# PyPI's build has no YUV, and misspells bayer_grbg8.
BRIDGED = ("bgr8", "rgb8", "bgra8", "rgba8", "mono8", "bayer_rggb8", "bayer_bggr8", "bayer_gbrg8")


def to_picture(message: Any) -> Picture:
    """The message's picture, or a PictureError that says what is wrong with it."""
    data = np.frombuffer(message.data, np.uint8)
    if hasattr(message, "format"):
        return _decompress(message, data)
    encoding, height, width, step = message.encoding, message.height, message.width, message.step
    if encoding not in (known := [*ENCODINGS, *TWO_PLANES]):
        raise PictureError(say("vision-image-encoding", encoding=repr(encoding[:40]), known=", ".join(known)))
    row = width * (ENCODINGS[encoding][0] if encoding in ENCODINGS else 1)
    size = height * step * (1 + TWO_PLANES.get(encoding, 0))
    facts = {"size": f"{width} x {height}", "encoding": encoding}
    if not 0 < height * width <= MOST_PIXELS or step < row or len(data) < size:
        raise PictureError(say("vision-image-broken", bytes=str(len(data)), step=str(step), **facts))
    try:
        # PyPI's build takes no notice of padding, and both swap bytes by a call that NumPy 2 has dropped.
        if isinstance(message, msg.Image) and encoding in BRIDGED and step == row and not message.is_bigendian:
            return as_bytes(BRIDGE.imgmsg_to_cv2(message, "bgr8"))
        return to_bgr(message)
    except (ValueError, cv2.error, CvBridgeError):
        raise PictureError(say("vision-image-invalid", **facts)) from None


def _decompress(message: Any, data: Picture) -> Picture:
    from PIL import Image  # A camera of raw images never needs it.

    try:
        with Image.open(io.BytesIO(data.tobytes()), formats=FORMATS) as header:
            fits = header.width * header.height <= MOST_PIXELS
            # cv_bridge takes whatever it decodes for bgr8, and only PyPI's build turns a picture by its EXIF.
            plain = (header.format, header.mode) == ("JPEG", "RGB") and "exif" not in header.info
        if not fits:
            picture = None
        elif plain and isinstance(message, msg.CompressedImage):
            picture = BRIDGE.compressed_imgmsg_to_cv2(message)
        else:
            picture = cv2.imdecode(data, cv2.IMREAD_COLOR)
    except (OSError, ValueError, Image.DecompressionBombError, cv2.error):
        picture = None
    if picture is None:
        raise PictureError(say("vision-image-not-jpeg", most=MOST_PIXELS // 10**6))
    return as_bytes(picture)
