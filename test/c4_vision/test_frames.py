"""Camera drivers' messages, and the camera node's sources."""

import os
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from c4_graph.errors import UsageError
from c4_vision.camera.files import PictureError
from c4_vision.camera.frames import to_picture
from c4_vision.camera.sources import SourceError, Webcam, open_source

RED = (0, 0, 255)


def image(encoding, two_pixels, padding=0):
    row = bytes(two_pixels) * 3 + b"\x07" * padding
    return SimpleNamespace(encoding=encoding, height=4, width=6, step=len(row), data=row * 4)


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize(
    ("encoding", "two_red_pixels"),
    [
        ("bgr8", [0, 0, 255] * 2),
        ("rgb8", [255, 0, 0] * 2),
        ("bgra8", [0, 0, 255, 9] * 2),
        ("rgba8", [255, 0, 0, 9] * 2),
        ("yuv422_yuy2", [81, 90, 81, 240]),
        ("yuv422", [90, 81, 240, 81]),
    ],
)
def test_encodings_and_padded_rows(encoding, two_red_pixels, padding):
    picture = to_picture(image(encoding, two_red_pixels, padding))
    assert picture.shape == (4, 6, 3) and np.abs(picture - np.array(RED)).max() <= 2


@pytest.mark.parametrize("order", ["rggb", "bggr", "gbrg", "grbg"])
def test_bayer(order):
    mosaic = np.tile(np.uint8([255 * (colour == "r") for colour in order]).reshape(2, 2), (4, 4))
    message = SimpleNamespace(encoding=f"bayer_{order}8", height=8, width=8, step=8, data=mosaic.tobytes())
    assert tuple(to_picture(message)[4, 4]) == RED


def test_grey():
    assert np.array_equal(to_picture(image("mono8", [9, 9], 2)), np.full((4, 6, 3), 9))


@pytest.mark.parametrize("kind", ["jpeg", "png"])
def test_compressed(kind):
    data = cv2.imencode(f".{kind}", np.full((8, 8, 3), RED, np.uint8))[1]
    assert (
        np.abs(to_picture(SimpleNamespace(format=f"rgb8; {kind} compressed bgr8", data=data)) - np.array(RED)).max()
        <= 3
    )


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (image("32FC1", [0] * 8), "sends '32FC1'"),
        (image("bgr8", [0] * 4), "broken image"),
        (SimpleNamespace(encoding="bgr8", height=0, width=0, step=0, data=b""), "broken image"),
        (SimpleNamespace(encoding="bgr8", height=4, width=4, step=12, data=b"short"), "broken image"),
        (SimpleNamespace(format="h264", data=b"\0\0\0\1"), "not a JPEG"),
        (SimpleNamespace(format="jpeg", data=b""), "not a JPEG"),
    ],
)
def test_a_bad_message_is_explained(message, cause):
    with pytest.raises(PictureError, match=cause):
        to_picture(message)


@pytest.fixture
def video(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in (0, 100, 200):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    return str(tmp_path / "a game.avi")


def levels(source, count):
    return [round(source.read().mean() / 100) for _ in range(count)]


def test_a_video_plays_at_its_own_speed_and_ends(video):
    source = open_source(video)
    assert source.period == pytest.approx(0.1) and levels(source, 3) == [0, 1, 2]
    with pytest.raises(SourceError, match="has ended"):
        source.read()


def test_a_video_can_loop(video):
    assert levels(open_source(video, loop=True), 5) == [0, 1, 2, 0, 1]


def test_a_picture_follows_its_file(tmp_path):
    path = tmp_path / "a.png"
    cv2.imwrite(str(path), np.zeros((8, 8, 3), np.uint8))
    source = open_source(str(path))
    assert levels(source, 2) == [0, 0]
    cv2.imwrite(str(path), np.full((8, 8, 3), 200, np.uint8))
    os.utime(path, (1, 1))
    assert levels(source, 1) == [2]


@pytest.mark.parametrize(
    ("name", "cause"), [("", "Name the camera"), ("no.jpg", "No such file"), (__file__, "neither")]
)
def test_a_bad_source_is_explained(name, cause):
    with pytest.raises(UsageError, match=cause):
        open_source(name)


def test_a_webcam_is_opened_again_when_it_is_plugged_back_in(tmp_path, monkeypatch):
    device = tmp_path / "video0"

    class Capture:
        """As a V4L2 capture does, it stays dead once its device has gone."""

        def __init__(self, path, _backend):
            self.socket = Path(path).read_text()

        def read(self):
            alive = device.exists() and device.read_text() == self.socket
            return alive, np.full((8, 8, 3), 100, np.uint8) if alive else None

        def set(self, *_):
            pass

        release = set

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    webcam = Webcam(device, (640, 480), 15)
    for socket in ("front", "back"):
        with pytest.raises(SourceError, match="no camera at"):
            webcam.read()
        device.write_text(socket)
        assert levels(webcam, 2) == [1, 1]
        device.unlink()
        with pytest.raises(SourceError, match="gives no pictures"):
            webcam.read()
