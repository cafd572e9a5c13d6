"""The binding to the C search. ctypes releases the GIL for each call."""

import ctypes
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from functools import cache
from operator import itemgetter
from pathlib import Path

from c4_graph.errors import UsageError
from c4_graph.installed import installed
from c4_rules import Colour, Position

LIBRARY = "libc4search.so"
BEYOND = 99  # outside every score
NO_LIMIT = 2**64 - 1
SEEN_WIN = 10_000  # a PopOut guess beyond this has seen the game end
ODDS_UNIT = 256  # any other is the logarithm of the odds, in these parts
BOOK_RECORD = 5  # bytes
MAX_THREADS = 64
MAX_TABLE_MB = 16384
_DONE, _STOPPED = 0, 1

# The chips of the side to move and of the other side: a byte for each column, the bottom row in bit 0.
Chips = tuple[int, int]

_SPARE = 42  # the index of an empty cell that is added to the board, for the bits above each column
_BITS = itemgetter(*((5 - bit % 8) * 7 + bit // 8 if bit % 8 < 6 else _SPARE for bit in reversed(range(56))))
_DIGITS = {Colour.RED: bytes.maketrans(b"\0\1\2", b"010"), Colour.YELLOW: bytes.maketrans(b"\0\1\2", b"001")}


def chips_of(position: Position) -> Chips:
    cells = bytes(_BITS((*position.board.cells, 0)))
    mover = position.to_move
    return int(cells.translate(_DIGITS[mover]), 2), int(cells.translate(_DIGITS[mover.other]), 2)


@cache
def _library(path: Path | None) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(str(path or installed("c4_brain", f"lib/{LIBRARY}") or LIBRARY))
    except OSError as error:
        raise UsageError(f"the C search is not built ({error}); run ./c4, pip install or colcon build") from None
    signatures: dict[str, tuple[type | None, list[type]]] = {
        "c4_create": (c_void_p, [c_size_t, c_int, c_int]),
        "c4_destroy": (None, [c_void_p]),
        "c4_use_book": (None, [c_void_p, c_char_p, c_size_t]),
        "c4_forget": (None, [c_void_p]),
        "c4_begin": (None, [c_void_p, c_double]),
        "c4_limit_nodes": (None, [c_void_p, c_uint64]),
        "c4_nodes": (c_uint64, [c_void_p]),
        "c4_seconds": (c_double, [c_void_p]),
        "c4_cancel": (None, [c_void_p, c_int]),
        "c4_solve": (c_int, [c_void_p, c_uint64, c_uint64, c_int, c_int, c_void_p]),
        "c4_order": (c_int, [c_uint64, c_uint64, c_int, c_void_p]),
        "c4_popout_wins": (c_int, [c_void_p, c_uint64, c_uint64, c_int, c_int, c_int, c_void_p]),
        "c4_notes_bytes": (c_size_t, []),
        "c4_popout_guess": (c_int, [c_void_p, c_void_p, c_uint64, c_uint64, c_int, c_int, c_int, c_int, c_void_p]),
    }
    for name, (result, arguments) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class Engine:
    """One transposition table and its limits; c4search.h has the details. Only `cancel` is for other threads."""

    def __init__(
        self,
        table_mb: int = 64,
        threads: int = 1,
        book: bytes | None = None,
        *,
        portable: bool = False,
        library: Path | None = None,
    ) -> None:
        self._c = _library(library)
        self._solver = self._c.c4_create(table_mb << 20, threads, portable)
        if not self._solver:
            raise UsageError(f"there is not enough memory for a search table of {table_mb} MB; ask for a smaller one")
        weakref.finalize(self, self._c.c4_destroy, self._solver).atexit = False  # a thread may be searching at exit
        self._book = book  # C only borrows it
        self._c.c4_use_book(self._solver, book, len(book or b"") // BOOK_RECORD)
        self._result = (c_int * 7)()
        self._notes: ctypes.Array[ctypes.c_char] | None = None  # made for the first guess
        self._limit = NO_LIMIT
        self.cancelled = False
        self.interrupted = False  # the deadline or `cancel` has stopped a search since `begin`

    @property
    def nodes(self) -> int:
        return int(self._c.c4_nodes(self._solver))

    @property
    def seconds(self) -> float:
        """Spent in the C search since `begin`."""
        return float(self._c.c4_seconds(self._solver))

    @property
    def exhausted(self) -> bool:
        return self.interrupted or self.nodes >= self._limit

    def forget(self) -> None:
        self._c.c4_forget(self._solver)
        self._notes = None

    def begin(self, seconds: float | None = None, nodes: int | None = None) -> None:
        """Counts nodes from zero, and sets limits on all the searches that follow, together."""
        self._c.c4_begin(self._solver, -1 if seconds is None else max(seconds, 0))
        self._set_limit(NO_LIMIT if nodes is None else min(nodes, NO_LIMIT))
        self.interrupted = False

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """A tighter limit for a while. With no nodes, the table and the static rules still answer."""
        outer = self._limit
        self._set_limit(min(outer, self.nodes + nodes))
        try:
            yield
        finally:
            self._set_limit(outer)

    def cancel(self, *, cancelled: bool = True) -> None:
        self.cancelled = cancelled
        self._c.c4_cancel(self._solver, cancelled)

    def bounds(self, chips: Chips, low: int = -BEYOND, high: int = BEYOND) -> tuple[int, int]:
        """Bounds on a Connect 4 score. Limits allowing, they meet, or show it is at most `low` or at least `high`."""
        self._finished(self._c.c4_solve(self._solver, *chips, low, high, self._result))
        return self._result[0], self._result[1]

    def order(self, chips: Chips, *, attacking: bool) -> list[int]:
        """The open columns, likeliest first, for a side that plays to win or one that plays to hold."""
        return list(self._result[: self._c.c4_order(*chips, attacking, self._result)])

    def popout_wins(self, chips: Chips, plies: int, *, mover_attacks: bool, free_pops: bool) -> bool | None:
        """None if a limit came first."""
        status = self._c.c4_popout_wins(self._solver, *chips, mover_attacks, plies, free_pops, self._result)
        return bool(self._result[0]) if self._finished(status) else None

    def popout_guess(self, chips: Chips, left: int, depth: int, low: int, high: int) -> int | None:
        """What the position seems to be worth to the side to move, or a bound on that. None if a limit came first."""
        if self._notes is None:
            self._notes = ctypes.create_string_buffer(self._c.c4_notes_bytes())
        status = self._c.c4_popout_guess(self._solver, self._notes, *chips, left, depth, low, high, self._result)
        return self._result[0] if self._finished(status) else None

    def _set_limit(self, nodes: int) -> None:
        self._limit = nodes
        self._c.c4_limit_nodes(self._solver, nodes)

    def _finished(self, status: int) -> bool:
        if status == _DONE:
            return True
        if status != _STOPPED:
            raise ValueError("the search takes only positions that are possible and not yet won")
        self.interrupted |= self.nodes < self._limit
        return False
