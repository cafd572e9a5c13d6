"""The person's hand: it glides from pose to pose, and may do something on arriving."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from c4_rules import EMPTY
from c4_sim.scene import Pose


@dataclass(frozen=True)
class Reach:
    to: Pose
    seconds: float
    then: Callable[[], None] | None = None


class Hand:
    def __init__(self, pose: Pose) -> None:
        self.pose = pose
        self.holding = EMPTY
        self._start = pose
        self._elapsed = 0.0
        self._plan: deque[Reach] = deque()

    @property
    def moving(self) -> bool:
        return bool(self._plan)

    def go(self, *reaches: Reach) -> None:
        self._plan, self._start, self._elapsed = deque(reaches), self.pose, 0.0

    def advance(self, seconds: float) -> None:
        if not self._plan:
            return
        reach = self._plan[0]
        self._elapsed += seconds
        if self._elapsed >= reach.seconds:
            self.pose = self._start = self._plan.popleft().to
            self._elapsed = 0.0
            if reach.then:
                reach.then()
            return
        if reach.to == self._start:
            return
        part = self._elapsed / reach.seconds
        part = part * part * (3 - 2 * part)
        position = (1 - part) * np.array(self._start.position) + part * np.array(reach.to.position)
        rotation = (1 - part) * np.array(self._start.rotation) + part * np.array(reach.to.rotation)
        self.pose = Pose(tuple(position.tolist()), tuple((rotation / np.linalg.norm(rotation)).tolist()))
