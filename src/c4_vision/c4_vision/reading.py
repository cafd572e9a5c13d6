"""What one picture shows, and the interfaces of a game's reader and follower."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Protocol

from c4_language import Words, say
from c4_rules import Move, Position
from c4_vision.pixels import Floats, Picture

EMPTY = "."
NO_REASON = Words()


def about_cells(code: str, chosen: Iterable[object]) -> Words:
    numbers = [str(number) for number, is_chosen in enumerate(chosen, 1) if is_chosen]
    return say(code, count=len(numbers), cells=", ".join(numbers))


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
    squares: Floats | None = field(default=None, compare=False)
    """In place of `centres`, for a board of squares: where its lines cross, with one more row and column."""
    changed: tuple[int, ...] = ()
    """The squares of the last move, or those that fit no move."""
    kinds: tuple[int, ...] = ()
    """The kind of piece that clearly stands on each cell, or 0."""

    @property
    def text(self) -> str:
        """The board on one line, as `c4 see` prints it."""
        return "/".join(self.rows)


class Reader(Protocol):
    """Reads one game's board. It reads no clock: the same frames give the same readings.

    One whose grid can be askew may also have `refit(frame)`, which is called before a knock is believed.
    One that cannot tell whose a lone piece is may have `opened_by(side)`, which is told who moves first.
    """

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


class Follower(Protocol):
    """Follows a game's moves, from the position that it is made with. It reads no clock either."""

    @property
    def position(self) -> Position:
        """With all its moves. A picture may add some, or mend an earlier one."""

    @property
    def sure(self) -> int:
        """How many of those moves no later picture is likely to change."""

    @property
    def status(self) -> Status:
        """OK only if the picture shows `position`."""

    @property
    def reason(self) -> Words: ...

    @property
    def cells(self) -> Sequence[int]:
        """Those that changed, or that fit no move."""

    @property
    def choices(self) -> Sequence[Move]:
        """Next moves that it cannot tell apart."""

    @property
    def grid(self) -> Any:
        """None, or something whose `pixels(points)` turns columns and rows into pixels."""

    def see(self, picture: Picture, stamp: float, /) -> object: ...

    def see_still(self, picture: Picture, /) -> object:
        """Take a picture that is all there is to see of its moment."""

    def tell(self, position: Position, /) -> None:
        """Take the game's word, which the board need not show yet."""

    def expect(self, move: Move | None, /) -> None: ...

    def set_corners(self, corners: Any, /) -> None:
        """In pixels, or None to find them. A ValueError if no board can lie between them."""
