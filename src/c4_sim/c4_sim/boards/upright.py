"""The upright 7 x 6 board of Connect 4 and PopOut, seen by a camera on the person's side."""

import math
from dataclasses import replace

import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_rules import GAMES, Colour, Kind
from c4_sim.boards import mjcf
from c4_sim.boards.mjcf import box, obstacle
from c4_sim.table import Shape, Table
from c4_sim.values import Piece, Point, Pose

PITCH = 0.035
DIAMETER = 0.032
HOLE = 0.0128  # radius
SLOT = 0.0085  # between the plates
PLANE = 0.450  # y of the slots
FLOOR = 0.035  # z that the bottom chips stand on
TOP = 0.235
EDGE = 3.5 * PITCH
SIDE = 0.135
FACES = (0.4425, 0.4575)
KEYS = (0.370, FACES[0])
KEY_TOP, KEY_FIRES = 0.030, 0.024
ON_EDGE = (math.sqrt(0.5), math.sqrt(0.5), 0.0, 0.0)
PAINT = {Colour.RED: (0.86, 0.10, 0.10, 1.0), Colour.YELLOW: (1.0, 0.83, 0.08, 1.0)}
BLUE = 'rgba=".08 .27 .80 1"'
STEEL = 'rgba=".56 .60 .66 1"'


def column_x(column: int) -> float:
    """Column 0 is on the left for the camera, which faces the arm."""
    return (3 - column) * PITCH


class Upright(Table):
    rows, columns = GAMES["connect4"].rows, GAMES["connect4"].columns
    move_kinds = (Kind.DROP, Kind.POP)
    piece_radius, piece_height = DIAMETER / 2, 0.0065
    grip_width, grip_axis = piece_height, (0.0, 1.0, 0.0)
    supply = Pose((-0.220, 0.320, 0.225), ON_EDGE)
    hand_rest = Pose((0.24, 0.62, 0.29))
    hand_in_the_way = Pose((-0.04, 0.49, 0.11), (0.5, -0.5, -0.5, -0.5))
    hand_lift = 0.015

    def scenery(self) -> str:
        centres: list[Point] = [self.cell_pose(cell).position[::2] for cell in range(self.rows * self.columns)]
        mesh = mjcf.pierced("plate", mjcf.rectangle(PITCH, DIAMETER), HOLE, 0.0005, centres, walls=False)
        front, back = PLANE + SLOT / 2, PLANE - SLOT / 2
        parts = [f'<geom type="mesh" mesh="plate" pos="0 {y} 0" euler="90 0 0" {BLUE}/>' for y in (front, back)]
        for y in ((FACES[0], back), (front, FACES[1])):
            parts.append(box((-EDGE, EDGE), y, (FLOOR + self.rows * DIAMETER, TOP), BLUE))
        parts.append(box((-EDGE, EDGE), FACES, (0.022, FLOOR), BLUE))
        for side in (-1, 1):
            foot = (side * 0.125, side * SIDE), (0.39, 0.51), (0.0, 0.012)
            parts += [box((side * EDGE, side * SIDE), FACES, (0, TOP), BLUE), box(*foot, BLUE)]
            parts.append(obstacle(f"board/foot{side}", *foot))
        for x in map(column_x, range(self.columns)):
            parts.append(box((x - 0.011, x + 0.011), KEYS, (KEY_TOP - 0.004, KEY_TOP), STEEL))
        parts += [
            obstacle("board", (-SIDE, SIDE), FACES, (0, TOP)),
            obstacle("dispenser", (-0.25, -0.19), (0.30, 0.34), (0, 0.208)),
            box((-0.25, -0.19), (0.30, 0.34), (0.190, 0.213), STEEL),
            box((-0.25, -0.19), (0.30, 0.303), (0, 0.190), STEEL),
            box((-0.25, -0.19), (0.30, 0.34), (0, 0.045), STEEL),
            '<geom type="box" pos="0 .45 0" size=".14 .016 .0004" class="shade"/>',
            '<geom type="box" pos="-.22 .32 0" size=".036 .026 .0004" class="shade"/>',
            mjcf.camera("camera", (0, 1.0, 0.17), (0, PLANE, 0.145), 32),
            mjcf.camera("view", (-0.56, 1.33, 0.60), (0.02, 0.30, 0.275), 37),
        ]
        return f"<asset>{mesh}</asset><worldbody>{''.join(parts)}</worldbody>"

    def surfaces(self) -> str:
        across = (-SIDE, SIDE)
        parts = [
            box(across, (FACES[0], PLANE - SLOT / 2), (0.022, TOP)),
            box(across, (PLANE + SLOT / 2, FACES[1]), (0.022, TOP)),
            box(across, FACES, (0, FLOOR)),
        ]
        for wall in range(self.columns + 1):
            x = EDGE - wall * PITCH
            parts.append(box((x - 0.001, x + 0.001), FACES, (FLOOR, TOP)))
        return "".join(parts)

    def shapes(self, colour: int) -> tuple[Shape, ...]:
        return (Shape("cylinder", (self.piece_radius, self.piece_height / 2, 0.0), PAINT[Colour(colour)]),)

    def stock(self, count: int) -> list[Pose]:
        return [Pose((-0.220, 0.322, 0.186 - 0.007 * place)) for place in range(min(count, 21))]

    def cell_pose(self, cell: int) -> Pose:
        row, column = divmod(cell, self.columns)
        return Pose((column_x(column), PLANE, FLOOR + (self.rows - row - 0.5) * DIAMETER), ON_EDGE)

    def cell_at(self, position: Point) -> int | None:
        column = round(3 - position[0] / PITCH)
        row = round(self.rows - 0.5 - (position[2] - FLOOR) / DIAMETER)
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return None
        cell = row * self.columns + column
        return cell if math.dist(position, self.cell_pose(cell).position) < 0.003 else None

    def release_pose(self, cell: int) -> Pose:
        return Pose((column_x(cell % self.columns), PLANE, TOP + 0.020), ON_EDGE)

    def gripped(self, position: Point, finger_axis: NDArray[np.float64]) -> Pose:
        rotation = np.empty(4)
        mujoco.mju_quatZ2Vec(rotation, finger_axis)
        return Pose(position, tuple(rotation.tolist()))

    def knocked_away(self, piece: Piece) -> tuple[Piece, Point]:
        x, y, z = piece.pose.position
        return replace(piece, pose=replace(piece.pose, position=(x, y + 0.006, z))), (0, 0.2, 0, 0, 0, 0)

    def key_under(self, position: Point) -> int | None:
        x, y, z = position
        column = round(3 - x / PITCH)
        on_key = 0 <= column < self.columns and abs(x - column_x(column)) < 0.014 and KEYS[0] < y < KEYS[1]
        return column if on_key and z < KEY_FIRES else None

    def pop_pose(self, column: int) -> Pose:
        return Pose((column_x(column), FACES[1] + 0.01, FLOOR - 0.01))

    def support(self, cell: int) -> int | None:
        below = cell + self.columns
        return below if below < self.rows * self.columns else None
