"""A game as the host sees it: how it opens on the wire, and how it ended."""

from dataclasses import dataclass, replace
from enum import StrEnum

from c4_graph.errors import UsageError
from c4_referee.codec import Frame, Signal
from c4_rules import Colour, Move, Position, Rules, RulesError


class Reason(StrEnum):
    FOUR = "four"
    DRAW = "draw"
    OVERTIME = "overtime"
    ILLEGAL = "illegal"
    RESIGNED = "resigned"
    BROKEN = "broken"


class Forfeit(Exception):
    """The side to move loses by a ruling. The text says what it did, as in "resigned"."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Result:
    winner: Colour | None
    reason: Reason
    moves: str


@dataclass(frozen=True, slots=True)
class Opening:
    """A new game, or with `moves` (even none) a resume. `to_move` overrules the count of chips."""

    first: Colour
    moves: str | None = None
    to_move: Colour | None = None

    def position(self, rules: Rules) -> Position:
        position = rules.position_after(self.moves or "", self.first)
        return replace(position, to_move=self.to_move or position.to_move)


def check_unfinished(rules: Rules, moves: str, where: str) -> None:
    """Refuses moves from which a game cannot be resumed, in a sentence that starts with `where`."""
    try:
        over = rules.outcome(rules.position_after(moves))
    except RulesError as error:
        raise UsageError(f"{where} {error}") from None
    if over:
        raise UsageError(f"{where} the game is over after {moves}")


@dataclass(frozen=True, slots=True)
class GameCodec:
    """The bytes of a game whose picture is taken from the `near` colour's side."""

    rules: Rules
    frame: Frame
    near: Colour

    def encode(self, move: Move, mover: Colour) -> bytes:
        return bytes([self.frame.encode(move, near=mover is self.near)])

    def decode(self, byte: int, position: Position) -> Move:
        return self.frame.decode(byte, self.rules, position, near=position.to_move is self.near)

    def setup(self, opening: Opening, receiver: Colour) -> bytes:
        """All that comes before S or W. Both machines get the same list, each byte in its mover's frame."""
        if opening.moves is None:
            return bytes([Signal.NEW])
        data = bytes([Signal.RESUME, Signal.YOU_FIRST if receiver is opening.first else Signal.OPPONENT_FIRST])
        position = self.rules.start(opening.first)
        for letter in opening.moves:
            move = self.rules.parse_move(position, letter)
            data += self.encode(move, position.to_move)
            position = self.rules.play(position, move)
        return data
