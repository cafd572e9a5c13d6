"""Where vision says that the boards are, and the rig that suits them there."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from c4_arm.rig import Layout, Pose, Rig
from c4_arm.rig.safety import UnsafePath
from c4_arm.rig.stations import with_board_at
from c4_geometry.shapes import Array
from c4_language import Problem, Words, say

SAME = 0.0005  # m
FURTHEST = 0.08  # m from where it was set up; beyond this, the board may be among things that the rig knows nothing of
RADIUS = 0.15  # m from a board's middle, at which its turn is counted


class Boards:
    """A board's pose is its x, y and yaw. One thread tells it the news, and any may ask."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._layout_at = lru_cache(maxsize=8)(self._solve)
        self.seen: dict[str, Pose] = {}  # by the layout's name
        self.doubt: Problem | None = None  # vision's own

    def see(self, pose: Array) -> bool:
        """Takes a 4x4 from board/pose, whose Z comes out of the board's face. Returns whether the board has moved."""
        flat = abs(pose[2, 2]) > 0.5
        now: Pose = (float(pose[0, 3]), float(pose[1, 3]), math.atan2(pose[1, 0], pose[0, 0]))
        layout = next((one for one in self._rig.layouts.values() if one.board.flat == flat), None)
        if not (layout and layout.games and layout.board_pose):
            return False
        before = self.seen.get(layout.name)
        now = next((one for one in (layout.board_pose, before) if one and _apart(one, now) < SAME), now)
        self.seen[layout.name] = now
        return now != before

    def problem(self, layout: Layout) -> Problem | None:
        """Why the arm may not go to this board."""
        found = self._layout_at(layout.name, pose) if (pose := self.seen.get(layout.name)) else None
        refusal = Problem("board_moved", say("arm-board-moved", why=found)) if isinstance(found, Words) else None
        return self.doubt or refusal

    def note(self, layout: Layout) -> Pose:
        """For the journal: where the board was at set-up, and where it is. Empty until vision has said."""
        pose = self.seen.get(layout.name)
        return (*self._rig.layouts[layout.name].board_pose, *pose) if pose else ()

    def rig_as(self, notes: Mapping[str, Pose]) -> Rig:
        """A note from before the last set-up counts for nothing."""
        layouts = dict(self._rig.layouts)
        for name, layout in layouts.items():
            if len(note := notes.get(name, ())) == 6 and note[:3] == layout.board_pose and layout.games:
                found = self._layout_at(name, note[3:])
                layouts[name] = found if isinstance(found, Layout) else layout
        return replace(self._rig, layouts=layouts)

    def _solve(self, name: str, pose: Pose) -> Layout | Words:
        layout = self._rig.layouts[name]
        if pose == layout.board_pose:
            return layout
        if not _apart(pose, layout.board_pose) < FURTHEST:
            return say("arm-too-far", most=round(FURTHEST * 100))
        try:
            return with_board_at(self._rig, layout, pose)
        except UnsafePath as refusal:
            return refusal.words


def _apart(one: Pose, other: Pose) -> float:
    return math.dist(one[:2], other[:2]) + RADIUS * abs(math.remainder(one[2] - other[2], math.tau))
