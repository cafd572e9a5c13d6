"""`c4 replay --export`: a bag's frames, today's overlays, and a page that steps through the game."""

import argparse
import base64
import heapq
import json
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from c4_game.recording.topics import CALLED_EMPTY, COLOURS, EVENTS, NOTES, PICTURES, SECOND, STATE, stamp_of
from c4_game.replay.bag_reader import Bag, BagError
from c4_game.replay.pictures import PAUSES, RecordedViews
from c4_game.replay.robots import Robot, robots_in
from c4_graph.errors import UsageError
from c4_rules import GAMES, Board
from c4_rules.chip_colours import parse_colours
from c4_vision.camera.files import PictureError
from c4_vision.camera.frames import to_picture
from c4_vision.overlay import draw_overlay
from c4_vision.reading import Picture, Status
from c4_vision.watcher import Watcher

PAGE = "index.html"
PAGE_PICTURES = 100_000_000  # bytes inside the page, which a browser must hold; it links to any further pictures
PAGE_WIDTH = 800  # pixels along the longer side of a picture inside the page
JPEG = b"\xff\xd8"

Json = dict[str, Any]


def export(bag_path: Path, folder: Path, args: argparse.Namespace) -> None:
    """`folder` must be new or empty, and stays empty if the export fails."""
    with Bag(bag_path) as bag:
        robots = robots_in(bag, args.camera)
        if not any({PICTURES, EVENTS, STATE} & set(robot.topics) for robot in robots):
            raise BagError("it has neither pictures nor a game, so there is nothing to export")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise UsageError(f"{folder} already holds files: export to a new or empty folder.")
            with TemporaryDirectory(dir=folder) as draft:
                for number, robot in enumerate(robots, 1):
                    _write(bag, robot, Path(draft, f"robot-{number}" if len(robots) > 1 else ""), args)
                for made in list(Path(draft).iterdir()):
                    made.rename(folder / made.name)
        except OSError as error:
            raise UsageError(f"Cannot export to {folder}: {error.strerror}.") from None


def _write(bag: Bag, robot: Robot, folder: Path, args: argparse.Namespace) -> None:
    folder.mkdir(exist_ok=True)
    frames = list(_frames(bag, robot, _Album(folder), args))
    steps = list(_steps(bag, robot, frames))
    data = json.dumps({"title": f"{bag.path.resolve().name} {robot.namespace}", "frames": frames, "steps": steps})
    template = files(__package__).joinpath("export.html").read_text("utf-8")
    # With no "<", a bag's text cannot end the script element that holds it.
    (folder / PAGE).write_text(template.replace("BAG_AS_JSON", data.replace("<", "\\u003c")), "utf-8")


def _read(bag: Bag, robot: Robot, topic: str) -> Iterator[tuple[str, int, Any]]:
    return bag.messages([robot.topics[topic]] if topic in robot.topics else [])


def _board(board: Any) -> Json | None:
    return {"columns": int(board.columns), "cells": [int(cell) for cell in board.cells]} if len(board.cells) else None


class _Album:
    """Saves pictures, and gives the address by which the page shows each."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._room = folder, PAGE_PICTURES

    def save(self, name: str, picture: Picture, encoded: bytes | None = None) -> str:
        file = self._folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(encoded or cv2.imencode(file.suffix, picture)[1].tobytes())
        if self._room <= 0:
            return name
        height, width = picture.shape[:2]
        zoom = min(1.0, PAGE_WIDTH / max(height, width))
        small = cv2.resize(picture, (round(width * zoom) or 1, round(height * zoom) or 1), interpolation=cv2.INTER_AREA)
        text = base64.b64encode(cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()).decode()
        self._room -= len(text)
        return f"data:image/jpeg;base64,{text}"


def _watcher(bag: Bag, robot: Robot, game: str, args: argparse.Namespace) -> Watcher:
    notes = bag.notes(robot.topics[NOTES]) if NOTES in robot.topics else {}
    colours = notes.get("colours")
    for *_, message in _read(bag, robot, COLOURS):
        with suppress(ValueError):
            colours = parse_colours(message.data)
    if args.colours:
        colours = args.colours.replace(" ", "").split(",")
    mirrored = bool(notes.get("mirrored")) if args.mirrored is None else args.mirrored
    try:
        return Watcher.for_game(game, colours, mirrored=mirrored, frozen_after=0)
    except ValueError as error:
        raise BagError(str(error)) from None


def _frames(bag: Bag, robot: Robot, album: _Album, args: argparse.Namespace) -> Iterator[Json]:
    """One for each picture, even a broken one, so that the numbers are the bag's."""
    recorded = RecordedViews(bag.messages([robot.views] if robot.views else []))
    calls = [call.stamp.sec * SECOND + call.stamp.nanosec for *_, call in _read(bag, robot, CALLED_EMPTY)]
    played = (state.game for *_, state in _read(bag, robot, STATE) if state.game in GAMES)
    game = args.game or next(played, "connect4")
    watcher, stamp, delay = _watcher(bag, robot, game, args), 0, 0.0
    for number, (_, time, message) in enumerate(_read(bag, robot, PICTURES), 1):
        before, stamp = stamp, stamp_of(message)
        said = recorded.about(stamp, time)
        if said and said.game != game and said.game in GAMES:
            game, watcher = said.game, _watcher(bag, robot, said.game, args)
        then = recorded.boards[said.index][1] if said and said.index >= 0 else None
        steady = then if said and said.steady else None
        frame: Json = {"seconds": (time - bag.start) / SECOND, "recorded": then and _board(then)}
        try:
            picture = to_picture(message)
        except PictureError as error:
            watcher.lose_camera(str(error))
        else:
            seconds = (stamp if stamp not in (0, before) else time) / SECOND
            watcher.see(picture, seconds + delay)
            later = [call for call in calls if call > stamp]
            if len(later) < len(calls) and steady and not any(steady.cells) and watcher.call_empty():
                calls = later
            # A bag keeps few pictures, so the one that showed a new board is held, as replay holds it.
            for pause in PAUSES if steady else ():
                if steady and watcher.view.cells == steady.cells:
                    break
                delay += pause
                watcher.see(picture, seconds + delay)
            stored = bytes(message.data) if hasattr(message, "format") else b""
            suffix, encoded = ("jpg", stored) if stored.startswith(JPEG) else ("png", None)
            frame["picture"] = album.save(f"frames/{number:06}.{suffix}", picture, encoded)
            frame["overlay"] = album.save(f"overlays/{number:06}.jpg", draw_overlay(picture, watcher.reading))
        view = watcher.view
        today = Board(view.rows, view.columns, view.cells)
        yield frame | {
            "today": _board(today),
            "trouble": "" if view.status is Status.OK else view.reason,
            "differs": bool(steady and steady != today),
            "colours": ("X", "O") if game == "tictactoe" else watcher.colours,
        }


def _steps(bag: Bag, robot: Robot, frames: list[Json]) -> Iterator[Json]:
    """A step for each frame, decision, move and change of problem. Each holds all that the page then shows."""
    now: Json = {"frame": 0, "board": None, "moves": "", "problems": [], "cells": [], "decisions": []}
    shown = ((frame["seconds"], {"frame": number}) for number, frame in enumerate(frames, 1))
    for seconds, news in heapq.merge(shown, _news(bag, robot), key=lambda each: each[0]):
        if "decisions" in news or now | news != now:
            now = now | news
            yield now | {"seconds": seconds, "decided": "decisions" in news}


def _news(bag: Bag, robot: Robot) -> Iterator[tuple[float, Json]]:
    for topic, time, message in bag.messages([robot.topics[each] for each in (EVENTS, STATE) if each in robot.topics]):
        seconds = (time - bag.start) / SECOND
        if topic == robot.topics.get(STATE):
            problems = [f"{each.text} ({each.code})" for each in (message.problem, message.notice) if each.code]
            cells = [int(cell) for cell in message.problem.cells]
            news = {"board": _board(message.board), "moves": message.moves, "problems": problems, "cells": cells}
            yield seconds, news | {"game": message.game}
        elif message.decisions:
            yield seconds, {"decisions": list(message.decisions)}
