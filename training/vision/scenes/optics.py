"""What light and a camera do to a scene: shadows, glare, colour casts, blur, noise, JPEG."""

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.arrays import as_floats
from c4_vision.reading import Floats, Picture
from training.vision.scenes.paint import blur, clouds, shade, step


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
    return np.asarray(cv2.convertScaleAbs(np.maximum(levels, 0)), np.uint8)


def jpeg(picture: Picture, quality: int) -> Picture:
    """The picture after saving and loading."""
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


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
