"""The flat 3 x 3 board of tic-tac-toe, under a camera 18 cm up."""

import math
from dataclasses import replace

import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_rules import GAMES, Colour, Kind
from c4_sim.boards import mjcf
from c4_sim.boards.mjcf import box, obstacle
from c4_sim.table import Shape, Table
from c4_sim.values import AT_REST, Piece, Point, Pose

PITCH = 0.050
CENTRE = 0.530  # y
SURFACE = 0.002  # z
HALF = 0.090  # of the board's side
LENS = 0.180  # z
LINE = 0.0012  # half a grid line's width
BOARD = (-HALF, HALF), (CENTRE - HALF, CENTRE + HALF), (0.0, SURFACE)
TRAY = (0.18, 0.36), (0.45, 0.51), (0.0, SURFACE)
DARK = 'rgba=".13 .14 .17 1"'


class Flat(Table):
    rows, columns = GAMES["tictactoe"].rows, GAMES["tictactoe"].columns
    move_kinds = (Kind.PLACE,)
    piece_radius, piece_height = 0.015, 0.014
    grip_width, grip_axis = 2 * piece_radius, (1.0, 0.0, 0.0)
    supply = Pose((0.210, 0.480, SURFACE + piece_height / 2))
    hand_rest = Pose((-0.05, 0.70, 0.04))
    hand_in_the_way = Pose((0.0, 0.546, 0.112))  # just under the lens, where the arm cannot meet it
    hand_lift = 0.03

    def scenery(self) -> str:
        ring = mjcf.pierced("ring", mjcf.circle(self.piece_radius), 0.0098, self.piece_height, [(0, 0)], walls=True)
        parts = [box(*BOARD, 'rgba=".97 .97 .96 1"'), box(*TRAY, 'rgba=".56 .60 .66 1"')]
        reach, ink = 1.5 * PITCH + LINE, (SURFACE, SURFACE + 0.0003)
        for line in np.arange(-1.5, 2) * PITCH:
            parts.append(box((line - LINE, line + LINE), (CENTRE - reach, CENTRE + reach), ink, DARK))
            parts.append(box((-reach, reach), (CENTRE + line - LINE, CENTRE + line + LINE), ink, DARK))
        stand = {
            "camera": ((-0.02, 0.02), (0.515, 0.545), (LENS + 0.0005, 0.205)),
            "camera/boom": ((-0.205, -0.02), (0.525, 0.535), (0.190, 0.200)),
            "camera/post": ((-0.205, -0.195), (0.525, 0.535), (0.0, 0.190)),
            "camera/foot": ((-0.24, -0.165), (0.50, 0.56), (0.0, 0.008)),
        }
        for name, spans in stand.items():
            parts += [box(*spans, DARK), obstacle(name, *spans)]
        parts += [
            obstacle("board", *BOARD),
            mjcf.camera("camera", (0, CENTRE, LENS), (0, CENTRE, 0), 60, up=(0, -1, 0)),
            mjcf.camera("view", (0.62, 1.28, 0.62), (0.05, 0.38, 0.175), 33),
        ]
        return f"<asset>{ring}</asset><worldbody>{''.join(parts)}</worldbody>"

    def surfaces(self) -> str:
        return box(*BOARD) + box(*TRAY)

    def shapes(self, colour: int) -> tuple[Shape, ...]:
        if colour == Colour.RED:
            bar = (0.018, 0.0028, self.piece_height / 2)
            return tuple(Shape("box", bar, (0.80, 0.10, 0.10, 1.0), turn) for turn in (math.pi / 4, -math.pi / 4))
        return (Shape("ring", (self.piece_radius,) * 3, (0.10, 0.25, 0.75, 1.0)),)

    def stock(self, count: int) -> list[Pose]:
        x, y, z = self.supply.position
        return [Pose((x + 0.045 + 0.04 * (n % 3), y, z + self.piece_height * (n // 3))) for n in range(min(count, 6))]

    def cell_pose(self, cell: int) -> Pose:
        row, column = divmod(cell, self.columns)
        return Pose(((1 - column) * PITCH, CENTRE + (row - 1) * PITCH, SURFACE + self.piece_height / 2))

    def cell_at(self, position: Point) -> int | None:
        for cell in range(self.rows * self.columns):
            x, y, z = np.abs(np.subtract(position, self.cell_pose(cell).position))
            if max(x, y) < 0.4 * PITCH and z < 0.002:
                return cell
        return None

    def release_pose(self, cell: int) -> Pose:
        x, y, z = self.cell_pose(cell).position
        return Pose((x, y, z + 0.002))

    def gripped(self, position: Point, finger_axis: NDArray[np.float64]) -> Pose:
        """A piece pivots between the pads, so it hangs as level as they let it."""
        x, y, z = finger_axis
        rotation = np.empty(4)
        mujoco.mju_euler2Quat(rotation, np.array([math.atan2(y, x), -math.atan2(z, math.hypot(x, y)), 0.0]), "zyx")
        return Pose(position, tuple(rotation.tolist()))

    def knocked_away(self, piece: Piece) -> tuple[Piece, Point]:
        """It slips off the board's edge: flung from its cell, it would often stop in another."""
        _, y, _ = piece.pose.position
        return replace(piece, pose=replace(piece.pose, position=(-HALF - 0.035, y, 0.04))), AT_REST
