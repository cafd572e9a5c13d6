"""Camera drivers' messages, and the camera node's sources."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from PIL import Image

from c4_graph.errors import UsageError
from c4_vision.camera.frame_clock import FrameClock
from c4_vision.camera.frames import to_picture
from c4_vision.camera.open_camera import open_camera
from c4_vision.camera.video import Video
from c4_vision.camera.webcam import Webcam
from c4_vision.errors import PictureError, SourceError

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


@pytest.mark.parametrize("padding", [0, 6])
@pytest.mark.parametrize(
    ("encoding", "colours", "rows"), [("nv12", [90, 240], 2), ("nv21", [240, 90], 2), ("nv24", [90, 240] * 2, 4)]
)
def test_two_planes(encoding, colours, rows, padding):
    colour_row = bytes(colours) * 3 + bytes(padding * len(colours) // 2)
    message = image(encoding, [81, 81], padding)
    message.data += colour_row * rows
    picture = to_picture(message)
    assert picture.shape == (4, 6, 3) and np.abs(picture - np.array(RED)).max() <= 2
    message.data = message.data[:-1]
    with pytest.raises(PictureError, match="broken image"):
        to_picture(message)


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
    source = open_camera(video)
    assert source.period == pytest.approx(0.1) and levels(source, 3) == [0, 1, 2]
    with pytest.raises(SourceError, match="has ended"):
        source.read()


def test_a_video_can_loop(video):
    assert levels(open_camera(video, loop=True), 5) == [0, 1, 2, 0, 1]


def test_a_picture_follows_its_file(tmp_path):
    path = tmp_path / "a.png"
    cv2.imwrite(str(path), np.zeros((8, 8, 3), np.uint8))
    source = open_camera(str(path))
    assert levels(source, 2) == [0, 0]
    cv2.imwrite(str(path), np.full((8, 8, 3), 200, np.uint8))
    os.utime(path, (1, 1))
    assert levels(source, 1) == [2]


@pytest.mark.parametrize(
    ("name", "cause"), [("", "Name the camera"), ("no.jpg", "No such file"), (__file__, "neither")]
)
def test_a_bad_source_is_explained(name, cause):
    with pytest.raises(UsageError, match=cause):
        open_camera(name)


def test_a_webcam_is_opened_again_when_it_is_plugged_back_in(tmp_path, monkeypatch):
    device, asked = tmp_path / "video0", []

    class Capture:
        """As a V4L2 capture does, it stays dead once its device has gone."""

        def __init__(self, path, _backend):
            self.socket = Path(path).read_text()

        def grab(self):
            return device.exists() and device.read_text() == self.socket

        def retrieve(self):
            return True, np.full((8, 8, 3), 100, np.uint8)

        def set(self, *setting):
            asked.append(setting)

        def release(self):
            pass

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
    assert asked[0] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


def test_a_webcams_early_frames_are_not_decoded(tmp_path, monkeypatch):
    capture = Mock(**{"grab.return_value": True, "retrieve.return_value": (True, np.zeros((8, 8, 3), np.uint8))})
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    monkeypatch.setattr("c4_vision.camera.webcam.time", SimpleNamespace(monotonic=lambda: capture.grab.call_count))
    (tmp_path / "video0").touch()
    Webcam(tmp_path / "video0", (640, 480), 15).read(not_before=3)
    assert (capture.grab.call_count, capture.retrieve.call_count) == (3, 1)


@pytest.mark.parametrize(("node", "needless"), [("node", "c4_vision.tictactoe"), ("camera_node", "c4_vision.connect4")])
def test_a_node_loads_only_what_it_needs(node, needless):
    script = f"import sys, c4_vision.{node}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "cv2" in loaded and not {needless, "PIL"} & set(loaded)


def test_a_missing_camera_lists_the_others_and_a_ribbon_camera_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("c4_vision.camera.webcam.SYSFS", tmp_path / "sys")
    with pytest.raises(SourceError, match="shows no camera"):
        Webcam(tmp_path / "video7", (640, 480), 15).read()
    known = {0: ("unicam-image", 0), 2: ("C270", 0), 3: ("C270", 1), 10: ("Lid", 0), 11: ("bcm2835-codec-encode", 0)}
    for number, (name, index) in known.items():
        (folder := tmp_path / f"sys/video{number}").mkdir(parents=True)
        (folder / "name").write_text(f"{name}\n")
        (folder / "index").write_text(f"{index}\n")
    with pytest.raises(SourceError, match=r"are: 2 \(C270\), 10 \(Lid\)\. .*ribbon"):
        Webcam(tmp_path / "video7", (640, 480), 15).read()
    with pytest.raises(UsageError, match="C270"):
        open_camera(str(tmp_path / "webcam"))
    (tmp_path / "video0").touch()
    with pytest.raises(SourceError, match=r"video0 is a Raspberry Pi's .* camera_ros"):
        Webcam(tmp_path / "video0", (640, 480), 15).read()


def test_frames_with_one_stamp_are_timed_by_their_arrival():
    clock = FrameClock()
    assert [clock.take(77.0, arrival) for arrival in (5.0, 5.25, 5.5)] == [0, 0.25, 0.5]


def test_a_4k_video_is_shrunk_unless_its_size_is_asked_for(tmp_path):
    writer = cv2.VideoWriter(path := str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (3840, 2160))
    writer.write(np.zeros((2160, 3840, 3), np.uint8))
    writer.release()
    assert open_camera(path).read().shape == (720, 1280, 3)
    assert open_camera(path, (1920, 1080)).read().shape == (1080, 1920, 3)


def test_a_video_goes_by_its_stamps_and_not_by_the_rate_that_it_claims(tmp_path):
    frames = [Image.new("RGB", (32, 32), (level,) * 3) for level in (0, 50, 100, 200)]
    frames[0].save(tmp_path / "a.gif", save_all=True, append_images=frames[1:], duration=[20, 480, 100, 100])
    video = Video(tmp_path / "a.gif", 15)  # A GIF is the one film with uneven stamps that Pillow writes.
    assert [(round(time, 2), frame[0, 0, 0]) for time, frame in video.timed_frames()] == [
        (0, 0),
        (0.5, 100),
        (0.6, 200),
    ]


def test_a_text_is_no_video(tmp_path):
    (tmp_path / "notes.txt").write_text("Some words.\n" * 500)
    with pytest.raises(UsageError, match="neither"):
        open_camera(str(tmp_path / "notes.txt"))
