"""Explains a changed picture by a board that has slid on the table, or by a camera that has moved.

Gauss and Newton's method is written out here, because SciPy would double the time that vision takes to start.
"""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_geometry.camera import Array, Camera
from c4_geometry.shapes import transform
from c4_vision.knocks.landmarks import FEWEST, Landmarks
from c4_vision.knocks.scene import Scene

NOISE = 0.2  # of a corner or a landmark, in pixels of the small picture
DEPTH_DOUBT = 0.2  # of a landmark's distance, which is not known
BASE_RADIUS, BASE_HEIGHT, BASE_DOUBT = 0.08, 0.08, 0.03  # m, roughly, for any small arm
USUAL_KNOCK = np.array([0.03] * 3 + [0.015] * 3)  # rad and m
TOLERANCES = (30, 10, 5, 3, 2, 2, 2, 2)  # of a landmark's error, in each round: strays lose their say bit by bit


def fit_board(camera: Camera, corners: Array, pixels: Array) -> Array:
    """The corners, slid and turned on the table until the camera would see them at these pixels."""
    middle = corners.mean(axis=0)

    def moved(by: Array) -> Array:
        slid: Array = (corners - middle) @ transform((0, 0, 0), (0, 0, by[2]))[:3, :3].T + middle + (*by[:2], 0)
        return slid

    by: Array = np.zeros(3)
    for _ in range(6):
        by = _step(lambda by: (camera.project(moved(by)) - pixels).ravel(), by)
    return moved(by)


def fit_camera(scene: Scene, table: float, marks: Landmarks, pixels: Array | None) -> tuple[Camera, int]:
    """The camera that sees the landmarks where they now are, and the unmoved board at `pixels`, if it is in view.

    Also gives how many landmarks agree. Each is taken to be on the arm's base, on the table, or near the board.
    """
    old, noise = scene.camera, NOISE * marks.pixel
    lens, rays = old.pose[:3, 3], old.rays(marks.before)
    board = (scene.corners.mean(axis=0) - lens) @ old.pose[:3, 2]
    depths = np.minimum((lens[2] - table) / np.maximum(-rays[:, 2:], 1e-6), 1.2 * board)
    base, to_base = _on_base(lens, rays, table)
    depths, doubts = np.where(base, to_base, depths), np.where(base, BASE_DOUBT / to_base, DEPTH_DOUBT)
    points, nearer = lens + rays * depths, lens + rays * depths * (1 - doubts)

    def moved(by: Array) -> Camera:
        step = np.eye(4)
        step[:3, :3], step[:3, 3] = cv2.Rodrigues(by[:3])[0], by[3:]
        return replace(old, pose=old.pose @ step)

    def errors(by: Array) -> Array:
        camera = moved(by)
        astray = ((camera.project(points) - marks.after) @ (1, 1j)) / way
        corners = () if pixels is None else 2 * (camera.project(scene.corners) - pixels).ravel() / noise
        return np.concatenate([say * astray.real / slack, say * astray.imag / noise, corners, by / USUAL_KNOCK])

    by: Array = np.zeros(6)
    for tolerance in (np.inf, *TOLERANCES):
        # A wrong distance shifts a landmark along one line only, so it is trusted less that way.
        seen = moved(by).project(points)
        parallax = (moved(by).project(nearer) - seen) @ (1, 1j) + 1e-9
        way, slack = parallax / abs(parallax), np.hypot(noise, abs(parallax))
        astray = (seen - marks.after) @ (1, 1j) / way
        off = np.hypot(astray.real / slack, astray.imag / noise)
        say = 1 / (1 + (off / tolerance) ** 2) if tolerance < np.inf else np.full(len(off), 0.02)
        by = _step(errors, by)
    agree, known = off < 3, base[:, 0]
    return moved(by), int(agree.sum()) if known.sum() < FEWEST or agree[known].mean() >= 0.5 else 0


def _on_base(lens: Array, rays: Array, table: float) -> tuple[NDArray[np.bool_], Array]:
    """Which rays meet the arm's base or its stand, and how far along. Only these landmarks have a known distance."""
    axis = np.linspace((0, 0, table), (0, 0, BASE_HEIGHT), 20) - lens
    along = rays @ axis.T / (rays**2).sum(axis=1, keepdims=True)
    misses = np.linalg.norm(rays[:, None] * along[..., None] - axis, axis=2)
    depths = np.take_along_axis(along, misses.argmin(axis=1)[:, None], axis=1) - BASE_RADIUS / 2
    level = np.abs(rays[:, 2:]) < np.hypot(rays[:, :1], rays[:, 1:2])  # from above, the arm hides its base
    return level & (misses.min(axis=1, keepdims=True) < BASE_RADIUS) & (depths > BASE_RADIUS), depths


def _step(errors: Callable[[Array], Array], at: Array) -> Array:
    now = errors(at)
    slopes = np.transpose([(errors(at + nudge) - now) / 1e-6 for nudge in 1e-6 * np.eye(len(at))])
    better: Array = at - np.linalg.lstsq(slopes, now, rcond=None)[0]
    return better
