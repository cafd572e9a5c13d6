"""Reads the YAML file that ROS's camera_calibration writes."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from sensor_msgs.msg import CameraInfo

from c4_geometry.camera import Camera
from c4_graph.errors import UsageError

LARGEST_FILE = 100_000  # bytes; a real one has under a thousand


def read_calibration(path: str) -> CameraInfo:
    """A CameraInfo without its header, or a UsageError that says what is wrong with the file."""
    try:
        with Path(path).expanduser().open("rb") as file:
            text = file.read(LARGEST_FILE + 1)
        fields = yaml.safe_load(text) if len(text) <= LARGEST_FILE else None
        if not isinstance(fields, dict):
            raise ValueError("it is not a file from camera_calibration")
        return CameraInfo(
            width=_pixels(fields, "image_width"),
            height=_pixels(fields, "image_height"),
            distortion_model=str(fields.get("distortion_model", "plumb_bob")),  # older files do not say
            d=_matrix(fields, "distortion_coefficients"),
            k=_matrix(fields, "camera_matrix", 9),
            r=_matrix(fields, "rectification_matrix", 9),
            p=_matrix(fields, "projection_matrix", 12),
        )
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise UsageError(f"cannot use the calibration {path}: {' '.join(str(error).split())}") from None


def read_lens(path: str) -> Camera:
    """For set-up, which then solves only for the camera's pose."""
    info = read_calibration(path)
    matrix, distortion = np.reshape(info.k, (3, 3)), np.array([*info.d, *[0.0] * 5])
    if info.distortion_model not in ("plumb_bob", "rational_polynomial") or distortion[5:].any():
        raise UsageError(f"cannot use the calibration {path}: set-up takes only the distortion model plumb_bob")
    if matrix.diagonal()[:2].min() < 10:
        raise UsageError(f"cannot use the calibration {path}: its camera_matrix has no focal length")
    return Camera((info.width, info.height), matrix, distortion[:5], np.eye(4))


def resized(info: CameraInfo, width: int, height: int) -> CameraInfo:
    """The same camera's calibration for its pictures once they are shrunk."""
    across, down = width / info.width, height / info.height
    # Pixels' centres are at whole numbers, so the corner that stays in place is at -0.5.
    scaling = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
    k, p = ((scaling @ np.reshape(matrix, (3, -1))).ravel().tolist() for matrix in (info.k, info.p))
    return CameraInfo(width=width, height=height, distortion_model=info.distortion_model, d=info.d, k=k, r=info.r, p=p)


def _pixels(fields: dict[str, Any], name: str) -> int:
    value = fields.get(name)
    if not isinstance(value, int) or not 0 < value < 2**32:
        raise ValueError(f"{name} must be a number of pixels")
    return value


def _matrix(fields: dict[str, Any], name: str, size: int | None = None) -> list[float]:
    wrong = ValueError(f"{name} must have `data`, a list of {size or 'its'} numbers")
    try:
        numbers = [float(each) for each in fields[name]["data"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        raise wrong from None
    if size not in (None, len(numbers)) or not all(map(math.isfinite, numbers)):
        raise wrong
    return numbers
