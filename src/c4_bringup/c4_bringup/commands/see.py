"""`c4 see`: prints the board in each picture, and each board of a video, or the moves of a game."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import cv2

from c4_graph.errors import UsageError
from c4_graph.private import write_private
from c4_language import say
from c4_rules import RulesError, rules_for
from c4_vision.camera.files import load_picture
from c4_vision.camera.video import Video
from c4_vision.errors import NotAPictureError, PictureError, SourceError
from c4_vision.game_watcher import reading_of
from c4_vision.games import follower_for, readable, reader_for
from c4_vision.overlay import draw_overlay
from c4_vision.pixels import Picture
from c4_vision.reading import Reading, Status
from c4_vision.scoresheet import Scoresheet, pictures_in
from c4_vision.watcher import Watcher

ESCAPES = {code: repr(chr(code))[1:-1] for code in range(32)}
"""A tab or a line break in a file's name would break the table."""
RATE = 15.0  # frames that are read for each second of a video, as in a game
TROUBLE_S = 0.5  # A video's board is unreadable after so long; a hand that only passes gets no line.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a picture (JPEG, PNG, WebP, BMP, TIFF, GIF or PPM) or a video"
    )
    parser.add_argument("--game", choices=readable(), default="connect4", help="the game whose board to look for")
    parser.add_argument("--overlay", type=Path, metavar="DIR", help="save each picture here, marked with what was seen")
    parser.add_argument(
        "--moves",
        action="store_true",
        help="follow the game of chess in a video or a folder of pictures, and print PGN",
    )
    parser.add_argument("--start", default="", metavar="FEN", help="with --moves: the position at the start")


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a file held no picture. A picture that shows no board is an answer, not an error."""
    if args.moves:
        return _print_moves(args)
    if follower_for(args.game):
        raise UsageError(f"One picture does not tell a position of {args.game}. Add --moves to follow a whole game.")
    if args.start:
        raise UsageError("--start needs --game chess --moves.")
    reader = reader_for(args.game)
    overlays = _Overlays(args.overlay, args.files) if args.overlay else None
    failed = False
    for name in args.files:
        shown = name.translate(ESCAPES)
        try:
            opened = _open(Path(name))
            sights = _watch(opened, args.game) if isinstance(opened, Video) else [(None, opened, reader.read(opened))]
            for time, picture, reading in sights:
                answer = reading.text if reading.status is Status.OK else f"unreadable\t{reading.reason}"
                _print(f"{shown}\t{answer}" + ("" if time is None else f"\t{time:.2f}"))
                stem = Path(name).stem + ("" if time is None else f".{time:.2f}")
                if overlays and not overlays.save(stem, draw_overlay(picture, reading)):
                    failed = True
        except (PictureError, SourceError) as error:
            _print(f"{shown}\tunreadable\t{error}")
            print(f"c4 see: {shown}: {error}", file=sys.stderr)
            failed = True
    return int(failed)


def _print_moves(args: argparse.Namespace) -> int:
    """Prints the moves that are sure. Exits with 1 if they may not be all."""
    if not (follower := follower_for(args.game)):
        raise UsageError(f"--moves cannot follow {args.game}. Add --game chess, or leave --moves out.")
    rules = rules_for(args.game)
    try:
        sheet = Scoresheet(rules, follower(rules.start(text=args.start)))
        paths = [it for path in map(Path, args.files) for it in (pictures_in(path) if path.is_dir() else [path])]
    except RulesError as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"Cannot open {error.filename}: {error.strerror}.") from None
    if not paths:
        raise UsageError(f"There are no pictures in {args.files[0]}.")
    overlays = _Overlays(args.overlay, list(map(str, paths))) if args.overlay else None
    saved = True

    def save(stem: str, picture: Picture) -> bool:
        return not overlays or overlays.save(stem, draw_overlay(picture, reading_of(sheet.follower, rules)))

    for path in paths:
        name = str(path).translate(ESCAPES)
        try:
            opened = _open(path)
            if isinstance(opened, Video):
                for time, frame in sheet.add_film(name, opened):
                    saved &= save(f"{path.stem}.{time:.2f}", frame)
            else:
                sheet.add_picture(name, opened)
                saved &= save(path.stem, opened)
        except (PictureError, SourceError) as error:
            sheet.add_unreadable(name, error.words)
            if path is not paths[-1]:  # The next picture may make up for it.
                print(f"c4 see: {name}: {error}", file=sys.stderr)
    _print(rules.export(sheet.sure, {}).rstrip())
    if sheet.lost:
        print(f"c4 see: {sheet.lost}", file=sys.stderr)
    return int(bool(sheet.lost) or not saved)


def _open(path: Path) -> Picture | Video:
    try:
        return load_picture(path)
    except NotAPictureError as error:
        with suppress(NotAPictureError), closing(Video(path, RATE)) as video:
            if len(list(islice(video.timed_frames(), 2))) == 2:  # FFmpeg finds one frame in an AVIF, a PDF or a zip.
                return Video(path, RATE)
        raise PictureError(f"{error} Nor can it be read as a video.") from None


def _watch(video: Video, game: str) -> Iterator[tuple[float, Picture, Reading]]:
    """The moments at which the steady board changes, becomes unreadable or is readable again."""
    watcher = Watcher.for_game(game, frozen_after=0)  # A video's encoder repeats a scene that is still.
    said: str | None = None  # the last line's board; empty if it was unreadable
    trouble: tuple[float, Picture, Reading] | None = None
    with closing(video):
        for time, picture in video.timed_frames():
            status, sight = watcher.see(picture, time).status, (time, picture, watcher.reading)
            if status is Status.OK:
                trouble = None
                if said != watcher.reading.text:
                    said = watcher.reading.text
                    yield sight
            elif status is not Status.SETTLING:
                trouble = trouble or sight
                if said != "" and time - trouble[0] >= TROUBLE_S:
                    said = ""
                    yield trouble
    if said is None:
        yield trouble or (time, picture, Reading(Status.UNSURE, say("vision-video-never-steady")))


def _print(line: str) -> None:
    """As bytes, so that a name comes out as it went in, whatever its encoding."""
    sys.stdout.buffer.write(os.fsencode(line + "\n"))
    sys.stdout.buffer.flush()


class _Overlays:
    """A folder of overlays, none of which replaces another of this run or a picture being read."""

    def __init__(self, folder: Path, inputs: list[str]) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot make the overlay folder {folder}: {error.strerror}.") from None
        self._folder = folder
        self._taken = {os.path.realpath(name) for name in inputs}

    def save(self, stem: str, overlay: Picture) -> bool:
        path, number = self._folder / f"{stem}.overlay.jpg", 1
        while os.path.realpath(path) in self._taken:
            number += 1
            path = self._folder / f"{stem}.overlay{number}.jpg"
        self._taken.add(os.path.realpath(path))
        try:
            write_private(path, cv2.imencode(".jpg", overlay)[1].tobytes())
        except OSError as error:
            print(f"c4 see: cannot write {path}: {error.strerror}.", file=sys.stderr)
            return False
        return True
