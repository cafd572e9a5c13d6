"""The protocol's bytes, and the one place where a sender's column becomes a column of the picture."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, get_args

from c4_language import say
from c4_rules import Kind, Move, Position, Rules, RulesError

Game = Literal["connect4", "popout"]
GAMES = get_args(Game)
TURN_LIMIT = 20.0  # s from the byte received to the byte sent
COLUMNS = 7
PADDING = b"\r\n \0"  # a host is often a person at a terminal
_COLUMN_ONE = {Kind.DROP: ord("1"), Kind.POP: ord("a")}


class Signal(IntEnum):
    """What only the host says."""

    NEW = ord("N")
    RESUME = ord("R")
    START = ord("S")
    WAIT = ord("W")
    YOU_FIRST = ord("s")
    OPPONENT_FIRST = ord("w")


def kind_of(byte: int) -> Kind | None:
    """Which kind of move the byte is, if it is a move at all."""
    return next((kind for kind, first in _COLUMN_ONE.items() if first <= byte < first + COLUMNS), None)


def spell(byte: int) -> str:
    """The byte as it is safe to show, such as `'N' (0x4E)`."""
    return f"'{chr(byte)}' (0x{byte:02X})" if 0x20 < byte < 0x7F else f"0x{byte:02X}"


@dataclass(frozen=True, slots=True)
class Frame:
    """How the senders' columns lie in a picture of the board, which is taken from the near machine's side."""

    from_right: bool = True  # a machine's column 1 is on its own right
    facing: bool = True  # the far machine counts from the other end

    def encode(self, move: Move, *, near: bool) -> int:
        return _COLUMN_ONE[move.kind] + self._convert(move.column, near)

    def decode(self, byte: int, rules: Rules, position: Position, *, near: bool) -> Move:
        """The legal move that the byte names; otherwise a RulesError says why there is none."""
        kind = kind_of(byte)
        if kind is None:
            raise RulesError("unknown_byte", say("referee-not-a-move"))
        column = self._convert(byte - _COLUMN_ONE[kind], near)
        if rules.outcome(position):
            raise RulesError("game_over", say("referee-game-over"))
        for move in rules.moves(position):
            if (move.kind, move.column) == (kind, column):
                return move
        if kind is Kind.DROP:
            raise RulesError("column_full", say("referee-column-full", column=column + 1))
        if rules.name != "popout":
            raise RulesError("pop_not_allowed", say("referee-pop-not-allowed"))
        raise RulesError("wrong_pop", say("referee-wrong-pop", column=column + 1))

    def _convert(self, column: int, near: bool) -> int:
        """Either way between wire and picture, counting from 0: a reflection is its own inverse."""
        reflected = self.from_right != (self.facing and not near)
        return COLUMNS - 1 - column if reflected else column
