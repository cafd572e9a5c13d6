"""Where every column or cell is. The few that were shown are fitted to a straight, even grid, which averages errors."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from c4_arm.rig import BoardKind, Pose
from c4_geometry.kinematics import Array, Model
from c4_setup.errors import NotDone
from c4_setup.poses.reach import place_of

PITCHES = {False: (0.018, 0.09), True: (0.025, 0.15)}  # m, of an upright and of a flat board: a toy's to a garden set's
MOST_ASTRAY = 0.25  # of the pitch, from a shown place to the fitted one
MOST_SLOPE = 0.2  # beyond this a board is not level, even to an arm whose zeros are out
MOST_TWIST = math.radians(50)  # of the gripper, between two places on one board


class Implausible(NotDone):
    """What was shown cannot be right."""

    def __init__(self, text: str, *again: str) -> None:
        super().__init__(text)
        self.again = again  # the places to show again; if none, those on the board


@dataclass(frozen=True)
class Grid:
    """Numbered as it was shown, which the camera may turn out to see otherwise."""

    places: Array  # of the tool, a row for each target
    likes: tuple[Pose, ...]  # for each, a pose near it with the tilt that was shown
    pitch: float
    axes: Array  # level unit vectors: along the first row, and to the left of that

    @property
    def middle(self) -> Array:
        middle: Array = self.places.mean(axis=0)
        return middle

    @property
    def plan(self) -> Array:
        """The targets from the middle, along the axes."""
        return (self.places - self.middle) @ self.axes.T


def fit(model: Model, board: BoardKind, shown: Mapping[str, Pose]) -> Grid:
    names = [name for name in board.targets if name in shown]
    indices = [board.targets.index(name) for name in names]
    poses = np.array([shown[name] for name in names])
    seen = np.array([place_of(model, shown[name]) for name in names])
    rows, columns = np.divmod(np.arange(len(board.targets)), board.columns)
    terms = np.column_stack([np.ones(len(rows)), columns, *[rows] * board.flat])

    # Seen from above a grid is `origin + step * cell` in complex numbers. It may have been shown mirrored.
    fits = []
    for cells in (columns - 1j * rows, columns + 1j * rows):
        step, origin = np.polyfit(cells[indices], seen[:, 0] + 1j * seen[:, 1], 1)
        above = origin + step * cells
        fits.append((np.abs(above[indices] - seen[:, 0] - 1j * seen[:, 1]).max(), step, above))
    _, step, above = min(fits, key=lambda fit: fit[0])
    level = np.linalg.lstsq(terms[indices], seen[:, 2], rcond=None)[0]
    places, pitch = np.column_stack([above.real, above.imag, terms @ level]), float(abs(step))

    what, again = f"The {board.target}s that you showed", f"Show the {board.target}s again."
    least, most = PITCHES[board.flat]
    if not least <= pitch <= most:
        raise Implausible(f"{what} would be {pitch * 1000:.0f} mm apart, which fits no real board. {again}")
    if np.linalg.norm(places[indices] - seen, axis=1).max() > MOST_ASTRAY * pitch:
        shape = "three corners of a square" if board.flat else "the ends and the middle of a straight row"
        raise Implausible(f"{what} are not {shape}. {again}")
    if np.linalg.norm(level[1:]) > MOST_SLOPE * pitch:
        raise Implausible(f"{what} are not at one height. {again}")
    if _twist(model, poses, board.flat) > MOST_TWIST:
        raise Implausible(f"The gripper was turned another way at one of the {board.target}s. {again}")

    # Three poses settle a plane on a flat board, and along a row a parabola.
    curve = terms if board.flat else np.column_stack([terms, columns**2])
    likes = curve @ np.linalg.lstsq(curve[indices], poses, rcond=None)[0]
    x, y = step.real / pitch, step.imag / pitch
    return Grid(places, tuple(map(tuple, likes.tolist())), pitch, np.array([[x, y, 0.0], [-y, x, 0.0]]))


def _twist(model: Model, poses: Array, flat: bool) -> float:
    """The largest turn between two of the poses. Pieces are round, so a turn about a piece's own axis is free."""
    turns = [model.body.tip(pose)[:3, :3] for pose in poses]
    axis = np.array([0.0, 0.0, 1.0])
    if not flat:
        axis = np.cross(axis, place_of(model, poses[-1]) - place_of(model, poses[0]))
    in_hand = np.array([turn.T @ axis for turn in turns]) / np.linalg.norm(axis)
    return math.acos(min(float((in_hand @ in_hand.T).min()), 1.0))
