"""Pieces on the table. Those let go fall by MuJoCo's physics; one at rest is frozen, and costs nothing after that."""

from dataclasses import dataclass, replace
from enum import Enum

import mujoco
import numpy as np

from c4_description.table import Placement
from c4_rules import EMPTY
from c4_sim.scene import AT_REST, Cells, Piece, Point, Pose
from c4_sim.table import Table, placed

STEP = 0.002  # s
BODIES = 12  # pieces that can move at once; a pop takes six
STILL = 0.02  # m/s
STILL_FOR = 0.04  # s; longer than a piece stays slow at the top of a bounce
PATIENCE = 2.0  # s after which a piece that is still rolling is picked up
STRAYS_KEPT = 6
EJECTED = (0.0, 0.45, 0.0)  # m/s, in the board's frame
# Collision bits. A popped chip leaves through the board's side, so it meets nothing but the table.
TABLE, BOARD = 1, 2


class Cause(Enum):
    RELEASED = "released"
    THAWED = "thawed"
    POPPED = "popped"


@dataclass
class Falling:
    piece: Piece
    velocity: Point
    cause: Cause
    age: float = 0.0
    still: float = 0.0


class Pieces:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.placed: dict[int, Piece] = {}
        self.falling: list[Falling] = []
        self.strays: list[Piece] = []
        self.missed = 0
        self._owed = 0.0  # s not yet stepped
        self._build()

    def _build(self) -> None:
        self._model = mujoco.MjModel.from_xml_string(_physics_xml(self._table))
        self._data = mujoco.MjData(self._model)
        self._geoms = [self._model.geom(f"free{body}").id for body in range(BODIES)]

    @property
    def cells(self) -> Cells:
        count = self._table.rows * self._table.columns
        return tuple(self.placed[cell].colour if cell in self.placed else EMPTY for cell in range(count))

    @property
    def settled(self) -> bool:
        """Nothing is on its way to a cell."""
        return all(falling.cause is Cause.POPPED for falling in self.falling)

    @property
    def collapsing(self) -> bool:
        return any(falling.cause is Cause.THAWED for falling in self.falling)

    def all(self) -> list[Piece]:
        return [*self.placed.values(), *self.strays, *(falling.piece for falling in self.falling)]

    def arrange(self, cells: Cells) -> None:
        self.placed = {cell: Piece(colour, self._table.cell_pose(cell)) for cell, colour in enumerate(cells) if colour}

    def move_to(self, table: Table) -> None:
        """The board has been moved, and with it the pieces that are in it or on their way in."""
        old, new = self._table.board_at, table.board_at
        self._table = table
        if old == new:
            return
        turn = Placement(yaw=-old.yaw)

        def carried(piece: Piece) -> Piece:
            rotation = placed(turn, piece.pose.position, piece.pose.rotation).rotation
            return replace(piece, pose=placed(new, old.own(piece.pose.position), rotation))

        self.placed = {cell: carried(piece) for cell, piece in self.placed.items()}
        for falling in self.falling:
            falling.piece = carried(falling.piece)
        self._build()

    def release(self, piece: Piece, velocity: Point = AT_REST, cause: Cause = Cause.RELEASED) -> None:
        if len(self.falling) == BODIES:
            self._stray(self.falling.pop(0))
        self.falling.append(Falling(piece, velocity, cause))

    def pop(self, column: int) -> None:
        cell: int | None = (self._table.rows - 1) * self._table.columns + column
        velocity: Point = (*self._table.board_at.direction(EJECTED), 0.0, 0.0, 0.0)
        cause = Cause.POPPED
        while cell is not None and cell in self.placed:
            self.release(self.placed.pop(cell), velocity, cause)
            cell, velocity, cause = self._table.above(cell), AT_REST, Cause.THAWED

    def reveal(self) -> None:
        self.placed = {cell: replace(piece, unseen=False) for cell, piece in self.placed.items()}
        for falling in self.falling:
            falling.piece = replace(falling.piece, unseen=False)

    def advance(self, seconds: float) -> None:
        if not self.falling:
            return
        steps, self._owed = divmod(self._owed + seconds, STEP)
        if not steps:
            return
        self._load()
        mujoco.mj_step(self._model, self._data, nstep=int(steps))
        poses, velocities = self._data.qpos.reshape(-1, 7).tolist(), self._data.qvel.reshape(-1, 6).tolist()
        for falling, pose, velocity in zip(self.falling, poses, velocities, strict=False):
            falling.piece = replace(falling.piece, pose=Pose(tuple(pose[:3]), tuple(pose[3:])))
            falling.velocity = tuple(velocity)
            falling.age += steps * STEP
            falling.still = falling.still + steps * STEP if np.linalg.norm(velocity[:3]) < STILL else 0.0
        self.falling = [falling for falling in self.falling if not self._lands(falling)]

    def _load(self) -> None:
        """Bodies that stand for no piece are parked high over the table, apart from each other."""
        model, data = self._model, self._data
        poses, velocities = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
        poses[:], velocities[:], data.mocap_pos[:] = model.qpos0.reshape(-1, 7), 0.0, (0.0, 0.0, -1.0)
        for body, falling in enumerate(self.falling):
            poses[body] = falling.piece.pose.position + falling.piece.pose.rotation
            velocities[body] = falling.velocity
            geom, popped = self._geoms[body], falling.cause is Cause.POPPED
            model.geom_contype[geom] = TABLE if popped else TABLE | BOARD
            model.geom_conaffinity[geom] = 0 if popped else BOARD
        for cell, piece in self.placed.items():
            data.mocap_pos[cell], data.mocap_quat[cell] = piece.pose.position, piece.pose.rotation

    def _lands(self, falling: Falling) -> bool:
        position = falling.piece.pose.position
        cell = self._table.cell_at(position)
        if falling.still >= STILL_FOR and falling.cause is not Cause.POPPED and cell is not None:
            below = self._table.support(cell)
            if cell not in self.placed and (below is None or below in self.placed):
                self.placed[cell] = falling.piece
                return True
        on_table = position[2] < 0.6 * self._table.piece_height
        if falling.age < PATIENCE and not (on_table and falling.still >= STILL_FOR):
            return False
        self._stray(falling, lying=on_table)
        return True

    def _stray(self, falling: Falling, lying: bool = False) -> None:
        """A missed piece stays where it lies on the table. One stuck on the board, or popped, is tidied away."""
        if falling.cause is Cause.POPPED:
            return
        self.missed += 1
        if lying:
            self.strays = [*self.strays, replace(falling.piece, unseen=False)][-STRAYS_KEPT:]


def _physics_xml(table: Table) -> str:
    piece = f'type="cylinder" size="{table.piece_radius} {table.piece_height / 2}" mass=".003"'
    free = "".join(
        f'<body pos="{body} 0 50"><freejoint/><geom name="free{body}" {piece} contype="{TABLE | BOARD}"/></body>'
        for body in range(BODIES)
    )
    frozen = f'<body mocap="true"><geom {piece}/></body>' * (table.rows * table.columns)
    # With MuJoCo's default, softer contacts a chip sinks 12 mm into the one it lands on.
    return f"""<mujoco>
      <option timestep="{STEP}"/>
      <default><geom contype="0" conaffinity="{BOARD}" solref=".004 1" friction=".3"/></default>
      <worldbody><geom type="plane" size="0 0 1" conaffinity="{TABLE}"/>{table.surfaces()}{free}{frozen}</worldbody>
    </mujoco>"""
