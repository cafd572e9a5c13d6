"""Light that changes while a camera runs: shadows that pass or stay, exposure and white balance."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.arrays import as_floats
from c4_vision.reading import Floats, Picture
from training.vision.scenes.optics import jpeg
from training.vision.scenes.paint import step

DEEPEST = 0.28
"""The share of the level that is left in the deepest shadow."""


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
        return np.asarray(cv2.blendLinear(exposed(picture, self._gain), picture, inside, 1 - inside), np.uint8)


def exposed(picture: Picture, gains: Floats) -> Picture:
    """With blue, green and red multiplied, and clipped at white."""
    return np.asarray(cv2.transform(picture, np.diag(gains)), np.uint8)


def changing_light(picture: Picture, seed: int, frames: int = 16) -> Iterator[Picture]:
    """A compressed film of a still picture. A shadow passes, and then the exposure and white balance swing."""
    rng = np.random.default_rng([5, seed])
    shadow, warmth = Shadow(rng), rng.uniform(-0.25, 0.25) * np.array([-1, 0, 1])
    quality = int(rng.integers(50, 90))
    for at in np.linspace(-0.9, 0.9, frames):
        yield jpeg(shadow.cast(picture, at), quality)
    for stops in (0.4, 0.8, -0.7, -1.5):
        lit = exposed(picture, 2**stops * np.exp(warmth * np.sign(stops)))
        yield jpeg(shadow.cast(lit, 0) if rng.random() < 0.5 else lit, quality)
