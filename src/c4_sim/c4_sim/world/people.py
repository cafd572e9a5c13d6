"""People other than the player: one who reaches in where the arm works, and one who only sits and watches."""

import math
from dataclasses import dataclass
from random import Random

import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_description.table import Placement
from c4_sim.flaws import draw_clothes
from c4_sim.scene import Clothes, Figure, Point, Pose
from c4_sim.table import Table, placed
from c4_sim.world.hand import Hand, Reach
from c4_sim.world.room import Room

WAY = 0.6  # m from where a hand appears to where it stops
SPEEDS = (0.4, 1.6)  # m/s at the fastest point of the way
FOREARM = math.atan2(0.60, 0.30)  # its bearing in hand.xml
BREADTH = ((0.0, 0.0, 0.01), (0.0, 0.045, 0.04), (0.0, -0.045, 0.04), (0.0, 0.0, 0.07))  # of a hand that points along X
TRIES = 60
FIDGET = 3.0  # s between the starts of a sitter's movements


@dataclass(frozen=True)
class Visit:
    """A hand comes in a straight line, stays still, and goes back the same way."""

    target: Point  # of its finger tips, in the table's frame
    bearing: float  # rad from X, of where it comes from
    slope: float  # rad above level
    roll: float
    speed: float  # m/s
    stay: float  # s
    clothes: Clothes

    @classmethod
    def drawn(cls, seed: int, room: Room, table: Table, colour: Point, target: Point | None = None) -> "Visit":
        """By a way that the furniture, and the arm as it stands, leave open. `colour` is the table top's."""
        rng = Random(f"visit {seed}")
        manner = rng.uniform(-0.4, 0.4), rng.uniform(*SPEEDS), rng.uniform(0.5, 1.5), draw_clothes(rng, colour)
        tried = []
        for _ in range(TRIES):
            visit = cls(target or _at_work(table, rng), rng.uniform(0, math.tau), rng.uniform(0.05, 0.8), *manner)
            if (free := visit._free(room)) >= WAY:
                return visit
            tried.append((free, visit))
        return max(tried, key=lambda each: each[0])[1]

    @property
    def seconds(self) -> float:
        """Each way. A hand speeds up and slows down, so its mean speed is two thirds of its greatest."""
        return 1.5 * WAY / self.speed

    def hand(self) -> Hand:
        rotation, turn = np.empty(4), np.empty(4)
        mujoco.mju_euler2Quat(turn, np.array([self.bearing, -self.slope, self.roll]), "zyx")
        mujoco.mju_mulQuat(rotation, turn, np.array(Placement(yaw=-FOREARM).quaternion))
        away, there = (
            Pose(tuple(np.add(self.target, far * self._outwards).tolist()), tuple(rotation.tolist()))
            for far in (WAY, 0.0)
        )
        hand = Hand(away)
        hand.go(Reach(there, self.seconds), Reach(there, self.stay), Reach(away, self.seconds))
        return hand

    @property
    def _outwards(self) -> NDArray[np.float64]:
        return np.array(Placement(yaw=self.bearing).direction((math.cos(self.slope), 0.0, math.sin(self.slope))))

    def _free(self, room: Room) -> float:
        edges = map(Placement(self.target, self.bearing).on_table, BREADTH)
        return min(room.free_run(edge, tuple(self._outwards)) for edge in edges)


def _at_work(table: Table, rng: Random) -> Point:
    """Over the board half of the time, and otherwise anywhere on the way there from the dispenser."""
    cell = table.release_pose(rng.randrange(table.rows * table.columns)).position
    x, y, z = np.add(cell, max(0.0, rng.uniform(-1, 1)) * np.subtract(table.supply.position, cell)).tolist()
    return x + rng.uniform(-0.03, 0.03), y + rng.uniform(-0.03, 0.03), z + rng.uniform(0.01, 0.10)


class Sitter:
    """Leans, turns and shuffles every few seconds, and is still in between."""

    def __init__(self, seed: int, colour: Point) -> None:
        self._seed, self._clothes = seed, draw_clothes(Random(f"sitter {seed}"), colour)
        self._count, self._poses = 0, (self._posture(0), self._posture(1))

    def figure(self, seat: Placement, time: float) -> Figure:
        count, since = divmod(time, FIDGET)
        if count != self._count:
            self._count = int(count)
            self._poses = self._posture(self._count), self._posture(self._count + 1)
        (before, after), rotation = self._poses, np.empty(4)
        x, y, *angles = before + (after - before) * (1 - math.cos(math.pi * min(since, 1.0))) / 2
        mujoco.mju_euler2Quat(rotation, np.array(angles), "xyz")
        return Figure(placed(seat, (x, y, 0.0), tuple(rotation.tolist())), self._clothes)

    def _posture(self, count: int) -> NDArray[np.float64]:
        most = np.array([0.07, 0.03, 0.12, 0.12, 0.25])
        return np.random.default_rng([abs(self._seed), count]).uniform(-most, most)
