"""What vision was shown, was told and said while a bag was recorded."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from c4_game.recording.bag_reader import BagError
from c4_game.recording.topics import CALLED_EMPTY, CORNERS, EVENTS, NOTES, PICTURES, SECOND, STATE, stamp_of
from c4_game.state import Sight
from c4_replay.recording import Recording
from c4_rules import Board, Colour, Kind, Move, Position, rules_for
from c4_vision.camera.frame_clock import FrameClock

Pictures = Iterator[tuple[int, float, Any]]  # the time in the bag, the seconds by vision's clock, and the picture


@dataclass(frozen=True)
class RecordedView:
    time: int
    game: str
    index: int  # into the recorded boards; -1 before the first
    steady: bool
    game_id: int = 0  # these two only where vision follows the moves
    moves: str = ""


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
        self._games: dict[int, Any] = {}  # the first state of each
        self.plans: dict[tuple[int, int], Move] = {}  # the robot's moves, by game and ply
        self._turns: list[tuple[int, int, int]] = []  # from when, who is to move, and the ply
        for _, time, state in recording.read(STATE):
            if state.to_move in tuple(Colour):
                self._turns.append((time, state.to_move, state.ply))
            self._games.setdefault(state.game_id, state)
            if hasattr(state, "planned") and state.planned.kind in tuple(Kind):
                self.plans[state.game_id, state.ply] = Move.of(state.planned)
        ours = {event.game_id for *_, event in recording.read(EVENTS)} or set(self._games)
        self._corners = [(time, polygon.points) for _, time, polygon in recording.read(CORNERS)]
        for _, time, view in recording.read(recording.views):
            game_id, steady = getattr(view, "game_id", 0), view.status == Sight.STEADY
            if game_id and game_id not in ours:  # vision had yet to hear of this game
                continue
            seen = (view.game, Board.of(view.board))
            if seen[1].cells and seen not in self.boards[-1:]:
                self.boards.append(seen)
            self._views.append(
                RecordedView(time, view.game, len(self.boards) - 1, steady, game_id, getattr(view, "moves", ""))
            )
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

    def position_in(self, view: RecordedView) -> Position | None:
        """The one that vision had followed its game to."""
        if (state := self._games.get(view.game_id)) is None:
            return None
        try:
            first = Colour(state.history[0].colour if len(state.history) else state.to_move)
            return rules_for(view.game).position_after(view.moves, first, state.start)
        except ValueError as error:
            raise BagError(f"the moves that its vision read are damaged: {error}") from None

    def turn(self, time: int) -> tuple[int, int] | None:
        """Who was to move then, and after how many plies."""
        after = bisect_right(self._turns, time, key=lambda turn: turn[0])
        return self._turns[max(after - 1, 0)][1:] if self._turns else None

    def corners(self, time: int) -> tuple[float, ...]:
        """Those that a person had given by then."""
        given = [points for at, points in self._corners if at <= time]
        return tuple(value for points in given[-1:] for point in points for value in (point.x, point.y))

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
