"""Today's vision, set up as a bag or the command line says, and told what vision was told then."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from c4_game.recording.bag_reader import BagError
from c4_game.recording.topics import stamp_of
from c4_replay.options import Options
from c4_replay.recorded_vision import RecordedView, RecordedVision
from c4_rules import GAMES, Board
from c4_vision.camera.frames import to_picture
from c4_vision.errors import PictureError
from c4_vision.game_watcher import GameWatcher, watcher_for
from c4_vision.pixels import Picture
from c4_vision.reading import Status
from c4_vision.watcher import Watcher

# A picture that was steady then is shown again after each of these seconds, so vision's timing does not count.
PAUSES = (0.15, 0.15, 0.3, 0.6)
# Vision refines where the holes are over its first frames, and a hole that is called empty must be in its final place.
SHOWINGS = 10


class TodaysVision:
    def __init__(self, options: Options, recorded: RecordedVision | None = None) -> None:
        """The command line wins over the recording. With no colours, they are learnt."""
        self.given_colours = recorded.colours if recorded else None
        if options.colours:
            self.given_colours = options.colours.replace(" ", "").split(",")
        mirrored = bool(recorded and recorded.mirrored) if options.mirrored is None else options.mirrored
        # A picture that is shown twice is no frozen camera.
        self._watch = partial(watcher_for, colours=self.given_colours, mirrored=mirrored, frozen_after=0)
        self._calls, self._empty = (recorded.calls, recorded.empty) if recorded else ([], set())
        self._recorded = recorded
        self._game, self._delay = "", 0.0
        self.picture: Picture | None = None  # the last one, unless it was broken
        self.board: Board | None = None  # the last steady one
        self.trouble = ""  # why the last picture does not show it

    def _use(self, game: str) -> None:
        if game != self._game:
            try:
                self._game, self.watcher = game, self._watch(game)
            except ValueError as error:
                raise BagError(str(error)) from None

    def brief(self, view: RecordedView) -> None:
        """Tells a reader whose turn it was, and a follower where its game began, the robot's move and the corners."""
        if not (self._recorded and view.game in GAMES):
            return
        self._use(view.game)
        if not isinstance(watcher := self.watcher, GameWatcher):
            if turn := self._recorded.turn(view.time):
                watcher.expect(*turn)
            return
        if not view.game_id:
            return
        if (corners := self._recorded.corners(view.time)) != watcher.corners:
            with suppress(ValueError):
                watcher.set_corners(corners)
        if view.steady and view.game_id != watcher.view.game_id and (position := self._recorded.position_in(view)):
            watcher.tell(view.game_id, position, laid_out=False)
        watcher.expect(watcher.ply, self._recorded.plans.get((view.game_id, watcher.ply)))

    def see(self, game: str, frame: Any, seconds: float, wanted: Board | None = None) -> None:
        """Takes a message or a video's frame. A bag keeps few, so one that showed `wanted` is held until it shows."""
        self._use(game)
        try:
            self.picture = frame if isinstance(frame, np.ndarray) else to_picture(frame)
        except PictureError as error:
            self.picture = None
            self.watcher.lose_camera(error.words)
        if self._calls and (stamp := stamp_of(frame)) in self._empty and min(self._calls) <= stamp:
            for _ in range(SHOWINGS):
                self.see_again(seconds)
            if isinstance(self.watcher, Watcher) and self.watcher.call_empty():
                self._calls = [call for call in self._calls if call > stamp]
        self.see_again(seconds)
        for pause in PAUSES if wanted else ():
            if self.board == wanted and not self.trouble:
                break
            self._delay += pause
            self.see_again(seconds)

    def see_again(self, seconds: float) -> None:
        view = self.watcher.view if self.picture is None else self.watcher.see(self.picture, seconds + self._delay)
        self.board = Board(view.rows, view.columns, view.cells, view.kinds) if view.cells else None
        self.trouble = "" if view.status is Status.OK else str(view.reason)
