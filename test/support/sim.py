"""Drives the simulated world with no ROS, by an inverse kinematics of its own for a tool that points down."""

import math

from c4_description.table import EPSON_C3
from c4_sim.world.controller import Waypoint
from c4_sim.world.world import World

WAITING = (0.0, 0.3165, 0.270)
PICK = (-0.220, 0.320, 0.225)


def pointing_down(x, y, z):
    out, up = math.hypot(x, y) - 0.100, z + 0.175 - 0.320
    bend, line = math.acos(math.hypot(out, up) / 0.500), math.atan2(up, out)
    turn = math.atan2(-x, y)
    return turn, line + bend - math.pi / 2, math.pi / 2 - 2 * bend, 0.0, bend - line - math.pi / 2, -turn


def cells(*rows):
    """The bottom rows of a Connect 4 board."""
    return tuple(map(int, "".join(rows).rjust(42, "0")))


class DrivenWorld(World):
    def __init__(self, game="connect4", board=(), seed=0, workcell=EPSON_C3):
        super().__init__(game, 1, seed, workcell)
        self.set_board(game, board, 1)

    def settle(self):
        for _ in range(500):
            self.advance(0.02)
            if not self.moving:
                return
        raise AssertionError("the world did not come to rest in 10 s")

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.advance(0.1)

    def go(self, *places):
        for place in places:
            self.arm.follow(self.arm.names, [Waypoint(0.3, pointing_down(*place))])
            self.settle()

    def set_gap(self, gap):
        self.finger.follow(["finger"], [Waypoint(0.1, (gap,))])

    def fetch(self):
        self.go((*PICK[:2], 0.270), PICK)
        self.set_gap(0.0)
        self.settle()
        self.go((*PICK[:2], 0.270), WAITING)

    def carry(self, column, error=0.0):
        self.fetch()
        self.go((0.105 - 0.035 * column, 0.450 + error, 0.260))
        self.set_gap(0.02)

    def drop(self, column, error=0.0):
        self.carry(column, error)
        self.settle()
        self.go(WAITING)
