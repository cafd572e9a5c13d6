"""Nine reed switches under a tic-tac-toe board: which cells are taken, by whom, and whether the camera agrees."""

from collections.abc import Sequence
from dataclasses import dataclass

from c4_language import Words, say
from c4_rules import GAMES

GAME = "tictactoe"
SIDE = GAMES[GAME].columns
CELLS = SIDE * SIDE
DEBOUNCE_S = 0.2
"""Longer than a contact's bounce, and than a magnet takes to slide over a cell."""
PATIENCE_S = 1.5
"""How long the camera and the switches may differ while one of them catches up."""


class Debouncer:
    """Believes the switches once they have all held still."""

    def __init__(self, hold: float = DEBOUNCE_S) -> None:
        self._hold = hold
        self._showing: tuple[bool, ...] = ()
        self._since = 0.0
        self.taken: tuple[bool, ...] = ()
        """The last steady reading; empty before the first."""

    @property
    def steady(self) -> bool:
        return bool(self.taken) and self._showing == self.taken

    def sense(self, closed: Sequence[bool], stamp: float) -> None:
        if tuple(closed) != self._showing:
            self._showing, self._since = tuple(closed), stamp
        if stamp - self._since >= self._hold:
            self.taken = self._showing


@dataclass(frozen=True)
class Turn:
    """What the game says. Colours are 1 and 2."""

    cells: tuple[int, ...] = ()
    robot: int = 2
    robot_placing: bool = False


class Owners:
    """A new piece is the robot's if the robot is placing one, and otherwise its opponent's, in turn or not."""

    def __init__(self) -> None:
        self._guessed: dict[int, int] = {}

    def cells(self, taken: Sequence[bool], turn: Turn | None) -> tuple[int, ...]:
        """Guesses are kept, so that a piece does not change sides when the turn does."""
        if turn is None:
            return tuple(map(int, taken))
        known = {cell: owner for cell, owner in enumerate(turn.cells) if owner}
        self._guessed = {cell: owner for cell, owner in self._guessed.items() if taken[cell] and cell not in known}
        for cell in range(len(taken)):
            if taken[cell] and cell not in known and cell not in self._guessed:
                robots = turn.robot_placing and turn.robot not in self._guessed.values()
                self._guessed[cell] = turn.robot if robots else 3 - turn.robot
        return tuple((known | self._guessed)[cell] if here else 0 for cell, here in enumerate(taken))


def disagreement(seen: Sequence[int], taken: Sequence[bool]) -> Words:
    """About the cells where camera and switches differ; no words if there are none."""
    camera = ", ".join(str(cell + 1) for cell in range(CELLS) if seen[cell] and not taken[cell])
    switches = ", ".join(str(cell + 1) for cell in range(CELLS) if taken[cell] and not seen[cell])
    if camera and switches:
        return say("vision-both-differ", camera=camera, switches=switches)
    if camera:
        return say("vision-only-camera", camera=camera)
    return say("vision-only-switches", switches=switches) if switches else Words()
