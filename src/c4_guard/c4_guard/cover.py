"""The guard of a rig with no calibration or no model: cells that vision finds covered, and the arm does not hide."""

import math
from collections.abc import Iterable

from c4_guard import holds
from c4_interfaces.msg import BoardView
from c4_language import Problem

PICTURE_LAG = 1.0  # s for which pictures may still show the arm where it was
SILENCE = 1.0  # s
SEEING = (BoardView.STEADY, BoardView.SETTLING, BoardView.COVERED)
BLIND = {BoardView.DARK: holds.COVERED, BoardView.FROZEN: holds.FROZEN, BoardView.NO_CAMERA: holds.NO_PICTURES}


class Cover:
    """It reads no clock."""

    def __init__(self) -> None:
        self._status, self._heard_at = "", -math.inf
        self._hidden: set[int] = set()
        self._uncovered: dict[int, float] = {}  # when the arm left each cell
        self._all_is_arm = False  # a person has said so; it counts until the arm leaves the board
        self._hand: set[int] = set()
        self._hand_since = 0.0

    def hear_arm(self, hidden: Iterable[int], now: float) -> None:
        before, self._hidden = self._hidden, set(hidden)
        self._uncovered |= dict.fromkeys(before - self._hidden, now)
        self._all_is_arm &= bool(self._hidden)

    def hear_view(self, status: str, covered: Iterable[int], now: float) -> None:
        """A hand stays until it is seen to have gone: close to the lens, it makes the picture dark or unreadable."""
        self._status, self._heard_at = status, now
        if status in SEEING:
            self._hand_since = self._hand_since if self._hand else now
            self._hand = set(covered) - self._own(now) if status == BoardView.COVERED else set()

    def hold(self, now: float) -> Problem | None:
        if now - self._heard_at > SILENCE:
            return holds.NO_VISION
        if self._status in BLIND and not (self._status == BoardView.DARK and self._own(now)):
            return BLIND[self._status]
        if not self._hand or self._all_is_arm:
            return None
        # A camera that looks from the side sees the arm over other cells than it says that it hides.
        doubtful = (self._hidden or self._status not in SEEING) and now - self._hand_since > holds.STAYS
        why = holds.OBSTACLE if doubtful else holds.HAND
        return Problem(why.code, why.words, sorted(self._hand))

    def accept(self, now: float) -> None:
        """Takes a person's word that no hand is there. That counts only where the camera cannot tell."""
        if (hold := self.hold(now)) and hold.code == holds.OBSTACLE.code:
            self._hand, self._all_is_arm = set(), bool(self._hidden)

    def _own(self, now: float) -> set[int]:
        return self._hidden | {cell for cell, time in self._uncovered.items() if now - time < PICTURE_LAG}
