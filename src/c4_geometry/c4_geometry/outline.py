"""The part of a camera's picture that the arm covers."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from c4_geometry.body import Body
from c4_geometry.camera import Camera
from c4_geometry.shapes import Shape

NEAREST = 0.01  # m in front of the lens
OCTAGON = np.exp(1j * math.tau * np.arange(8) / 8) / math.cos(math.tau / 16)  # around a circle of radius 1
BITS = 4  # of a pixel's fraction


def polygons(
    body: Body, camera: Camera, pose: ArrayLike, jaw: float = 0.0, margin: float = 0.0, held: Shape | None = None
) -> list[NDArray[np.float32]]:
    """A convex polygon of pixels for each of the arm's shapes, grown by `margin` metres, and one for a held piece."""
    (points,), radii = body.corners(pose, jaw)
    counts = [len(shape.points) for shape in body.shapes]
    if held:
        counts.append(len(held.points))
        points, radii = np.r_[points, held.moved(body.tip(pose)).corners], np.r_[radii, [held.rounding] * counts[-1]]
    own = (points - camera.pose[:3, 3]) @ camera.pose[:3, :3]
    depth, focal, middle = np.maximum(own[:, 2], NEAREST), camera.matrix[0, 0], camera.matrix[:2, 2]
    # A lens's polynomial folds back outside the picture, so it is followed to the corners, and continued straight.
    aside = np.hypot(own[:, 0], own[:, 1]) / depth
    beyond = np.maximum(aside * focal / math.hypot(*camera.size) * 2, 1)[:, None]
    inside = np.column_stack([own[:, :2] / beyond, depth]) @ camera.pose[:3, :3].T + camera.pose[:3, 3]
    pixels = (middle + (camera.project(inside) - middle) * beyond) @ (1, 1j)
    grown = pixels[:, None] + ((radii + margin) * focal / depth * np.hypot(1, aside / beyond[:, 0]))[:, None] * OCTAGON
    rings, ahead = grown.astype(np.complex64).view(np.float32), (own[:, 2] > 0).tolist()
    spans = pairwise(accumulate(counts, initial=0))
    return [np.asarray(cv2.convexHull(rings[a:b].reshape(-1, 2)))[:, 0] for a, b in spans if any(ahead[a:b])]


def mask(outline: Sequence[NDArray[np.float32]], size: tuple[int, int]) -> NDArray[np.uint8]:
    """255 inside the polygons, and 0 elsewhere."""
    picture = np.zeros(size[::-1], np.uint8)
    for polygon in outline:
        cv2.fillConvexPoly(picture, (polygon * 2**BITS).astype(np.int32), (255,), cv2.LINE_8, BITS)
    return picture
