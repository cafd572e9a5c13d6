"""How a rig that somebody has put together differs from its drawing."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from c4_description.table import Placement, Workcell
from c4_sim.scene import Point

BOARD_SHIFT = 0.015  # m
BOARD_TURN = math.radians(4)
ZEROS = tuple(map(math.radians, (2, 2, 2, 2, 10)))  # the wrist's roll is calibrated by eye


@dataclass(frozen=True)
class Flaws:
    """With no arguments, none."""

    shift: Point = (0.0, 0.0)  # of the board on the table, in m
    turn: float = 0.0  # of the board about its middle, in rad
    zeros: Point = (0.0,) * len(ZEROS)  # what each servo reads when its joint is truly at 0, in rad

    @classmethod
    def drawn(cls, seed: int) -> Self:
        """Evenly from all that the limits allow."""
        rng = Random(f"flaws {seed}")
        far, bearing = BOARD_SHIFT * math.sqrt(rng.random()), rng.uniform(0, math.tau)
        shift = (far * math.cos(bearing), far * math.sin(bearing))
        return cls(shift, rng.uniform(-BOARD_TURN, BOARD_TURN), tuple(rng.uniform(-most, most) for most in ZEROS))

    def misplace(self, workcell: Workcell) -> Workcell:
        """The workcell with its boards out of place."""

        def moved(layout: Any) -> Any:
            (x, y, z), yaw = layout.board_at.position, layout.board_at.yaw
            return replace(layout, board_at=Placement((x + self.shift[0], y + self.shift[1], z), yaw + self.turn))

        return replace(workcell, upright=moved(workcell.upright), flat=moved(workcell.flat))
