"""Runs a bag's pictures through today's vision, and compares the steady boards with the recorded ones."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from c4_game.recording.topics import stamp_of
from c4_game.state import Sight
from c4_replay.findings import Difference, Findings, drawn
from c4_rules import Board, rules_for
from c4_rules.chip_colours import USUAL

Messages = Iterable[tuple[str, int, Any]]
Pictures = Iterable[tuple[int, float, Any]]  # the time in the bag, the seconds by vision's clock, and the message

# A picture that was steady then is shown again after each of these seconds, so vision's timing does not count.
PAUSES = (0.15, 0.15, 0.3, 0.6)
# Vision refines where the holes are over its first frames, and a hole that is called empty must be in its final place.
SHOWINGS = 10


@dataclass(frozen=True)
class Glimpse:
    """What today's vision makes of a picture."""

    board: Board | None  # the last steady one
    trouble: str = ""  # why this picture does not show it
    colours: Sequence[str] = USUAL


Eye = Callable[[str, Any, float], Glimpse]  # of the game, an Image or CompressedImage, and its time in seconds


@dataclass(frozen=True)
class Said:
    """What vision said when the bag was recorded."""

    time: int
    game: str
    index: int  # into the recorded boards; -1 before the first
    steady: bool


class RecordedViews:
    def __init__(self, views: Messages) -> None:
        self.boards: list[tuple[str, Board]] = []
        self._said: list[Said] = []
        self._by_stamp: dict[int, Said] = {}
        self._passed_over: set[int] = set()
        for _, time, view in views:
            self._add(time, view)

    def _add(self, time: int, view: Any) -> None:
        seen = (view.game, Board.of(view.board))
        if seen[1].cells and seen not in self.boards[-1:]:
            self.boards.append(seen)
        self._said.append(Said(time, view.game, len(self.boards) - 1, view.status == Sight.STEADY))
        self._by_stamp.setdefault(stamp_of(view), self._said[-1])

    @property
    def steady(self) -> set[int]:
        """The boards that stood during the bag; the first may be only a memory."""
        return {said.index for said in self._said if said.steady and said.index >= 0} - self._passed_over

    def pass_over(self, spans: Sequence[tuple[int, int]]) -> None:
        """Boards that stood between these stamps cannot be compared, so they are not missed."""
        inside = (said for stamp, said in self._by_stamp.items() if any(start < stamp < end for start, end in spans))
        self._passed_over = {said.index for said in inside if said.index >= 0 and any(self.boards[said.index][1].cells)}

    @property
    def empty(self) -> list[int]:
        """The stamps of the pictures that were a steady, empty board, in order."""
        steady = ((stamp, said.index) for stamp, said in self._by_stamp.items() if said.steady and said.index >= 0)
        return sorted(stamp for stamp, index in steady if not any(self.boards[index][1].cells))

    def about(self, stamp: int | None, time: int) -> Said | None:
        """The view of this very picture, or else the one that stood when it came. None if vision was not running."""
        if stamp is not None and stamp in self._by_stamp:
            return self._by_stamp[stamp]
        after = bisect_right(self._said, time, key=lambda said: said.time)
        return replace(self._said[after - 1], steady=False) if 0 < after < len(self._said) else None


class EmptyCalls:
    """The times when a person told vision "This board is empty".

    The frames that they meant are seldom kept, so replay repeats a call on the next picture of a steady, empty board.
    """

    def __init__(self, stamps: Sequence[int], recorded: RecordedViews) -> None:
        self._pending, empty = list(stamps), recorded.empty
        self._empty = set(empty)
        self._gaps = [(call, next((stamp for stamp in empty if stamp >= call), call)) for call in stamps]
        recorded.pass_over(self._gaps)

    def is_unheard(self, picture: Any) -> bool:
        """Whether vision knew of a call then that replay cannot repeat yet, so that the two cannot be compared."""
        return any(call < stamp_of(picture) < repeated for call, repeated in self._gaps)

    def heeding(self, eye: Eye, call_empty: Callable[[], bool]) -> Eye:
        """The eye, with `call_empty` called on the right pictures."""

        def look(game: str, picture: Any, seconds: float) -> Glimpse:
            stamp = stamp_of(picture)
            if stamp in self._empty and any(call <= stamp for call in self._pending):
                for _ in range(SHOWINGS):
                    eye(game, picture, seconds)
                if call_empty():
                    self._pending = [call for call in self._pending if call > stamp]
            return eye(game, picture, seconds)

        return look


def replay_pictures(
    pictures: Pictures,
    recorded: RecordedViews,
    eye: Eye,
    findings: Findings,
) -> None:
    """Each board that a kept picture showed steadily must be found again, and no other board may be."""
    seen: Board | None = None
    found: set[int] = set()
    missed: dict[int, Difference] = {}
    delay, stamp = 0.0, -1
    for time, taken, picture in pictures:
        before, stamp = stamp, stamp_of(picture)
        if (said := recorded.about(None if stamp == before else stamp, time)) is None:
            continue
        if any(index < said.index for index in missed):
            break
        expected = [board for _, board in recorded.boards[max(said.index, 0) : said.index + 2]]
        seconds = taken + delay
        glimpse = eye(said.game, picture, seconds)
        owed = said.steady and said.index >= 0 and said.index not in found
        for pause in PAUSES if owed else ():
            if glimpse.board == expected[0] and not glimpse.trouble:
                break
            seconds, delay = seconds + pause, delay + pause
            glimpse = eye(said.game, picture, seconds)
        rules = rules_for(said.game).in_colours(glimpse.colours)
        then = drawn(rules, expected[0]) if expected else "no board"
        if glimpse.board and glimpse.board not in (seen, *expected):
            findings.differences.append(Difference(time, "vision", then, drawn(rules, glimpse.board)))
            break
        seen = glimpse.board
        if said.index >= 0 and seen == expected[0]:
            found.add(said.index)
            missed.pop(said.index, None)
        elif owed:
            today = glimpse.trouble or (drawn(rules, seen) if seen else "no board")
            missed.setdefault(said.index, Difference(time, "vision", then, today))
    findings.differences += missed.values()
    findings.compared["boards"] += len(found & recorded.steady)
    if unpictured := len(recorded.steady - found):
        findings.gap(f"The bag has no picture in which vision finds {unpictured} of its {len(recorded.steady)} boards.")
