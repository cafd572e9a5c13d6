"""Whatever the camera sends is stored as a JPEG of the same picture."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from c4_game.recording.jpeg import JpegMaker
from c4_graph.encodings import ENCODINGS
from c4_vision.camera.frames import to_picture

NOISE = np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def raw(encoding, data, width=32, height=24, step=96):
    return SimpleNamespace(encoding=encoding, width=width, height=height, step=step, data=data)


def compressed(picture, suffix):
    return SimpleNamespace(format=suffix, data=cv2.imencode(suffix, picture)[1].tobytes())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_that_vision_reads_keeps_its_colours(encoding):
    depth = ENCODINGS[encoding][0]
    tile = {1: [[220, 120], [120, 30]], 2: [[120, 60, 120, 200]], 3: [[220, 120, 30]], 4: [[220, 120, 30, 255]]}[depth]
    rows = np.tile(np.array(tile, np.uint8), (24, 32))[:24, : 32 * depth]
    if encoding in ("bayer_gbrg8", "bayer_grbg8"):
        rows = rows[::-1]
    frame = raw(encoding, np.pad(rows, ((0, 0), (0, 4))).tobytes(), step=32 * depth + 4)
    assert np.abs(decoded(JpegMaker(60_000).make(frame)).astype(int) - to_picture(frame)).mean() < 6


def test_a_small_jpeg_is_kept_as_it_came_and_a_png_is_not():
    frame = compressed(NOISE[:40, :40], ".jpg")
    assert JpegMaker(60_000).make(frame) == frame.data
    assert JpegMaker(60_000).make(compressed(NOISE[:40, :40], ".png")).startswith(b"\xff\xd8")


def test_a_picture_that_is_too_big_is_shrunk_and_later_ones_keep_that_size():
    maker = JpegMaker(30_000)
    jpeg = maker.make(compressed(NOISE, ".jpg"))
    assert len(jpeg) <= 30_000
    assert decoded(maker.make(compressed(NOISE * 0, ".jpg"))).shape == decoded(jpeg).shape < NOISE.shape


@pytest.mark.parametrize(
    "frame",
    [
        raw("16UC1", bytes(96 * 24)),
        raw("bgr8", b"short"),
        raw("bgr8", b"", 0, 0, 0),
        SimpleNamespace(format="jpeg", data=b""),
        SimpleNamespace(format="h264", data=b"not a picture"),
    ],
)
def test_what_is_no_picture_is_left_out(frame):
    assert JpegMaker(60_000).make(frame) is None
