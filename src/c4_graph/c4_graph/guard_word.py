"""What the guard last said, for whoever obeys it."""

import math

from c4_language import Problem, say

SILENCE = 1.0  # s
SILENT = Problem("guard_silent", say("guard-silent"))


class GuardWord:
    """A guard that is expected, or has once been heard, holds the arm by its silence too. Any thread may ask."""

    def __init__(self, expected: bool = False) -> None:
        self._word: tuple[Problem | None, float] | None = (None, -math.inf) if expected else None

    @property
    def last(self) -> Problem | None:
        """However long ago it was said."""
        return self._word[0] if self._word else None

    def hear(self, clear: bool, why: Problem | None, now: float) -> None:
        self._word = (None if clear else why or Problem("held", say("guard-hand")), now)

    def hold(self, now: float) -> Problem | None:
        if (word := self._word) is None:
            return None
        return SILENT if now - word[1] > SILENCE else word[0]
