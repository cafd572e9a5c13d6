"""Draws a hand and its sleeve, or some other thing, in front of a board."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.pixels import Floats, as_floats
from training.vision.scenes.paint import blur, clouds, flat, ink, over, paint, pick, shade


class Hand:
    """One hand of a random size, colour and pose, which can be put anywhere."""

    def __init__(self, rng: Generator, shape: Sequence[int], pitch: float) -> None:
        self._shape = (shape[0], shape[1])
        self._size = pitch * rng.uniform(0.7, 1.5)
        self._skin = paint(rng, pick(rng, {"skin": 7.0, "wall": 1.0, "any": 1.0, "gloom": 1.0}))
        self._sleeve = paint(rng, pick(rng, {"skin": 1.0, "any": 1.0, "gloom": 1.0, "wall": 0.5}))
        self._angle = rng.uniform(0, 2 * np.pi)
        self._grain = 1 + rng.uniform(0.02, 0.12) * clouds(rng, shape, 12, 12)
        self._blur = pitch * rng.uniform(0.02, 0.12)
        self._shadow = (rng.uniform(0, 0.45), (rng.normal(0, 0.4, 2) * pitch).astype(int))
        # Strokes as start, end and width, with the fingertips near 0 and the arm along x.
        self._strokes = [((2.6, 0.0), (3.6, 0.0), 2.3), ((3.6, 0.0), (20.0, 0.0), 1.7)]
        spread = rng.uniform(0.9, 2.0)
        for knuckle in (-0.85, -0.3, 0.3, 0.85):
            tip = (rng.uniform(-0.3, 1.5) ** 2 * 0.7, knuckle * spread)
            self._strokes.append((tip, (2.4, knuckle), 0.55))
        self._strokes.append(((rng.uniform(1, 2), rng.uniform(1.2, 2.2)), (3.5, 0.8), 0.62))
        self._cuff = rng.uniform(4.5, 9)
        if rng.random() < 0.15:  # A book, a mug or a body.
            width = rng.uniform(1, 8)
            self._strokes = [((width / 2, 0.0), (20.0, 0.0), width)]

    def draw(self, canvas: Floats, tip: Floats) -> tuple[Floats, Floats]:
        """The canvas with the fingertips at `tip` (pixels), and the mask of what is hidden."""
        turn = self._size * np.exp(1j * self._angle)

        def place(point: tuple[float, float]) -> tuple[int, int]:
            spot = complex(*point) * turn
            return int(tip[0] + spot.real), int(tip[1] + spot.imag)

        layer, mask = flat(self._shape, self._skin * 0.7), np.zeros(self._shape, np.float32)
        strokes = [(*stroke, self._skin) for stroke in self._strokes]
        strokes.append(((self._cuff, 0.0), (20.0, 0.0), 2.1, self._sleeve))
        for start, end, width, colour in strokes:
            ends, thick = (place(start), place(end)), width * self._size
            cv2.line(mask, *ends, (1.0,), int(thick))
            for part, tone in ((1.0, 0.75), (0.7, 0.92), (0.4, 1.0)):
                cv2.line(layer, *ends, ink(colour * tone), max(1, int(thick * part)))
        hidden = blur(mask, self._blur)
        depth, offset = self._shadow
        shadow = as_floats(cv2.blur(np.roll(hidden, offset, (0, 1)), (int(self._size / 2),) * 2))
        layer = shade(blur(layer, self._size / 20), self._grain)
        return over(shade(canvas, 1 - depth * shadow), layer, hidden), hidden
