"""The values that every game is made of: boards, moves and positions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

EMPTY = 0
_LETTERS = {".": EMPTY, "R": 1, "X": 1, "Y": 2, "O": 2}


class Colour(IntEnum):
    """A side. Red is X and yellow is O in tic-tac-toe."""

    RED = 1
    YELLOW = 2

    @property
    def other(self) -> Colour:
        return Colour.YELLOW if self is Colour.RED else Colour.RED


COLOUR_NAMES = {colour.name.lower(): colour for colour in Colour}


class Kind(IntEnum):
    DROP = 1
    POP = 2
    PLACE = 3


@dataclass(frozen=True, slots=True)
class Move:
    """The cell, counted from 0, that a chip lands in, is set on, or is popped from."""

    kind: Kind
    row: int
    column: int

    @classmethod
    def of(cls, message: Any) -> Move:
        """From anything with the same fields, such as a ROS message."""
        return cls(Kind(message.kind), int(message.row), int(message.column))


@dataclass(frozen=True, slots=True)
class Board:
    """Cells in reading order: top row first, as the camera sees it."""

    rows: int
    columns: int
    cells: tuple[int, ...]

    @classmethod
    def empty(cls, rows: int, columns: int) -> Board:
        return cls(rows, columns, (EMPTY,) * (rows * columns))

    @classmethod
    def of(cls, message: Any) -> Board:
        """From anything with the same fields, such as a ROS message."""
        return cls(int(message.rows), int(message.columns), tuple(map(int, message.cells)))

    @classmethod
    def parse(cls, text: str) -> Board:
        """From rows joined by slashes, such as `X../.O./...`."""
        rows = text.split("/")
        if len(set(map(len, rows))) != 1 or not set(text) <= {"/", *_LETTERS}:
            raise ValueError(f"{text!r} is not a board: write equal rows of . R Y (or . X O), joined by /")
        return cls(len(rows), len(rows[0]), tuple(_LETTERS[letter] for row in rows for letter in row))

    def text(self, letters: str = ".RY") -> str:
        flat = "".join(letters[cell] for cell in self.cells)
        return "/".join(flat[start : start + self.columns] for start in range(0, len(flat), self.columns or 1))

    def index(self, row: int, column: int) -> int:
        return row * self.columns + column

    def at(self, row: int, column: int) -> int:
        return self.cells[row * self.columns + column]

    def with_cell(self, row: int, column: int, value: int) -> Board:
        index = self.index(row, column)
        return Board(self.rows, self.columns, (*self.cells[:index], int(value), *self.cells[index + 1 :]))

    def mirrored(self) -> Board:
        """As seen from the other side."""
        cells = (self.at(row, column) for row in range(self.rows) for column in reversed(range(self.columns)))
        return Board(self.rows, self.columns, tuple(cells))


@dataclass(frozen=True, slots=True)
class Position:
    """Whose turn it is need not follow from the count of chips: a referee may order otherwise."""

    board: Board
    to_move: Colour
    ply: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """A move that was played."""

    before: Board
    colour: Colour
    move: Move

    @classmethod
    def of(cls, message: Any) -> Turn:
        """From anything with the same fields, such as a ROS message."""
        return cls(Board.of(message.before), Colour(message.colour), Move.of(message.move))


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. A draw has no winner and no cells."""

    winner: Colour | None
    cells: tuple[int, ...] = ()
