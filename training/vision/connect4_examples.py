"""Makes the network's training examples: straightened windows on boards, with the answers."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from c4_vision.connect4.lattice import COLUMNS, ROWS, grid
from c4_vision.connect4.locate import WINDOW
from c4_vision.connect4.network import CELL, LETTERS, Kind
from c4_vision.pixels import Floats, Picture, as_bytes, as_floats, scaled
from training.vision.scenes import backdrop, optics
from training.vision.scenes.board import Chip, Stage, chips_of, random_board
from training.vision.scenes.hand import Hand
from training.vision.scenes.paint import ink, paint, pick

PITCH = 24
UNKNOWN = -1
"""The answer for a cell that is not marked either way."""


@dataclass(frozen=True)
class Example:
    """A window, and for each of its cells the right answers."""

    window: Picture
    kinds: NDArray[np.int8]
    letters: NDArray[np.int8]
    offsets: Floats


def _populate(rng: Generator, stage: Stage) -> tuple[Floats, NDArray[np.int8]]:
    """The stage drawn with a random game on it, and each hole's letter."""
    rows = [list(row) for row in random_board(rng, stage.colours, stage.holes)]
    row, column = (int(rng.integers(size)) for size in stage.holes)
    oddity, falling = rng.random(), []
    if oddity < 0.12:  # A chip is stuck, or one was taken from under others.
        rows[row][column] = stage.colours[row % 2] if rows[row][column] == "." else "."
    letters = np.array([[LETTERS.index(letter) for letter in row] for row in rows], np.int8)
    if oddity > 0.95 and row > 0 and rows[row][column] == ".":
        falling = [Chip(row - rng.uniform(0.3, 0.7), column, stage.colours[row % 2])]
        letters[row - 1 : row + 1, column] = np.minimum(letters[row - 1 : row + 1, column], 0)
    room = stage.room
    if rng.random() < 0.2:
        joints = stage.pixel(as_floats(rng.uniform(-2, 8, (4, 2))))
        colours = [paint(rng, pick(rng, backdrop.THINGS)) for _ in range(2)]
        backdrop.robot_arm(room, PITCH, joints, colours)
        if rng.random() < 0.5:  # The chip in its gripper.
            tip = (int(joints[-1, 0]), int(joints[-1, 1]))
            cv2.circle(room, tip, int(PITCH * rng.uniform(0.25, 0.42)), ink(stage.plastic[stage.colours[0]]), -1)
    if rng.random() < 0.08:  # A hand behind the board covers nothing.
        room, _ = Hand(rng, stage.shape, PITCH).draw(room, stage.pixel(as_floats(rng.uniform(0, 6, 2))))
    if rng.random() < 0.15:  # Light from behind.
        room = room * np.float32(rng.uniform(1.3, 3.5))
    return stage.draw(chips_of(map("".join, rows)) + falling, room), letters


def _misfit(rng: Generator, cells: Floats, rough: bool) -> Floats:
    """A homography from the window's cells to the board's, as a lattice fit might err."""
    corners = cells[[0, 0, -1, -1], [0, -1, -1, 0]]
    error = rng.uniform(0.03, 0.16) if rough else rng.uniform(0, 0.05)
    target = corners + rng.normal(0, error, (4, 2)) + rng.normal(0, error / 2, 2)
    return as_floats(cv2.getPerspectiveTransform(as_floats(corners), as_floats(target)))


def example(seed: int) -> Example:
    """The training example with this number."""
    rng = np.random.default_rng([1, seed])
    rough = rng.random() < 0.25  # As while the lattice is still being looked for.
    holes = (ROWS, COLUMNS)
    if rough and rng.random() < 0.3:
        holes = (int(rng.integers(4, 8)), int(rng.integers(5, 9)))
    stage = Stage(rng, PITCH, holes=holes)
    canvas, board = _populate(rng, stage)
    hidden: Floats = np.zeros(stage.shape, np.float32)
    if rng.random() < 0.2:
        tip = stage.pixel(as_floats(rng.uniform(-0.5, 6, 2)))
        canvas, hidden = Hand(rng, stage.shape, PITCH).draw(canvas, tip)
    if no_board := rough and rng.random() < 0.12:
        canvas = _decoy(rng, stage)
    picture = optics.expose(rng, optics.light(rng, canvas))

    cells = as_floats(grid(*WINDOW, -1))
    shift = rng.integers(-2, 3, 2) if rough else np.zeros(2, int)
    to_board = as_floats([[1, 0, shift[0]], [0, 1, shift[1]], [0, 0, 1]]) @ _misfit(rng, cells, rough)
    nearest = (cells + shift).astype(int)
    offsets = as_floats(cv2.perspectiveTransform(as_floats(nearest), np.linalg.inv(to_board))) - cells
    column, row = nearest.transpose(2, 0, 1)
    is_hole = (row >= 0) & (row < holes[0]) & (column >= 0) & (column < holes[1]) & (not no_board)
    row, column = row.clip(0, holes[0] - 1), column.clip(0, holes[1] - 1)
    x, y = stage.pixel(as_floats([column, row])).astype(int)
    cover = cv2.blur(hidden, (PITCH * 2 // 3,) * 2)[y, x]
    kinds = np.select([~is_hole, cover > 0.45, cover > 0.12], [Kind.OUTSIDE, Kind.COVERED, UNKNOWN], Kind.HOLE)
    letters = np.where((kinds == Kind.HOLE) & (not rough), board[row, column], UNKNOWN)
    window = _straighten(rng, picture, stage, to_board)
    if rough and rng.random() < 0.25:  # Upside down.
        window, kinds, offsets = window[::-1], kinds[::-1], offsets[::-1] * as_floats([1, -1])
    return Example(window, kinds.astype(np.int8), letters.astype(np.int8), offsets)


def _decoy(rng: Generator, stage: Stage) -> Floats:
    """No board: just the room, or something else that repeats, like tiles or a keyboard."""
    canvas, kind = stage.room, rng.random()
    if kind < 0.4:
        return canvas
    canvas = backdrop.surface(rng, stage.shape, PITCH, paint(rng, pick(rng, backdrop.SURFACES)))
    colour = paint(rng, pick(rng, backdrop.THINGS))
    y, x = ((np.arange(size) + 0.5) / PITCH % 1 - 0.5 for size in stage.shape)
    if kind < 0.65:
        canvas[np.abs(x)[None] + np.abs(y)[:, None] < 0.5] = colour
    else:
        half = rng.uniform(0.36, 0.48)
        canvas[(np.abs(x)[None] < half) & (np.abs(y)[:, None] < half)] = colour
    return canvas


def _straighten(rng: Generator, picture: Picture, stage: Stage, to_board: Floats) -> Picture:
    """The window as the reader gets it, from a camera with few or many pixels to a cell."""
    down = 32 - 22 * rng.random() ** 1.6
    size = (int(WINDOW[1] * down * rng.uniform(0.7, 1.1)), int(WINDOW[0] * down))
    x, y = WINDOW[1] / size[0], WINDOW[0] / size[1]
    from_pixels = as_floats([[x, 0, x / 2 - 1.5], [0, y, y / 2 - 1.5], [0, 0, 1]])
    origin = float(stage.pixel(as_floats(0)))
    to_canvas = as_floats([[PITCH, 0, origin], [0, PITCH, origin], [0, 0, 1]])
    if rng.random() < 0.25:  # The picture ends just past the holes, and its edge is smeared on.
        gaps = (rng.uniform(0.4, 2.5, 4) * PITCH).astype(int)
        last = stage.pixel(as_floats(stage.holes) - 1).astype(int)
        top, left = np.maximum(int(origin) - gaps[:2], 0)
        picture = picture[top : last[0] + gaps[2], left : last[1] + gaps[3]]
        to_canvas[:2, 2] -= (left, top)
        if rng.random() < 0.3:  # Or it was turned or letterboxed, and is black beyond.
            picture = np.pad(picture, ((1, 1), (1, 1), (0, 0)))
            to_canvas[:2, 2] += 1
    seen = cv2.warpPerspective(
        picture,
        to_canvas @ to_board @ from_pixels,
        size,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    seen = optics.degrade(rng, as_bytes(seen))
    return scaled(cv2.resize(seen, (WINDOW[1] * CELL * 2, WINDOW[0] * CELL * 2)), 0.5)
