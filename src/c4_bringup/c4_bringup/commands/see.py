"""`c4 see`: prints the board in each picture."""

import argparse
import os
import sys
from pathlib import Path

import cv2

from c4_graph.errors import UsageError
from c4_vision.camera.files import PictureError, load_picture
from c4_vision.games import READERS
from c4_vision.overlay import draw_overlay
from c4_vision.reading import Picture, Status

ESCAPES = {code: repr(chr(code))[1:-1] for code in range(32)}
"""A tab or a line break in a file's name would break the table."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a picture: JPEG, PNG, WebP, BMP, TIFF, GIF or PPM")
    parser.add_argument("--game", choices=list(READERS), default="connect4", help="whose board to look for")
    parser.add_argument("--overlay", type=Path, metavar="DIR", help="save each picture here, marked with what was seen")


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a file held no picture. A picture that shows no board is an answer, not an error."""
    reader = READERS[args.game]("RY")
    overlays = _Overlays(args.overlay, args.files) if args.overlay else None
    failed = False
    for name in args.files:
        shown = name.translate(ESCAPES)
        try:
            picture = load_picture(Path(name))
        except PictureError as error:
            _print(f"{shown}\tunreadable\t{error}")
            print(f"c4 see: {shown}: {error}", file=sys.stderr)
            failed = True
            continue
        reading = reader.read(picture)
        _print(f"{shown}\t{reading.text}" if reading.status is Status.OK else f"{shown}\tunreadable\t{reading.reason}")
        if overlays and not overlays.save(Path(name).stem, draw_overlay(picture, reading)):
            failed = True
    return int(failed)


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
            path.write_bytes(cv2.imencode(".jpg", overlay)[1].tobytes())
        except OSError as error:
            print(f"c4 see: cannot write {path}: {error.strerror}.", file=sys.stderr)
            return False
        return True
