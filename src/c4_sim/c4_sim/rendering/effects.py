"""Shadows, ink and blur, added to OpenGL's picture by its depths. A software OpenGL takes far longer over them."""

import math
from functools import lru_cache
from typing import Any

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_description.table import Camera
from c4_sim.rendering.lens import Pinhole
from c4_sim.scene import HEIGHT, WIDTH, Paper, Picture, Point, Pose

Depths = NDArray[np.float32]

LAMP_DISTANCE = 2.5  # m
LAMP_PIXELS = 400  # across what the lamp sees
LAMP_FIELD = 1.4  # m
SHADOW_BIAS = 0.004  # m; anything nearer than this to a surface casts no shadow on it
COARSE = 2  # pixels to each sample of shadow
BLACK = 0.1  # of the light comes back from toner
FINE = 3  # samples of ink across each pixel
MOST_SMEAR = 31  # pixels
_GRID = np.dstack([*np.meshgrid(range(0, WIDTH, COARSE), range(0, HEIGHT, COARSE))]).astype(np.float32)


def lamp_over(middle: Point, direction: Point) -> Pinhole:
    position = tuple(np.subtract(middle, np.multiply(direction, LAMP_DISTANCE)).tolist())
    axes, focal = Camera(position, middle, 0, up=(0.0, 1.0, 0.0)).axes, LAMP_PIXELS * LAMP_DISTANCE / LAMP_FIELD
    return Pinhole(position, axes, focal, (LAMP_PIXELS / 2,) * 2, (LAMP_PIXELS,) * 2, LAMP_DISTANCE - 1.2)


def shade(picture: Picture, depths: Depths, eye: Pinhole, lit: Depths, lamp: Pinhole, left: float) -> None:
    """Leaves only a share of the light wherever the lamp, whose own depths are `lit`, sees something nearer."""
    seen = cv2.merge([_GRID, np.ascontiguousarray(depths[::COARSE, ::COARSE])])
    x, y, depth = cv2.split(cv2.perspectiveTransform(seen, lamp.projection @ np.linalg.inv(eye.projection)))
    # The farthest of the four samples around, or a surface that the light only grazes would shade itself.
    farthest = cv2.dilate(np.ascontiguousarray(lit), np.ones((2, 2), np.uint8), anchor=(0, 0))
    nearest = cv2.remap(farthest, x - 0.5, y - 0.5, cv2.INTER_NEAREST, None, cv2.BORDER_CONSTANT, (1.0,))
    dark = (nearest < depth - lamp.depth_of(SHADOW_BIAS, LAMP_DISTANCE)) & (nearest < 1)
    light = cv2.blur(255 - dark.view(np.uint8) * np.uint8(255 * (1 - left)), (4, 4))
    cv2.multiply(picture, cv2.cvtColor(cv2.resize(light, eye.size), cv2.COLOR_GRAY2BGR), picture, 1 / 255)


def print_on(picture: Picture, depths: Depths, eye: Pinhole, paper: Paper, pose: Pose) -> None:
    """OpenGL has drawn the paper blank. Its ink goes wherever nothing is in front."""
    if found := _ink(paper, pose, eye):
        part, ink, surface = found
        inked = cv2.multiply(picture[part], ink, scale=1 / 255)
        cv2.copyTo(inked, (depths[part] >= surface).view(np.uint8), picture[part])


def smear(first: Picture, last: Picture, pixels: float) -> Picture:
    """From two moments of one exposure, between which things moved by this much."""
    mean = np.asarray(cv2.addWeighted(first, 0.5, last, 0.5, 0), np.uint8)
    moved = (cv2.cvtColor(cv2.absdiff(first, last), cv2.COLOR_BGR2GRAY) > 2).view(np.uint8)
    x, y, width, height = cv2.boundingRect(moved)
    if width and pixels > 3:
        part, size = np.s_[y : y + height, x : x + width], min(int(pixels) | 1, MOST_SMEAR)
        cv2.copyTo(cv2.blur(mean[part], (size, size)), moved[part], mean[part])
    return mean


@lru_cache(maxsize=6)  # a sheet lies still
def _ink(paper: Paper, pose: Pose, eye: Pinhole) -> tuple[Any, Picture, Depths] | None:
    """The part of the picture that the paper is in, the ink there, and the least depth that is still the paper's."""
    axes = np.empty(9)
    mujoco.mju_quat2Mat(axes, np.array(pose.rotation))
    right, up, out = axes.reshape(3, 3).T
    to_eye = np.subtract(eye.position, pose.position)
    side = 1 if to_eye @ out > 0 else -1
    across, down = side * right * paper.size[0], -up * paper.size[1]
    origin = pose.position + side * out * paper.thickness / 2 - (across + down) / 2
    # From shares of the paper's width and height, to pixels and depth.
    mapping = eye.projection @ np.array([[*across, 0], [*down, 0], [*origin, 1]]).T
    corners = mapping @ np.array([[0, 1, 1, 0], [0, 0, 1, 1], [1, 1, 1, 1]])
    if corners[3].max() < eye.near or abs(to_eye @ out) < 2 * paper.thickness:
        return None
    outline = (corners[:2] / np.maximum(corners[3], 1e-4)).T
    whole = corners[3].min() < eye.near
    left, top = np.clip(0 if whole else np.floor(outline.min(axis=0)), (0, 0), eye.size).astype(int).tolist()
    end, bottom = np.clip(eye.size if whole else outline.max(axis=0) + 2, (0, 0), eye.size).astype(int).tolist()
    if left >= end or top >= bottom:
        return None
    edges = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
    image = _shrunk(paper, side, *(2 ** math.ceil(math.log2(2 * max(*edges[n::2], 2))) for n in range(2)))
    back = np.linalg.inv(mapping[[0, 1, 3]])
    to_image = np.array([[image.shape[1], 0, -0.5], [0, image.shape[0], -0.5], [0, 0, 1]]) @ back
    offset = (1 / FINE - 1) / 2
    from_fine = np.array([[1 / FINE, 0, left + offset], [0, 1 / FINE, top + offset], [0, 0, 1]])
    size, flags = (end - left, bottom - top), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpPerspective(
        image, to_image @ from_fine, (FINE * size[0], FINE * size[1]), flags=flags, borderValue=(255,) * 3
    )
    # The mean of each pixel's samples.
    ink = np.ascontiguousarray(cv2.blur(fine, (FINE, FINE))[FINE // 2 :: FINE, FINE // 2 :: FINE])
    by_x, by_y, level = (mapping[2] @ back).tolist()
    level -= eye.depth_of(0.0005, float(np.linalg.norm(to_eye))) + (abs(by_x) + abs(by_y)) / 2
    surface = (by_x * np.arange(left, end) + level + by_y * np.arange(top, bottom)[:, None]).astype(np.float32)
    colours = np.asarray(ink if ink.ndim == 3 else cv2.cvtColor(ink, cv2.COLOR_GRAY2BGR), np.uint8)
    return np.s_[top:bottom, left:end], colours, surface


@lru_cache(maxsize=32)
def _shrunk(paper: Paper, side: int, width: int, height: int) -> Picture:
    """No finer than that, since samples of a much finer image would miss its thin lines."""
    image = paper.front if side > 0 else paper.back
    size = min(width, image.shape[1]), min(height, image.shape[0])
    shrunk = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.convertScaleAbs(shrunk, alpha=1 - BLACK, beta=255 * BLACK))
