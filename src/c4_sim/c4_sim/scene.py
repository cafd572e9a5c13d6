"""A scene, and the poses and pieces in it. Lengths are in metres; quaternions are w, x, y, z."""

from dataclasses import dataclass

Point = tuple[float, ...]
Cells = tuple[int, ...]

LEVEL = (1.0, 0.0, 0.0, 0.0)
AT_REST = (0.0,) * 6


@dataclass(frozen=True)
class Pose:
    position: Point
    rotation: Point = LEVEL


@dataclass(frozen=True)
class Piece:
    """A chip, an X or an O."""

    colour: int
    pose: Pose
    unseen: bool = False  # the camera does not show it yet
    game: str = ""  # of a held piece, which may be left from the game before


@dataclass(frozen=True)
class Scene:
    """Everything that a picture depends on: equal scenes need not be drawn twice."""

    game: str
    joints: Point
    pieces: tuple[Piece, ...]
    hand: Pose
    robot_colour: int
    dispenser_chips: int
    camera_faults: frozenset[str]
