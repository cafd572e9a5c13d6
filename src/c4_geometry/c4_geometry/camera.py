"""A calibrated camera: where a point of the arm's frame appears in the picture, and the other way round."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Camera:
    """Its own frame is ROS's optical one: X to the right of the picture, Y down it, and Z ahead."""

    size: tuple[int, int]  # width and height, in pixels
    matrix: Array  # 3x3; whole numbers are the centres of pixels
    distortion: Array  # OpenCV's k1, k2, p1, p2 and k3, which ROS calls plumb_bob
    pose: Array  # 4x4, from its own frame to that of the arm's base link

    def project(self, points: ArrayLike) -> Array:
        """A pixel for each row of x, y and z. The points must be in front of the lens."""
        own = (np.asarray(points, float).reshape(-1, 3) - self.pose[:3, 3]) @ self.pose[:3, :3]
        pixels = cv2.projectPoints(own, np.zeros(3), np.zeros(3), self.matrix, self.distortion)[0]
        return np.asarray(pixels, float).reshape(-1, 2)

    def rays(self, pixels: ArrayLike) -> Array:
        """The direction in which each pixel looks, in the arm's frame."""
        flat = cv2.undistortPoints(np.asarray(pixels, float).reshape(-1, 1, 2), self.matrix, self.distortion)
        return np.asarray(np.c_[flat.reshape(-1, 2), np.ones(len(flat))] @ self.pose[:3, :3].T, float)

    def at_height(self, pixels: ArrayLike, height: float) -> Array:
        """The point that each pixel shows, on the level plane with this z."""
        rays, lens = self.rays(pixels), self.pose[:3, 3]
        return np.asarray(lens + rays * (height - lens[2]) / rays[:, 2:], float)

    def resized(self, size: tuple[int, int]) -> "Camera":
        """For the same picture, scaled to another size."""
        x, y = np.divide(size, self.size)
        scale = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        return replace(self, size=size, matrix=scale @ self.matrix)
