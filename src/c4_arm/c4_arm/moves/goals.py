"""What the arm can be asked to do, and how it answers."""

from dataclasses import dataclass
from enum import StrEnum

from c4_interfaces import msg


class Code(StrEnum):
    BUSY = msg.Problem.BUSY
    STALE = msg.Problem.STALE
    BAD_MOVE = msg.Problem.BAD_MOVE
    DISARMED = msg.Problem.DISARMED
    STOPPED = msg.Problem.STOPPED
    NOT_STOPPED = msg.Problem.NOT_STOPPED
    CANCELLED = msg.Problem.CANCELLED
    GAME_SILENT = msg.Problem.GAME_SILENT
    DISPENSER_EMPTY = msg.Problem.DISPENSER_EMPTY
    GRIPPER_EMPTY = msg.Problem.GRIPPER_EMPTY
    UNSAFE_PATH = msg.Problem.UNSAFE_PATH
    DRIVER_FAULT = msg.Problem.DRIVER_FAULT
    STARTING = msg.Problem.STARTING
    BAD_COUNT = msg.Problem.BAD_COUNT
    MOVE_BY_HAND = msg.Problem.MOVE_BY_HAND
    JOURNAL_UNWRITABLE = "journal_unwritable"


class Phase(StrEnum):
    IDLE = ""
    STOWING = msg.ArmState.STOWING
    FETCHING = msg.ArmState.FETCHING
    CARRYING = msg.ArmState.CARRYING
    RELEASING = msg.ArmState.RELEASING
    POPPING = msg.ArmState.POPPING
    RETRACTING = msg.ArmState.RETRACTING
    ASKING = msg.ArmState.ASKING


@dataclass(frozen=True)
class Problem:
    code: Code
    text: str
    cells: tuple[int, ...] = ()


BUSY = Problem(Code.BUSY, "The arm is busy with another goal. Wait for it, or cancel it.")
STALE = Problem(Code.STALE, "The arm has already been asked for a later move.")
DISARMED = Problem(Code.DISARMED, "The arm is not armed. Stand clear, then arm it on the page or with `c4 arm reset`.")
STARTING = Problem(Code.STARTING, "The arm is waiting for the simulator.")
STOPPED = Problem(Code.STOPPED, "The arm was stopped. When it is safe, reset it on the page or with `c4 arm reset`.")
STOPPING = Problem(Code.STOPPED, "The arm has been told to stop, but its sensors do not yet show it at rest.")
CANCELLED = Problem(Code.CANCELLED, "The goal was cancelled, and the arm stopped where it was.")
GAME_SILENT = Problem(
    Code.GAME_SILENT, "The game stopped answering, so the arm stopped. It goes on when the game answers again."
)
DISPENSER_EMPTY = Problem(Code.DISPENSER_EMPTY, "The dispenser is empty. Fill it, and then run `c4 arm reload`.")
OTHER_COLOUR = Problem(
    Code.DISPENSER_EMPTY, "The robot has changed colour. Refill the dispenser, and then run `c4 arm reload`."
)
CANNOT_POP = Problem(Code.MOVE_BY_HAND, "This arm has no poses for popping, so a person must pop the chip.")
GRIPPER_EMPTY = Problem(
    Code.GRIPPER_EMPTY, "The gripper came up empty. Check that the dispenser is not empty or jammed."
)


def unwritable(why: str) -> Problem:
    advice = "Make room on the disk, or let c4 write to it."
    return Problem(Code.JOURNAL_UNWRITABLE, f"The arm will not move. {advice} Its journal cannot be written: {why}")


class Refused(Exception):
    """Ends a goal with a problem."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.text)
        self.problem = problem


@dataclass(frozen=True)
class PlayMove:
    game_id: int  # 0 is outside any game, and is never stored
    ply: int
    attempt: int
    game: str
    kind: int
    row: int
    column: int
    colour: int = 0

    @property
    def key(self) -> tuple[int, int, int]:
        return (self.game_id, self.ply, self.attempt)


@dataclass(frozen=True)
class Step:
    step: str  # a key of routines.STEPS
    game: str = "connect4"
    row: int = 0
    column: int = 0
    game_id: int = 0


Goal = PlayMove | Step


@dataclass(frozen=True)
class Outcome:
    problem: Problem | None = None
    released: bool = False  # the chip may have left the gripper, or the pop was pressed


@dataclass(frozen=True)
class State:
    """As in the ArmState message."""

    driver: str
    games: tuple[str, ...]
    by_hand: bool = False
    armed: bool = False
    stopped: bool = False
    busy: bool = False
    phase: str = ""
    clear: bool = False
    holding: bool = False
    chips_left: int = 0
    hidden_cells: tuple[int, ...] = ()
    problem: Problem | None = None
    request: Problem | None = None
