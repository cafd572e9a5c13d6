"""Brushes and paints for generated scenes. Colours are blue, green, red, from 0 to 1."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar, cast

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.pixels import Floats, as_floats

T = TypeVar("T")

# Hue in degrees, saturation and value, each from and to.
PLASTICS = {
    "R": ((-16, 9), (0.68, 0.98), (0.5, 0.95)),
    "Y": ((38, 62), (0.6, 0.98), (0.65, 1.0)),
    "G": ((95, 170), (0.45, 0.95), (0.14, 0.8)),
    "O": ((14, 30), (0.65, 0.98), (0.7, 1.0)),
    "B": ((200, 235), (0.6, 0.98), (0.4, 0.95)),
    "K": ((0, 360), (0.0, 0.25), (0.06, 0.24)),
    "W": ((0, 360), (0.0, 0.1), (0.8, 1.0)),
    "navy": ((215, 245), (0.55, 0.98), (0.16, 0.55)),
    "teal": ((160, 200), (0.35, 0.9), (0.5, 0.95)),
    "wood": ((18, 42), (0.25, 0.75), (0.25, 0.92)),
    "skin": ((8, 30), (0.2, 0.6), (0.3, 0.95)),
    "wall": ((0, 360), (0.0, 0.14), (0.35, 1.0)),
    "cream": ((25, 55), (0.08, 0.4), (0.45, 1.0)),
    "gloom": ((0, 360), (0.0, 0.5), (0.02, 0.25)),
    "any": ((0, 360), (0.1, 0.95), (0.2, 1.0)),
}


def pick(rng: Generator, weights: dict[T, float]) -> T:
    """One of the keys, as often as its weight says."""
    edges = np.cumsum(list(weights.values()))
    return list(weights)[int(np.searchsorted(edges, rng.random() * edges[-1]))]


def paint(rng: Generator, name: str) -> Floats:
    """A random shade of a named material."""
    hue, saturation, value = (rng.uniform(*span) for span in PLASTICS[name])
    return as_floats(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def ink(colour: Floats) -> Sequence[float]:
    """A colour as OpenCV's drawing functions take it."""
    return cast(list[float], colour.tolist())


def flat(shape: Sequence[int], colour: Floats) -> Floats:
    """A canvas of one colour."""
    return np.tile(np.tile(as_floats(colour), (shape[1], 1)), (shape[0], 1, 1))


def clouds(rng: Generator, shape: Sequence[int], across: int, down: int) -> Floats:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    coarse = rng.standard_normal((down, across), np.float32)
    return as_floats(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


def shade(canvas: Floats, gain: Floats) -> Floats:
    """The canvas, with each pixel's brightness multiplied."""
    return canvas * as_floats(cv2.cvtColor(as_floats(gain), cv2.COLOR_GRAY2BGR))


def over(canvas: Floats, layer: Floats, alpha: Floats) -> Floats:
    """The layer laid on the canvas where alpha is 1."""
    return canvas + shade(layer - canvas, alpha)


def step(distance: Floats, softness: float) -> Floats:
    """1 where the distance is negative and 0 where positive, with a soft edge."""
    return as_floats(np.clip(0.5 - distance / np.float32(softness), 0, 1))


def blur(canvas: Floats, sigma: float) -> Floats:
    """A Gaussian blur, in pixels."""
    return as_floats(cv2.GaussianBlur(canvas, (0, 0), sigma))
