"""What a machine knows of a refereed game, and what each byte meant."""

from dataclasses import dataclass
from enum import StrEnum

from c4_interfaces.msg import RefereeEvent, RefereeState
from c4_language import Problem
from c4_rules import Move, Position, Turn


class Phase(StrEnum):
    IDLE = RefereeState.IDLE
    NEW = "new"  # after N
    RESUMING = "resuming"  # after R
    LISTING = "listing"  # after R and s or w
    OUR_TURN = RefereeState.OUR_TURN
    THEIR_TURN = RefereeState.THEIR_TURN
    OVER = RefereeState.OVER
    VOID = RefereeState.VOID

    @property
    def published(self) -> str:
        """The graph has one name for the three steps of setting up."""
        return str(RefereeState.SETUP) if self in (Phase.NEW, Phase.RESUMING, Phase.LISTING) else self.value


class Delivery(StrEnum):
    """What became of our last byte."""

    NONE = ""
    PENDING = RefereeState.PENDING
    SENT = RefereeState.SENT
    UNCERTAIN = RefereeState.UNCERTAIN


class Meaning(StrEnum):
    NEW_GAME = RefereeEvent.NEW_GAME
    RESUME = RefereeEvent.RESUME
    SETUP_FIRST = RefereeEvent.SETUP_FIRST
    SETUP_MOVE = RefereeEvent.SETUP_MOVE
    START = RefereeEvent.START
    WAIT = RefereeEvent.WAIT
    THEIR_MOVE = RefereeEvent.THEIR_MOVE
    OUR_MOVE = RefereeEvent.OUR_MOVE
    REJECTED = RefereeEvent.REJECTED


@dataclass(frozen=True, slots=True)
class State:
    game_id: int
    position: Position
    phase: Phase = Phase.IDLE
    history: tuple[Turn, ...] = ()
    turn_began: float = 0.0  # s
    delivery: Delivery = Delivery.NONE
    last_byte: int = 0
    problem: Problem | None = None  # why the latest byte was rejected, or why the position is void

    @property
    def published_id(self) -> int:
        """0 before the first game, while `game_id` is only the number to count on from."""
        return 0 if self.phase is Phase.IDLE else self.game_id


@dataclass(frozen=True, slots=True)
class Event:
    meaning: Meaning
    byte: int
    game_id: int
    ply: int  # moves played before this byte
    move: Move | None = None
    problem: Problem | None = None
