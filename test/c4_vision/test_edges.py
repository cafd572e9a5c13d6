"""Real messages through cv_bridge, and the camera's CameraInfo."""

from types import SimpleNamespace
from unittest.mock import patch

import cv2
import numpy as np
import pytest
import yaml
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from c4_graph.encodings import ENCODINGS, to_bgr
from c4_graph.errors import UsageError
from c4_graph.qos import NEWEST
from c4_vision.camera.calibration import read_calibration, resized
from c4_vision.camera.frames import BRIDGE, BRIDGED, to_picture
from c4_vision.ros.messages import image_message, jpeg_message

CALIBRATION = {
    "image_width": 64,
    "image_height": 48,
    "camera_matrix": {"rows": 3, "cols": 3, "data": [50, 0, 32, 0, 51, 24, 0, 0, 1]},
    "distortion_model": "plumb_bob",
    "distortion_coefficients": {"rows": 1, "cols": 5, "data": [0.1, 0, 0, 0, 0]},
    "rectification_matrix": {"rows": 3, "cols": 3, "data": [1, 0, 0, 0, 1, 0, 0, 0, 1]},
    "projection_matrix": {"rows": 3, "cols": 4, "data": [52, 0, 32, 0, 0, 53, 24, 0, 0, 0, 1, 0]},
}


def watched(method):
    return patch.object(BRIDGE, method, wraps=getattr(BRIDGE, method))


@pytest.mark.parametrize(("padding", "big"), [(0, 0), (5, 0), (0, 1)])
def test_a_real_message_gives_the_same_pixels_as_a_bags(padding, big):
    for encoding, (depth, _) in ENCODINGS.items():
        step = 8 * depth + padding
        data = np.random.default_rng(1).bytes(6 * step)
        message = Image(encoding=encoding, height=6, width=8, step=step, is_bigendian=big, data=data)
        with watched("imgmsg_to_cv2") as bridge:
            assert np.array_equal(to_picture(message), to_bgr(message)), encoding
        assert bridge.called == (encoding in BRIDGED and not padding and not big)


def test_pictures_go_out_and_come_back():
    picture = np.random.default_rng(1).integers(0, 256, (6, 8, 3), np.uint8)[:, ::-1]
    raw, small = image_message(picture, Header(frame_id="eye")), jpeg_message(picture, Header())
    assert (raw.header.frame_id, raw.encoding, raw.step) == ("eye", "bgr8", 24)
    assert np.array_equal(to_picture(raw), picture)
    with watched("compressed_imgmsg_to_cv2") as bridge:
        assert np.array_equal(to_picture(small), to_picture(SimpleNamespace(format="jpeg", data=small.data)))
    assert bridge.call_count == 1


def test_camera_info_is_calibrated_only_for_pictures_of_the_calibrations_size(probe, tmp_path):
    picture, file = tmp_path / "a.png", tmp_path / "ost.yaml"
    file.write_text(yaml.safe_dump(CALIBRATION))
    cv2.imwrite(str(picture), np.zeros((48, 64, 3), np.uint8))
    infos, images = probe.listen(CameraInfo, "camera/camera_info", NEWEST), probe.listen(Image, "camera/image_raw")
    probe.start("c4_vision.camera_node", {"source": str(picture), "calibration": str(file)})
    probe.until(lambda: images and infos and infos[-1].header in [each.header for each in images], "a pair")
    assert (infos[-1].width, infos[-1].k[4], infos[-1].p[5], infos[-1].d[0]) == (64, 51, 53, 0.1)
    cv2.imwrite(str(picture), np.zeros((24, 32, 3), np.uint8))
    probe.until(lambda: (infos[-1].width, infos[-1].height) == (32, 24), "the smaller picture")
    assert not any([*infos[-1].k, *infos[-1].r, *infos[-1].p, *infos[-1].d])


def test_a_calibration_is_shrunk_with_its_pictures(tmp_path):
    (tmp_path / "ost.yaml").write_text(yaml.safe_dump(CALIBRATION))
    half = resized(read_calibration(str(tmp_path / "ost.yaml")), 32, 24)
    assert list(half.k) == [25, 0, 15.75, 0, 25.5, 11.75, 0, 0, 1] and (half.p[5], half.d[0]) == (26.5, 0.1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "No such file"),
        ("{", "while parsing"),
        ("hello", "not a file from"),
        (yaml.safe_dump({**CALIBRATION, "image_width": -1}), "image_width"),
        (yaml.safe_dump({**CALIBRATION, "camera_matrix": {"data": [1]}}), "camera_matrix .* 9 numbers"),
    ],
)
def test_a_bad_calibration_is_explained(tmp_path, text, cause):
    if text:
        (tmp_path / "ost.yaml").write_text(text)
    with pytest.raises(UsageError, match=cause):
        read_calibration(str(tmp_path / "ost.yaml"))
