"""Paints what stands behind a board: walls, wood, clutter, lamps, a tray of spare chips."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.pixels import Floats, as_floats
from training.vision.scenes.paint import blur, clouds, flat, ink, over, paint, pick, shade

SURFACES = {"wall": 5.0, "cream": 2.0, "wood": 2.5, "gloom": 2.5, "any": 2.0}
THINGS = {"wall": 4.0, "gloom": 4.0, "wood": 3.0, "any": 2.0, "R": 0.4, "Y": 0.4, "O": 0.3}


def surface(rng: Generator, shape: Sequence[int], pitch: float, colour: Floats) -> Floats:
    """A plain, grained, creased, speckled or striped sheet. `pitch` is a cell in pixels."""
    cells = max(shape[:2]) / pitch
    gain = 1 + rng.uniform(0, 0.12) * clouds(rng, shape, 3, 3)
    kind = rng.random()
    if kind < 0.45:
        across, down = (int(2 + cells * rng.choice([0.1, 0.5, 2, 6])) for _ in range(2))
        gain += rng.uniform(0.02, 0.16) * clouds(rng, shape, across, down)
    elif kind < 0.53:
        axis = int(rng.integers(2))
        wave = np.sin(np.arange(shape[axis]) * (rng.uniform(3, 25) / pitch))
        gain += np.expand_dims(rng.uniform(0.05, 0.4) * np.tanh(3 * wave), 1 - axis)
    return shade(flat(shape, colour), np.maximum(gain, 0.1))


def scatter(rng: Generator, canvas: Floats, pitch: float, count: int, size: float) -> None:
    """Strew boxes, bars, blobs and lettering, up to `size` cells across."""
    height, width = canvas.shape[:2]
    colours = [paint(rng, pick(rng, THINGS)) for _ in range(min(count, 7))]
    if rng.random() < 0.2:
        colours.append(np.full(3, rng.uniform(1, 3), np.float32))  # Lamps and windows.
    for x, y, long, thin, turn, kind, tone, which in rng.random((count, 8)):
        colour = ink(colours[int(which * len(colours))] * (0.6 + 0.6 * tone))
        length = pitch * (0.2 + size * long * long)
        box = ((x * width, y * height), (length, length * (0.1 + thin)), turn * 180)
        if kind < 0.25:
            cv2.ellipse(canvas, box, colour, -1)
            continue
        if kind < 0.5:
            box = (box[0], (length * 3, pitch * (0.04 + 0.4 * thin**2)), box[2])
        if tone < 0.6:  # Furniture is mostly upright.
            box = (box[0], box[1], 90 * round(turn * 2) + 20 * (tone - 0.3))
        if kind > 0.96:
            corner = (int(x * width), int(y * height))
            cv2.putText(canvas, "c4 Robot 07", corner, 0, pitch * (0.01 + 0.03 * thin), colour, 2)
        else:
            cv2.fillConvexPoly(canvas, cv2.boxPoints(box).astype(np.int32), colour)


def room(rng: Generator, shape: Sequence[int], pitch: float, first: Floats) -> Floats:
    """A wall of the colour `first`, maybe with other surfaces and clutter before it."""
    height, width = shape[:2]
    canvas = surface(rng, shape, pitch, first)
    for _ in range(int(rng.choice([0, 1, 1, 2]))):
        at = (width * rng.uniform(0, 1), height * rng.uniform(0.5, 1.1))
        size = (width * rng.uniform(0.3, 2.5), height * rng.uniform(0.3, 1.1))
        mask = np.zeros((height, width), np.float32)
        corners = cv2.boxPoints((at, size, rng.normal(0, 12))).astype(np.int32)
        cv2.fillConvexPoly(mask, corners, (1.0,))
        canvas = over(canvas, surface(rng, shape, pitch, paint(rng, pick(rng, SURFACES))), mask)
    area = height * width / pitch**2
    for largest, most in ((7.0, 0.15), (1.5, 1.0)):
        if rng.random() < 0.5:
            scatter(rng, canvas, pitch, 1 + int(area * most * rng.random() ** 2), largest)
    canvas = shade(canvas, np.exp(rng.uniform(0, 0.25) * clouds(rng, shape, 7, 7)))
    return blur(canvas, pitch * rng.uniform(0.02, 0.07))


def spare_chips(rng: Generator, canvas: Floats, pitch: float, colours: Sequence[Floats], rows: Sequence[float]) -> None:
    """Chips lying flat, seen at a slant, between two heights in pixels."""
    slant, size = rng.uniform(0.25, 0.65), pitch * rng.uniform(0.7, 1.1)
    colours = [colours[int(rng.integers(2))]] if rng.random() < 0.6 else colours
    for _ in range(int(rng.integers(3, 30))):
        colour = colours[int(rng.integers(len(colours)))] * rng.uniform(0.6, 1.1)
        x, y = canvas.shape[1] / 2 + pitch * rng.uniform(-3.6, 3.6), rng.uniform(rows[0], rows[1])
        axes, turn = np.array([size, size * slant]), rng.normal(0, 10)
        for drop, scale, tone in ((0.2, 1.05, 0.25), (0.1, 1, 0.65), (0, 1, 1), (0, 0.75, 0.8), (0, 0.62, 1)):
            box = ((x, y + drop * size), tuple(axes * scale), turn)
            cv2.ellipse(canvas, box, ink(colour * tone), -1)


def lookalikes(rng: Generator, canvas: Floats, pitch: float, colours: Sequence[Floats]) -> None:
    """Things of nearly a chip's colour, large enough to fill several holes: fruit, a shirt, a box."""
    for _ in range(int(rng.integers(1, 4))):
        colour = colours[int(rng.integers(2))] * rng.uniform(0.5, 1.1) + as_floats(rng.normal(0, 0.09, 3))
        at = rng.uniform(0.2, 0.8, 2) * canvas.shape[1::-1]
        mask = np.zeros(canvas.shape[:2], np.float32)
        cv2.ellipse(mask, (tuple(at), tuple(pitch * rng.uniform(0.5, 3.6, 2)), rng.uniform(0, 180)), (1.0,), -1)
        thing = surface(rng, canvas.shape, pitch, colour.clip(0.02, 1))
        canvas[:] = over(canvas, shade(thing, 1 + 0.15 * clouds(rng, canvas.shape, 14, 14)), blur(mask, pitch / 30))


def robot_arm(canvas: Floats, pitch: float, joints: Floats, colours: Sequence[Floats]) -> None:
    """An arm through `joints` (pixels), which thins towards its tip."""
    points = [(int(x), int(y)) for x, y in joints]
    for link, (start, end) in enumerate(pairwise(points)):
        width = pitch * 2.2 / (1 + 0.6 * link)
        for part, tone in ((1.0, 0.6), (0.8, 0.85), (0.45, 1.0)):
            cv2.line(canvas, start, end, ink(colours[0] * tone), max(1, int(width * part)))
        cv2.circle(canvas, start, int(width * 0.4), ink(colours[1]), -1)
