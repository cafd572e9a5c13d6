"""Decides what the simulated person does next, by comparing the table with what the game says it should be."""

from dataclasses import dataclass

from c4_sim.values import Cells, other

Move = tuple[int, int, int]  # kind, row, column


@dataclass(frozen=True)
class Truth:
    """What is on the simulated table."""

    game: str
    cells: Cells
    dispenser_chips: int
    hand_busy: bool


@dataclass(frozen=True)
class Match:
    """The game, as the game node or the referee tells it."""

    game_id: int
    game: str
    robot_colour: int
    phase: str
    cells: Cells
    ply: int
    problem: str = ""
    their_last_move: tuple[Cells, Move] | None = None  # under a referee, and the board before it


@dataclass(frozen=True)
class SetTable:
    game: str
    cells: Cells
    robot_colour: int


@dataclass(frozen=True)
class Refill:
    then_continue: bool = False


@dataclass(frozen=True)
class Think:
    match: Match


@dataclass(frozen=True)
class MakeMove:
    move: Move
    colour: int


Errand = SetTable | Refill | Think | MakeMove


class Person:
    """Call `done` when an errand has been carried out; until then `next` keeps asking for it."""

    def __init__(self, plays: bool) -> None:
        self._plays = plays
        self._laid: tuple[int, str, int] | None = None
        self._relayed = -1  # the ply up to which the table follows the referee
        self._choice: tuple[Match, Move] | None = None

    def next(self, match: Match, truth: Truth) -> Errand | None:
        if not match.game or match.phase == "waiting":
            return None
        fresh = self._laid != _identity(match)
        if match.phase == "clearing":
            due = fresh or any(truth.cells) or truth.game != match.game
            return SetTable(match.game, (), match.robot_colour) if due else None
        # A board that was already empty is cleared too quickly to be seen.
        if truth.game != match.game or (fresh and match.ply == 0 and not any(truth.cells) and not truth.hand_busy):
            return SetTable(match.game, match.cells, match.robot_colour)
        if not self._plays:
            return None
        if refill := _refill(match, truth):
            return refill
        if match.phase != "opponent_turn" or match.problem or truth.hand_busy or truth.cells != match.cells:
            return None
        if self._choice and self._choice[0] == match:
            return MakeMove(self._choice[1], other(match.robot_colour))
        return Think(match)

    def next_refereed(self, match: Match, truth: Truth) -> Errand | None:
        if match.phase in ("idle", "void"):
            return None
        set_table = SetTable(match.game, match.cells, match.robot_colour)
        before = match.their_last_move[0] if match.their_last_move else None
        if self._laid is None and any(truth.cells) and (truth.cells == before or _up_to_date(match, truth)):
            # Started again in mid-game, with a table that need not be set.
            self._laid, self._relayed = _identity(match), match.ply - (truth.cells == before)
        if self._laid != _identity(match) or truth.game != match.game:
            return set_table
        if match.phase == "setup" and truth.cells != match.cells:
            return set_table
        if match.their_last_move and self._relayed < match.ply:
            if truth.cells == before:
                return MakeMove(match.their_last_move[1], other(match.robot_colour))
            # The robot's own chip may still be falling; failing that, the bytes rule.
            return None if truth.hand_busy else set_table
        return _refill(match, truth)

    def chose(self, match: Match, move: Move) -> None:
        self._choice = match, move

    def done(self, errand: Errand, match: Match) -> None:
        if isinstance(errand, SetTable):
            self._laid = _identity(match)
        if isinstance(errand, SetTable | MakeMove):
            self._relayed = match.ply


def _identity(match: Match) -> tuple[int, str, int]:
    return match.game_id, match.game, match.robot_colour


def _up_to_date(match: Match, truth: Truth) -> bool:
    """On the robot's turn the table may rightly show a move whose byte has not gone yet."""
    ours, theirs = (
        abs(truth.cells.count(colour) - match.cells.count(colour))
        for colour in (match.robot_colour, other(match.robot_colour))
    )
    return truth.cells == match.cells or (match.phase == "our_turn" and (ours, theirs) == (1, 0))


def _refill(match: Match, truth: Truth) -> Refill | None:
    if match.problem == "dispenser_empty":
        return Refill()
    # The arm's count can be wrong, and then the game knows only that the gripper keeps coming up empty.
    return Refill(then_continue=True) if match.problem == "need_help" and not truth.dispenser_chips else None
