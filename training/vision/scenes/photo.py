"""Photographs a generated board from some point of view, in a larger room."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.pixels import Picture, as_bytes, as_floats
from training.vision.scenes import backdrop, optics
from training.vision.scenes.board import Stage, chips_of, random_board
from training.vision.scenes.hand import Hand

WIDTH, HEIGHT = 640, 480
DISTANCE = 16.0
"""From the camera to the board, in cells."""


@dataclass(frozen=True)
class Viewpoint:
    """Where the camera is. Angles are in degrees."""

    pitch: float = 45.0
    """Pixels from hole to hole."""
    x: float = WIDTH / 2
    y: float = HEIGHT / 2
    roll: float = 0.0
    from_side: float = 0.0
    from_above: float = 0.0
    fisheye: float = 0.0

    @classmethod
    def random(cls, rng: Generator, smallest: float = 18) -> "Viewpoint":
        """Any that keeps the whole board in the picture."""
        pitch = rng.uniform(smallest, 50)
        x, y = np.array([WIDTH, HEIGHT]) / 2 + rng.uniform(-1, 1, 2) * (50 - pitch) * 4
        fisheye = rng.uniform(0, 0.15) if rng.random() < 0.25 else 0.0
        return cls(pitch, x, y, rng.uniform(-12, 12), rng.uniform(-30, 30), rng.uniform(-10, 28), fisheye)


class Camera:
    """Puts a stage's canvas into a picture."""

    def __init__(self, stage: Stage, viewpoint: Viewpoint) -> None:
        turn = cv2.Rodrigues(np.radians([viewpoint.from_above, viewpoint.from_side, viewpoint.roll]))[0]
        focal = viewpoint.pitch * DISTANCE
        lens = np.array([[focal, 0, viewpoint.x], [0, focal, viewpoint.y], [0, 0, 1]])
        to_board = np.linalg.inv(lens @ np.column_stack([turn[:, :2], (0, 0, DISTANCE)]))
        pixels = as_floats(np.mgrid[:HEIGHT, :WIDTH][::-1].transpose(1, 2, 0))
        if viewpoint.fisheye:
            offsets = pixels - as_floats([WIDTH / 2, HEIGHT / 2])
            pixels += offsets * (offsets**2).sum(-1, keepdims=True) * np.float32(viewpoint.fisheye / (WIDTH / 2) ** 2)
        middle = as_floats(stage.shape[::-1]) / 2 - 0.5
        where = as_floats(cv2.perspectiveTransform(pixels, to_board)) * stage.pitch + middle
        x, y = cv2.split(as_floats(where).clip(-9999, 9999))
        self._map = cv2.convertMaps(x, y, cv2.CV_16SC2)

    def shoot(self, canvas: Picture, room: Picture) -> Picture:
        """The canvas in perspective, with the room wherever it does not reach."""
        picture = room.copy()
        cv2.remap(canvas, self._map[0], self._map[1], cv2.INTER_LINEAR, picture, cv2.BORDER_TRANSPARENT)
        return picture


def surroundings(rng: Generator, stage: Stage, *, plain: bool = False) -> Picture:
    """The rest of the room, at the size of the picture."""
    room = stage.room[:1, :1] if plain else backdrop.room(rng, (HEIGHT // 2, WIDTH // 2), 16, stage.wall)
    return as_bytes(cv2.resize(optics.to_bytes(room * np.float32(255)), (WIDTH, HEIGHT)))


def photograph(
    seed: int,
    rows: list[str] | None = None,
    colours: str = "",
    *,
    viewpoint: Viewpoint | None = None,
    plain: bool = False,
    hand_at: tuple[float, float] | None = None,
) -> tuple[Picture, str]:
    """A picture and its board. What is not given is random; `hand_at` is a column and a row."""
    rng = np.random.default_rng([2, seed])
    holes = (len(rows), len(rows[0])) if rows else (ROWS, COLUMNS)
    stage = Stage(rng, 36, colours or ("RY" if plain or rows else ""), holes, plain=plain)
    rows = rows or random_board(rng, stage.colours)
    canvas = stage.draw(chips_of(rows))
    if hand_at:
        canvas, _ = Hand(rng, stage.shape, stage.pitch).draw(canvas, stage.pixel(as_floats(hand_at)))
    harshness = 0.2 if plain else 0.8
    camera = Camera(stage, viewpoint or (Viewpoint() if plain else Viewpoint.random(rng)))
    lit = optics.to_bytes(optics.light(rng, canvas, 0 if plain else harshness) * np.float32(255))
    scene = as_floats(camera.shoot(lit, surroundings(rng, stage, plain=plain))) / np.float32(255)
    return optics.degrade(rng, optics.expose(rng, scene, harshness), harshness), "/".join(rows)
