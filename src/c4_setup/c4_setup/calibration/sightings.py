"""What a camera saw of the sheet, and a first guess from that at where the camera is."""

import math
from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from c4_geometry.camera import Array, Camera
from c4_geometry.kinematics import Model
from c4_geometry.shapes import transform
from c4_geometry.sheet import BACK, FACE, FRONT, GRIPPED, RAISED
from c4_setup.errors import NotDone

NO_FIT = "What the camera saw does not fit this arm. See that the card cannot slip, and the picture is not mirrored."
FACES = (FRONT, BACK)
FOCALS = (0.45, 0.6, 0.8, 1.05, 1.4, 1.9, 2.6)  # in widths of the picture: from a fisheye to a zoom
FLIP = transform((0, 0, 0), (0, math.pi, 0))  # from the card's front to its back


@dataclass(frozen=True)
class Sighting:
    pose: Array  # as the joints read it, with the zeros that were known
    came: Array  # each joint's last motion
    face: int
    pixels: Array


@dataclass
class Seen:
    """By one camera."""

    size: tuple[int, int] = (0, 0)
    card: list[Sighting] = field(default_factory=list)
    table: list[Array] = field(default_factory=list)  # its dots, each time that it was seen; NaN if hidden
    lens: Camera | None = None  # if a file gives it


def holds(model: Model) -> list[Array]:
    """The card's front in the tool's frame, for each quarter turn about the fingers, since a URDF need not say."""
    pose = model.ranges.mean(axis=0)
    tip = model.body.tip(pose)
    outwards = (tip[:3, 3] - model.body.frames(pose)[0, len(pose), :3, 3]) @ tip[:3, :3]
    axis = int(np.abs(outwards).argmax())
    up, out = np.eye(3)[axis] * math.copysign(1, outwards[axis]), np.eye(3)[(axis + 1) % 3]
    found = []
    for facing in (out, -out, np.cross(up, out), np.cross(out, up)):
        found.append(held := transform(up * (FACE[1] / 2 - GRIPPED + RAISED)))
        held[:3, :3] = np.column_stack([np.cross(up, facing), up, facing])
    return found


def dots(tips: Array, faces: Array, sightings: list[Sighting], scale: float = 1.0) -> Array:
    """For each sighting, its dots in the arm's frame. `faces` has the front and the back in the tool's."""
    shown = [one.face for one in sightings]
    placed, points = tips @ faces[shown], np.array([face.points for face in FACES])[shown] * scale
    return np.asarray(points @ placed[:, :3, :3].transpose(0, 2, 1) + placed[:, None, :3, 3], float)


def guess(model: Model, seen: Seen, ways: list[Array]) -> tuple[Camera, Array]:
    """The camera, and the one of these ways to hold the card, that best fit what was seen."""
    tips = model.body.tip(np.array([one.pose for one in seen.card]))
    pixels, (width, height) = np.concatenate([one.pixels for one in seen.card]), seen.size
    matrices = [np.array([[f * width, 0, width / 2], [0, f * width, height / 2], [0, 0, 1]]) for f in FOCALS]
    lenses = [(seen.lens.matrix, seen.lens.distortion)] if seen.lens else [(one, np.zeros(5)) for one in matrices]
    tried = []
    for held, (matrix, distortion) in product(ways, lenses):
        points = dots(tips, np.array([held, held @ FLIP]), seen.card).reshape(-1, 3)
        solved, turn, shift = cv2.solvePnP(points, pixels, matrix, distortion, flags=cv2.SOLVEPNP_SQPNP)
        if not solved:  # as it may be with a wrong lens, or a wrong way to hold the card
            continue
        camera = Camera(seen.size, matrix, distortion, np.linalg.inv(rigid(np.ravel([turn, shift]))).astype(float))
        tried.append((float(np.abs(camera.project(points) - pixels).mean()), camera, held))
    if not tried:
        raise NotDone(NO_FIT)
    return min(tried, key=lambda one: one[0])[1:]


def rigid(values: Array) -> Array:
    """4x4, from a turn as an axis times an angle, and then a shift."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = cv2.Rodrigues(values[:3])[0], values[3:]
    return matrix
