"""What one picture shows, and the interface of a game's reader."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Protocol

from c4_language import Words
from c4_vision.pixels import Floats, Picture

EMPTY = "."
NO_REASON = Words()


class Status(Enum):
    """Whether the board can be seen, or why not. A reader gives only the first five."""

    OK = "ok"
    COVERED = "covered"
    CUT_OFF = "cut_off"
    NO_BOARD = "no_board"
    UNSURE = "unsure"
    SETTLING = "settling"
    DARK = "dark"
    FROZEN = "frozen"
    NO_CAMERA = "no_camera"


@dataclass(frozen=True)
class Reading:
    """One picture's board. Per-cell fields run row by row from the top left, or are empty."""

    status: Status
    reason: Words = NO_REASON
    """Why the status is not OK, and what to do about it."""
    rows: tuple[str, ...] = ()
    """A letter a cell, top row first. Only a guess unless the status is OK."""
    confidence: tuple[float, ...] = ()
    covered: tuple[bool, ...] = ()
    centres: Floats | None = field(default=None, compare=False)
    """Rows x columns x 2: where each cell is in the picture, in pixels (x, y)."""
    at_rest: bool = True
    """False if a piece is where it cannot stay, as a chip above an empty hole."""
    by_colour: bool = True
    """False if the letters name shapes, so that O is a ring and not orange."""

    @property
    def text(self) -> str:
        """The board on one line, as `c4 see` prints it."""
        return "/".join(self.rows)


class Reader(Protocol):
    """Reads one game's board. It reads no clock: the same frames give the same readings."""

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""

    @property
    def pieces(self) -> str:
        """The two letters that stand for 1 and 2 on the graph."""

    def read(self, picture: Picture) -> Reading:
        """Read one picture on its own, remembering nothing."""

    def track(self, frame: Picture) -> Reading:
        """Read a camera's next frame, helped by earlier ones. Any time may have passed."""

    def learn(self) -> None:
        """Take the last tracked frame's reading as true: it has held steady."""
