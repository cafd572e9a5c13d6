"""The sizes of boards and pieces, and where things stand on the simulated table. Metres and radians.

A board's own frame has its origin on the table under the board's middle, with Z up and +Y towards the person.
Column 0 is at +X, on the person's left. Row 0 is the top one, or the one farthest from the person.
"""

import math
from dataclasses import dataclass
from typing import Generic, TypeVar

from c4_rules import GAMES

Point = tuple[float, ...]


@dataclass(frozen=True)
class Placement:
    """Where a thing's own frame is in the table's, whose Z is up from the table top."""

    position: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0

    @property
    def quaternion(self) -> Point:
        """As w, x, y, z. ROS messages have w last."""
        return (math.cos(self.yaw / 2), 0.0, 0.0, math.sin(self.yaw / 2))

    def direction(self, own: Point) -> Point:
        (x, y, z), cos, sin = own, math.cos(self.yaw), math.sin(self.yaw)
        return (cos * x - sin * y, sin * x + cos * y, z)

    def on_table(self, own: Point) -> Point:
        return tuple(start + step for start, step in zip(self.position, self.direction(own), strict=True))

    def own(self, on_table: Point) -> Point:
        offset = tuple(end - start for start, end in zip(self.position, on_table, strict=True))
        return Placement(yaw=-self.yaw).direction(offset)


@dataclass(frozen=True)
class Camera:
    position: Point
    target: Point  # what the middle of the picture shows
    fovy: float  # degrees from the picture's top to its bottom
    up: Point = (0.0, 0.0, 1.0)


@dataclass(frozen=True)
class UprightBoard:
    """The board of Connect 4 and PopOut, from one builder's measurements. Its chips stand on edge, facing Y."""

    rows: int = GAMES["connect4"].rows
    columns: int = GAMES["connect4"].columns
    pitch: float = 0.035  # between columns; rows are a chip apart
    width: float = 0.270
    thickness: float = 0.015
    height: float = 0.235
    floor: float = 0.035  # the height that the bottom chips stand on
    slot: float = 0.0085  # between the plates
    hole_diameter: float = 0.0256
    piece_diameter: float = 0.032
    piece_thickness: float = 0.0065

    def cell_centre(self, row: int, column: int) -> Point:
        up = self.floor + (self.rows - row - 0.5) * self.piece_diameter
        return (((self.columns - 1) / 2 - column) * self.pitch, 0.0, up)


@dataclass(frozen=True)
class FlatBoard:
    """The square board of tic-tac-toe. Its pieces lie flat."""

    rows: int = GAMES["tictactoe"].rows
    columns: int = GAMES["tictactoe"].columns
    pitch: float = 0.050
    width: float = 0.180
    height: float = 0.002
    piece_diameter: float = 0.030
    piece_thickness: float = 0.014

    def cell_centre(self, row: int, column: int) -> Point:
        across, along = (self.columns - 1) / 2 - column, row - (self.rows - 1) / 2
        return (across * self.pitch, along * self.pitch, self.height + self.piece_thickness / 2)


Board = TypeVar("Board", UprightBoard, FlatBoard)


@dataclass(frozen=True)
class Layout(Generic[Board]):
    """One game's equipment on the table."""

    board: Board
    board_at: Placement
    dispenser_at: Placement  # the centre of the piece that it presents, turned as one in a board of this yaw
    camera: Camera  # the robot's
    view: Camera  # for people who watch the simulator


@dataclass(frozen=True)
class Workcell:
    """An arm, and the table as it is set for that arm."""

    arm: str  # one of c4_description.ARMS
    arm_at: Placement  # its URDF's root; above the table, it stands on a riser
    gripper_joint: str
    start: tuple[tuple[str, float], ...]  # joints that do not start at 0
    upright: Layout[UprightBoard]
    flat: Layout[FlatBoard]

    def layout(self, game: str) -> Layout[UprightBoard] | Layout[FlatBoard]:
        return self.flat if game == "tictactoe" else self.upright


EPSON_C3 = Workcell(
    arm="epson_c3",
    arm_at=Placement(),
    gripper_joint="finger",
    start=(("joint_3", math.radians(-30)), ("joint_5", math.radians(-60)), ("finger", 0.020)),
    upright=Layout(
        UprightBoard(),
        board_at=Placement((0.0, 0.450, 0.0)),
        dispenser_at=Placement((-0.220, 0.320, 0.225)),
        camera=Camera((0.0, 1.0, 0.17), (0.0, 0.450, 0.145), 32),
        view=Camera((-0.56, 1.33, 0.60), (0.02, 0.30, 0.275), 37),
    ),
    flat=Layout(
        FlatBoard(),
        board_at=Placement((0.0, 0.530, 0.0)),
        dispenser_at=Placement((0.210, 0.480, 0.009)),
        camera=Camera((0.0, 0.530, 0.180), (0.0, 0.530, 0.0), 60, up=(0.0, -1.0, 0.0)),
        view=Camera((0.62, 1.28, 0.62), (0.05, 0.38, 0.175), 33),
    ),
)
WORKCELLS = {cell.arm: cell for cell in (EPSON_C3,)}
