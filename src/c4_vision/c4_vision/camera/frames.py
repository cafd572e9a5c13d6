"""Decodes any camera driver's Image or CompressedImage message. It needs only their fields, so bags' do too."""

import io
from typing import Any

import cv2
import numpy as np
from PIL import Image

from c4_graph.encodings import ENCODINGS, to_bgr
from c4_vision.camera.files import FORMATS, PictureError
from c4_vision.reading import Picture

MOST_PIXELS = 40_000_000


def to_picture(message: Any) -> Picture:
    """The message's picture, or a PictureError that says what is wrong with it."""
    data = np.frombuffer(message.data, np.uint8)
    if hasattr(message, "format"):
        return _decompress(data)
    encoding, height, width, step = message.encoding, message.height, message.width, message.step
    if encoding not in ENCODINGS:
        raise PictureError(f"The camera sends {encoding[:40]!r} images: set it to one of {', '.join(ENCODINGS)}.")
    row = width * ENCODINGS[encoding][0]
    if not 0 < height * width <= MOST_PIXELS or step < row or len(data) < height * step:
        raise PictureError(
            f"The camera sent a broken image: {len(data)} bytes for {width} x {height} {encoding} in rows of {step}."
        )
    try:
        return to_bgr(message)
    except cv2.error:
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
