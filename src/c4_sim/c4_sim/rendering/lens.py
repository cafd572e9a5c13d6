"""OpenGL draws through a pinhole. One remap then bends its picture as a real lens would."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_description.table import Camera
from c4_sim.scene import HEIGHT, WIDTH, Picture, Point


@dataclass(frozen=True)
class Pinhole:
    position: Point
    axes: tuple[Point, ...]  # right, down and ahead
    focal: float
    centre: Point
    size: tuple[int, int] = (WIDTH, HEIGHT)
    near: float = 0.02
    far: float = 8.0

    @cached_property
    def projection(self) -> NDArray[np.float64]:
        """4x4, from a point to its column, its row, and the depth that OpenGL gives it: 0 is near and 1 is far."""
        (x, y), span = self.centre, self.far / (self.far - self.near)
        inner = [[self.focal, 0, x, 0], [0, self.focal, y, 0], [0, 0, span, -span * self.near], [0, 0, 1, 0]]
        outer = np.eye(4)
        outer[:3, :3], outer[:3, 3] = self.axes, -np.dot(self.axes, self.position)
        return np.asarray(np.array(inner, float) @ outer, float)

    def depth_of(self, length: float, distance: float) -> float:
        """By how much OpenGL's depth changes over a short length, this far ahead."""
        return length / distance**2 / (1 / self.near - 1 / self.far)

    def aim(self, scene: Any) -> None:
        """Makes MuJoCo's scene look through it."""
        (width, height), (x, y), pixel = self.size, self.centre, self.near / self.focal
        for eye in scene.camera:
            eye.pos, eye.forward, eye.up = self.position, self.axes[2], np.negative(self.axes[1])
            eye.frustum_near, eye.frustum_far = self.near, self.far
            eye.frustum_top, eye.frustum_bottom = (y + 0.5) * pixel, (y + 0.5 - height) * pixel
            eye.frustum_center, eye.frustum_width = ((width - 1) / 2 - x) * pixel, width / 2 * pixel


def intrinsics(camera: Camera) -> NDArray[np.float64]:
    """The camera matrix. As in OpenCV, whole numbers are the centres of pixels."""
    focal, (x, y) = HEIGHT / 2 / math.tan(math.radians(camera.fovy) / 2), camera.centre
    return np.array([[focal, 0.0, (WIDTH - 1) / 2 + x], [0.0, focal, (HEIGHT - 1) / 2 + y], [0.0, 0.0, 1.0]])


class Lens:
    """`focal` and `centre` are those of a pinhole that sees all that the lens does."""

    def __init__(self, camera: Camera) -> None:
        matrix = intrinsics(camera)
        self.focal, self.centre = float(matrix[0, 0]), tuple(matrix[:2, 2].tolist())
        self._maps: Any = None
        if not any(camera.distortion):
            return
        pixels = np.mgrid[:HEIGHT, :WIDTH][::-1].reshape(2, -1).T.astype(float)
        rays = cv2.undistortPoints(pixels[:, None], matrix, np.array(camera.distortion)).reshape(HEIGHT, WIDTH, 2)
        low, high = (np.array([end(rays[..., axis]) for axis in range(2)]) for end in (np.min, np.max))
        self.focal = float(min((WIDTH - 1, HEIGHT - 1) / (high - low)))
        self.centre = tuple((-low * self.focal).tolist())
        self._maps = cv2.convertMaps(((rays - low) * self.focal).astype(np.float32), np.empty(0), cv2.CV_16SC2)

    def bend(self, picture: Picture) -> Picture:
        if self._maps is None:
            return picture
        return np.asarray(
            cv2.remap(picture, self._maps[0], self._maps[1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        )


def lens_of(camera: Camera) -> Lens:
    return _lens(camera.fovy, camera.centre, camera.distortion)


@lru_cache(maxsize=8)
def _lens(fovy: float, centre: Point, distortion: Point) -> Lens:
    """A camera that has been knocked keeps its lens."""
    return Lens(Camera((), (), fovy, centre=centre, distortion=distortion))
