"""The truth about a hand and a space, for benchmarks: when it came, and how long the arm went on moving."""

from dataclasses import dataclass

from c4_sim.scene import Point
from c4_sim.world.world import World


@dataclass
class Watch:
    """Of a box in the table's frame, or a point if `low` is `high`. It heeds the visiting hand, and the player's."""

    low: Point
    high: Point
    within: float = 0.0  # m
    entered: float | None = None  # when any part of a hand or its forearm first was that near
    left: float | None = None
    stopping: float = 0.0  # s from then to the arm's last motion before the hand left
    touched: bool = False

    def look(self, world: World, time: float) -> None:
        self.touched |= "hand" in world.touching
        if self.left is not None:
            return
        if world.room.hand_distance(self.low, self.high) <= self.within:
            self.entered = time if self.entered is None else self.entered
            if not world.arm_at_rest:
                self.stopping = time - self.entered
        elif self.entered is not None:
            self.left = time
