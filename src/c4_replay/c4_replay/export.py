"""`c4 replay --export`: a bag's frames, today's overlays, and a page that steps through the game."""

import argparse
import base64
import heapq
import json
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from c4_game.recording.bag_reader import Bag, BagError
from c4_game.recording.topics import EVENTS, PICTURES, SECOND, STATE, stamp_of
from c4_graph.errors import UsageError
from c4_graph.private import FOLDER, write_private
from c4_replay.pictures import PAUSES
from c4_replay.robots import Robot, robots_in
from c4_replay.todays_vision import Footage
from c4_rules import GAMES
from c4_rules.chip_colours import USUAL
from c4_vision.overlay import draw_overlay
from c4_vision.reading import Picture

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
            for page in sorted(folder.rglob(PAGE)):
                print(f"Exported {bag_path}. Open {page.absolute()} in a browser.", file=sys.stderr)
        except OSError as error:
            raise UsageError(f"Cannot export to {folder}: {error.strerror}.") from None


def _write(bag: Bag, robot: Robot, folder: Path, args: argparse.Namespace) -> None:
    folder.mkdir(FOLDER, exist_ok=True)
    footage = Footage(bag, robot, args)
    frames = list(_frames(bag, footage, _Album(folder), args))
    steps = list(_steps(bag, robot, frames))
    title = f"{bag.path.resolve().name} {robot.namespace}"
    data = json.dumps({"title": title, "colours": footage.vision.colours or USUAL, "frames": frames, "steps": steps})
    template = files(__package__).joinpath("export.html").read_text("utf-8")
    # With no "<", a bag's text cannot end the script element that holds it.
    write_private(folder / PAGE, template.replace("BAG_AS_JSON", data.replace("<", "\\u003c")).encode())


def _board(board: Any) -> Json | None:
    return {"columns": int(board.columns), "cells": [int(cell) for cell in board.cells]} if len(board.cells) else None


class _Album:
    """Saves pictures, and gives the address by which the page shows each."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._room = folder, PAGE_PICTURES

    def save(self, name: str, picture: Picture, encoded: bytes | None = None) -> str:
        file = self._folder / name
        file.parent.mkdir(FOLDER, exist_ok=True)
        write_private(file, encoded or cv2.imencode(file.suffix, picture)[1].tobytes())
        if self._room <= 0:
            return name
        height, width = picture.shape[:2]
        zoom = min(1.0, PAGE_WIDTH / max(height, width))
        small = cv2.resize(picture, (round(width * zoom) or 1, round(height * zoom) or 1), interpolation=cv2.INTER_AREA)
        text = base64.b64encode(cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()).decode()
        self._room -= len(text)
        return f"data:image/jpeg;base64,{text}"


def _frames(bag: Bag, footage: Footage, album: _Album, args: argparse.Namespace) -> Iterator[Json]:
    """One for each picture, even a broken one, so that the numbers are the bag's."""
    game, delay = args.game or footage.game(), 0.0
    for number, (time, seconds, message) in enumerate(footage.pictures(), 1):
        said = footage.recorded.about(stamp_of(message), time)
        game = said.game if said and said.game in GAMES else game
        then = footage.recorded.boards[said.index][1] if said and said.index >= 0 else None
        steady = then if said and said.steady and not footage.calls.is_unheard(message) else None
        glimpse = footage.eye(game, message, seconds + delay)
        # A bag keeps few pictures, so the one that showed a new board is held, as replay holds it.
        for pause in PAUSES if steady else ():
            if glimpse.board == steady:
                break
            delay += pause
            glimpse = footage.eye(game, message, seconds + delay)
        frame: Json = {
            "seconds": (time - bag.start) / SECOND,
            "recorded": then and _board(then),
            "today": glimpse.board and _board(glimpse.board),
            "trouble": glimpse.trouble,
            "differs": bool(steady and steady != glimpse.board),
            "colours": ("X", "O") if game == "tictactoe" else glimpse.colours,
        }
        if (picture := footage.vision.picture) is not None:
            stored = bytes(message.data) if hasattr(message, "format") else b""
            suffix, encoded = ("jpg", stored) if stored.startswith(JPEG) else ("png", None)
            frame["picture"] = album.save(f"frames/{number:06}.{suffix}", picture, encoded)
            frame["overlay"] = album.save(f"overlays/{number:06}.jpg", draw_overlay(picture, footage.vision.reading))
        yield frame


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
            movers = [int(turn.colour) for turn in message.history]
            yield seconds, news | {"game": message.game, "robot": int(message.robot_colour), "movers": movers}
        elif message.decisions:
            yield seconds, {"decisions": list(message.decisions)}
