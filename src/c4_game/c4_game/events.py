"""What can happen to the game.

Bags store these by class and field name. A field may be added, with a default; none may be renamed.
"""

from dataclasses import dataclass

from c4_game.state import Arm, Goal, Part, Problem, Referee, Settings, State, View
from c4_rules import Move


@dataclass(frozen=True)
class Checkpoint:
    """The whole state. One opens each game's record, and follows each restart."""

    state: State


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Saw:
    view: View


@dataclass(frozen=True)
class ArmSaid:
    arm: Arm


@dataclass(frozen=True)
class RefereeSaid:
    referee: Referee
    elapsed: float  # s of this turn


@dataclass(frozen=True)
class Silence:
    """The parts whose heartbeats are overdue."""

    parts: frozenset[Part]


@dataclass(frozen=True)
class Answered:
    game_id: int
    ply: int
    move: Move | None
    problem: Problem | None = None
    # What it takes to repeat the search:
    level: str = ""
    seed: int = 0
    nodes: int = 0
    score: int = 0
    proven: bool = False


@dataclass(frozen=True)
class ArmFinished:
    goal: Goal
    problem: Problem | None = None
    released: bool = False


@dataclass(frozen=True)
class NewGame:
    settings: Settings


@dataclass(frozen=True)
class LevelChosen:
    level: str


@dataclass(frozen=True)
class Continue:
    """A person says that what the robot asked for is done."""


@dataclass(frozen=True)
class CarryOn:
    """A person wants to play on from the board that the camera shows."""


@dataclass(frozen=True)
class TakeBack:
    """A person wants their last move back, and with it the robot's answer."""


Event = (
    Checkpoint
    | Tick
    | Saw
    | ArmSaid
    | RefereeSaid
    | Silence
    | Answered
    | ArmFinished
    | NewGame
    | LevelChosen
    | Continue
    | CarryOn
    | TakeBack
)
