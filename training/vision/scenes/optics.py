"""What light and a camera do to a scene: shadows, glare, colour casts, blur, noise, JPEG."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.pixels import Floats, Picture, as_bytes, as_floats
from training.vision.scenes.paint import blur, clouds, shade, step

DEEPEST = 0.28
"""The share of the level that is left in the deepest shadow."""


def light(rng: Generator, canvas: Floats, harshness: float = 1.0) -> Floats:
    """Uneven light, with maybe a shadow's edge and a lamp's reflection."""
    height, width = canvas.shape[:2]
    y, x = (np.linspace(-1, 1, size, dtype=np.float32) for size in (height, width))
    gain = np.exp(harshness * rng.uniform(0, 0.3) * clouds(rng, canvas.shape, 3, 3))
    if rng.random() < 0.3 * harshness:
        across, down, at = as_floats(rng.normal(0, (1, 1, 0.4)))
        edge = step(across * x[None] + down * y[:, None] + at, rng.uniform(0.02, 0.5))
        gain *= 1 - rng.uniform(0.15, 0.55) * edge
    canvas = shade(canvas, gain)
    if rng.random() < 0.15 * harshness:  # A lamp on one side and daylight on the other.
        canvas = canvas * np.exp(np.outer(x, as_floats(rng.normal(0, 0.2, 3))))
    if rng.random() < 0.3 * harshness:
        spot, spread = rng.uniform(-0.7, 0.7, 2), rng.uniform(0.06, 0.5, 2)
        glare = np.outer(*(np.exp(-(((t - spot[i]) / spread[i]) ** 2)) for i, t in enumerate((y, x))))
        colour = as_floats(rng.uniform(0.1, 0.55) * np.sort(rng.uniform(0.5, 1, 3)))
        canvas = canvas + as_floats(glare)[..., None] * (colour if rng.random() < 0.5 else colour[2])
    return canvas


def expose(rng: Generator, canvas: Floats, harshness: float = 1.0) -> Picture:
    """Exposure, white balance, saturation and flare, as a camera's electronics apply them."""
    warmth, tint = harshness * rng.normal(0, (0.1, 0.05)) * rng.choice([0.5, 0.5, 1.0, 1.0, 2.2])
    exposure = np.exp(harshness * (rng.normal(-0.08, 0.2) - (rng.random() < 0.2) * rng.random() * 1.4))
    balance = np.diag(np.exp([-warmth, tint, warmth]) * exposure)
    vivid = 1 + harshness * rng.uniform(-0.3, 0.25)
    mix = vivid * np.eye(3) + (1 - vivid) * np.array([[0.2, 0.5, 0.3]] * 3)
    flare = exposure * harshness * (rng.random() ** 3 * 0.2 - 0.04 * rng.random())
    matrix = 255 * np.column_stack([mix @ balance, np.full(3, flare)])
    return to_bytes(as_floats(cv2.transform(canvas, matrix)))


def to_bytes(levels: Floats) -> Picture:
    """Levels from 0 to 255, clipped and rounded."""
    return as_bytes(cv2.convertScaleAbs(np.maximum(levels, 0)))


def jpeg(picture: Picture, quality: int) -> Picture:
    """The picture after saving and loading."""
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return as_bytes(cv2.imdecode(data, cv2.IMREAD_COLOR))


def degrade(rng: Generator, picture: Picture, harshness: float = 1.0) -> Picture:
    """Blur or sharpening, sensor noise and compression."""
    levels = as_floats(picture)
    kind = rng.random()
    if kind < 0.3:
        levels = blur(levels, 0.3 + harshness * rng.uniform(0, 0.9))
    elif kind < 0.6:
        levels += np.float32(rng.uniform(0.3, 1.2)) * (levels - blur(levels, 1.2))
    noise = rng.integers(-128, 128, levels.shape, np.int8)
    levels += noise * np.float32((0.7 + 6 * harshness * rng.random() ** 3) / 74)
    picture = to_bytes(levels)
    return jpeg(picture, int(95 - harshness * rng.uniform(0, 65))) if rng.random() < 0.55 else picture


class Shadow:
    """A straight band of shade, from a finger's width to a body's, with hard or soft edges."""

    def __init__(self, rng: Generator) -> None:
        self._angle, self._width = rng.uniform(0, 2 * np.pi), rng.choice([0.08, 0.25, 0.5, 1.0])
        self._softness = rng.choice([0.004, 0.004, 0.05, 0.3])
        depth = np.log(rng.uniform(DEEPEST, 0.6))
        # What still lights a shadow may be bluer or warmer than the lamp.
        self._gain = np.exp(depth * (1 + rng.choice([0, 0.2]) * rng.uniform(-1, 1) * np.array([-1, 0, 1])))

    def cast(self, picture: Picture, at: float) -> Picture:
        """The picture with the band's middle `at` a place from -1 to 1 across it."""
        y, x = (np.linspace(-1, 1, size, dtype=np.float32) for size in picture.shape[:2])
        across, down, middle, half = as_floats([np.cos(self._angle), np.sin(self._angle), at, self._width / 2])
        inside = step(np.abs(across * x[None] + down * y[:, None] - middle) - half, self._softness)
        return as_bytes(cv2.blendLinear(with_gains(picture, self._gain), picture, inside, 1 - inside))


def with_gains(picture: Picture, gains: Floats) -> Picture:
    """With blue, green and red multiplied, and clipped at white."""
    return as_bytes(cv2.transform(picture, np.diag(gains)))


def changing_light(picture: Picture, seed: int, frames: int = 16) -> Iterator[Picture]:
    """A compressed film of a still picture. A shadow passes, and then the exposure and white balance swing."""
    rng = np.random.default_rng([5, seed])
    shadow, warmth = Shadow(rng), rng.uniform(-0.25, 0.25) * np.array([-1, 0, 1])
    quality = int(rng.integers(50, 90))
    for at in np.linspace(-0.9, 0.9, frames):
        yield jpeg(shadow.cast(picture, at), quality)
    for stops in (0.4, 0.8, -0.7, -1.5):
        lit = with_gains(picture, 2**stops * np.exp(warmth * np.sign(stops)))
        yield jpeg(shadow.cast(lit, 0) if rng.random() < 0.5 else lit, quality)
