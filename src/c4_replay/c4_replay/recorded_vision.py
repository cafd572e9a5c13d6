"""What vision was shown, was told and said while a bag was recorded."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from c4_game.recording.topics import CALLED_EMPTY, NOTES, PICTURES, SECOND, stamp_of
from c4_game.state import Sight
from c4_replay.recording import Recording
from c4_rules import Board
from c4_vision.camera.frame_clock import FrameClock

Pictures = Iterator[tuple[int, float, Any]]  # the time in the bag, the seconds by vision's clock, and the picture


@dataclass(frozen=True)
class RecordedView:
    time: int
    game: str
    index: int  # into the recorded boards; -1 before the first
    steady: bool


class RecordedVision:
    """`calls` are the stamps at which a person said "This board is empty".

    The frames that they meant are seldom kept, so replay repeats a call on the next picture of a steady, empty board.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        notes = recording.bag.notes(recording.topics[NOTES]) if NOTES in recording.topics else {}
        self.colours = recording.colours() or notes.get("colours")  # the parameter is all that format 1 has
        self.mirrored = bool(notes.get("mirrored"))
        self.boards: list[tuple[str, Board]] = []
        self._views: list[RecordedView] = []
        self._by_stamp: dict[int, RecordedView] = {}
        for _, time, view in recording.read(recording.views):
            seen = (view.game, Board.of(view.board))
            if seen[1].cells and seen not in self.boards[-1:]:
                self.boards.append(seen)
            self._views.append(RecordedView(time, view.game, len(self.boards) - 1, view.status == Sight.STEADY))
            self._by_stamp.setdefault(stamp_of(view), self._views[-1])
        self._blank = {index for index, (_, board) in enumerate(self.boards) if not any(board.cells)}
        self.empty = {stamp for stamp, view in self._by_stamp.items() if view.steady and view.index in self._blank}
        self.calls = [call.stamp.sec * SECOND + call.stamp.nanosec for *_, call in recording.read(CALLED_EMPTY)]
        self._gaps = [(call, min((at for at in self.empty if at >= call), default=call)) for call in self.calls]

    def pictures(self) -> Pictures:
        """Timed by the vision node's own clock, which bridges stamps that jump or stick."""
        clock = FrameClock()
        for _, time, picture in self._recording.read(PICTURES):
            yield time, clock.take(stamp_of(picture) / SECOND, time / SECOND), picture

    def comparable(self, stamp: int) -> bool:
        """False while vision knew of a call that replay cannot repeat yet."""
        return not any(call < stamp < repeated for call, repeated in self._gaps)

    def steady(self) -> set[int]:
        """The boards that stood during the bag, and can be compared; the first may be only a memory."""
        passed_over = {view.index for stamp, view in self._by_stamp.items() if not self.comparable(stamp)} - self._blank
        return {view.index for view in self._views if view.steady and view.index >= 0} - passed_over

    def about(self, stamp: int | None, time: int) -> RecordedView | None:
        """The view of this very picture, or else the one that stood when it came. None if vision was not running."""
        if stamp is not None and stamp in self._by_stamp:
            return self._by_stamp[stamp]
        after = bisect_right(self._views, time, key=lambda view: view.time)
        return replace(self._views[after - 1], steady=False) if 0 < after < len(self._views) else None
