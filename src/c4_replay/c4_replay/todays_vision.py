"""Today's vision, set up as a bag or the command line says, and the pictures to show it."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from c4_game.recording.bag_reader import Bag, BagError
from c4_game.recording.topics import CALLED_EMPTY, COLOURS, NOTES, PICTURES, SECOND, STATE, stamp_of
from c4_replay.pictures import EmptyCalls, Glimpse, Messages, RecordedViews
from c4_replay.robots import Robot
from c4_rules import GAMES, Board
from c4_rules.chip_colours import parse_colours
from c4_vision.camera.files import NotAPictureError, PictureError
from c4_vision.camera.frame_clock import FrameClock
from c4_vision.camera.frames import to_picture
from c4_vision.camera.source import SourceError
from c4_vision.camera.video import Video
from c4_vision.reading import Picture, Reading, Status
from c4_vision.watcher import Watcher

EVERY_FRAME = 240  # a second


class Film:
    """A video file, whose frames come as a bag's pictures do."""

    def __init__(self, video: Video) -> None:
        self._video = video
        self.times: list[int] = []  # of the frames so far

    @classmethod
    def open(cls, path: Path) -> "Film | None":
        try:
            return cls(Video(path, EVERY_FRAME))
        except (NotAPictureError, SourceError):
            return None

    def pictures(self) -> Iterator[tuple[int, float, Any]]:
        try:
            for seconds, picture in self._video.timed_frames():
                height, width = picture.shape[:2]
                self.times.append(round(seconds * SECOND))
                layout = {"height": height, "width": width, "step": 3 * width, "encoding": "bgr8", "is_bigendian": 0}
                yield self.times[-1], seconds, SimpleNamespace(data=picture.tobytes(), **layout)
        except SourceError:
            raise BagError(f"its frame {len(self.times) + 1} cannot be read") from None
        finally:
            self._video.close()


class TodaysVision:
    def __init__(self, args: argparse.Namespace, colours: Sequence[str] | None = None, mirrored: bool = False) -> None:
        """The command line wins over the recorded `colours` and `mirrored`. With no colours, they are learnt."""
        self.colours = colours = args.colours.replace(" ", "").split(",") if args.colours else colours
        mirrored = mirrored if args.mirrored is None else args.mirrored
        # A picture that is shown twice is no frozen camera.
        self._watch = partial(Watcher.for_game, colours=colours, mirrored=mirrored, frozen_after=0)
        self._game = ""
        self._message: Any = None
        self.picture: Picture | None = None  # the last message's, unless it was broken

    def __call__(self, game: str, message: Any, seconds: float) -> Glimpse:
        if game != self._game:
            try:
                self._game, self._watcher = game, self._watch(game)
            except ValueError as error:
                raise BagError(str(error)) from None
        try:
            if message is not self._message or self.picture is None:
                self._message, self.picture = message, to_picture(message)
            view = self._watcher.see(self.picture, seconds)
        except PictureError as error:
            self.picture, view = None, self._watcher.lose_camera(str(error))
        board = Board(view.rows, view.columns, view.cells) if view.cells else None
        return Glimpse(board, "" if view.status is Status.OK else view.reason, self._watcher.colours)

    @property
    def reading(self) -> Reading:
        return self._watcher.reading

    def call_empty(self) -> bool:
        return self._watcher.call_empty()


class Footage:
    """One robot's pictures in a bag, what vision said of them then, and an `eye` that is told what vision was told."""

    def __init__(self, bag: Bag, robot: Robot, args: argparse.Namespace) -> None:
        self._bag, self._topics = bag, robot.topics
        notes = bag.notes(robot.topics[NOTES]) if NOTES in robot.topics else {}
        colours = notes.get("colours")  # The parameter: it is all that older bags have.
        for *_, message in self._read(COLOURS):
            with suppress(ValueError):  # as the other nodes ignored it
                colours = parse_colours(message.data)
        self.vision = TodaysVision(args, colours, bool(notes.get("mirrored")))
        self.recorded = RecordedViews(bag.messages([robot.views] if robot.views else []))
        stamps = [frame.stamp.sec * SECOND + frame.stamp.nanosec for *_, frame in self._read(CALLED_EMPTY)]
        self.calls = EmptyCalls(stamps, self.recorded)
        self.eye = self.calls.heeding(self.vision, self.vision.call_empty)

    def game(self) -> str:
        return next((state.game for *_, state in self._read(STATE) if state.game in GAMES), "connect4")

    def pictures(self) -> Iterator[tuple[int, float, Any]]:
        """Timed by the vision node's own clock, which bridges stamps that jump or stick."""
        clock = FrameClock()
        for _, time, picture in self._read(PICTURES):
            yield time, clock.take(stamp_of(picture) / SECOND, time / SECOND), picture

    def _read(self, topic: str) -> Messages:
        return self._bag.messages([self._topics[topic]] if topic in self._topics else [])
