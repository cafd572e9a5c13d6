"""What the judges see while a game runs: the board, the clocks and the rulings."""

import os
import sys
import time
from collections.abc import Mapping
from typing import TextIO

from c4_rules import Board, Colour, Rules

_COLOURS = ("2", "1;31", "1;33")  # ANSI: faint, red, yellow


class Screen:
    """On a terminal the chips have colours and the clock ticks in place; a log gets plain lines."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._coloured = stream.isatty() and not os.environ.get("NO_COLOR")
        self._ticking = False

    def say(self, text: str, end: str = "\n") -> None:
        print("\r\033[K" * self._ticking + text, end=end, file=self._stream, flush=True)
        self._ticking = False

    def tick(self, name: str, elapsed: float, limit: float) -> None:
        if self._stream.isatty():
            self.say(f"{name} to move: {elapsed:4.1f} of {limit:g} s", end="")
            self._ticking = True

    def pause(self, seconds: float | None) -> None:
        """While people set up the board. With no time given, a person at a terminal says when."""
        if seconds is None and sys.stdin.isatty():
            self.say("Set the board as shown, and press Enter when the machines are ready. ", end="")
            sys.stdin.readline()
        else:
            time.sleep(seconds or 0.0)

    def board(self, board: Board, captions: Mapping[Colour, str]) -> None:
        rows = [" ".join(self._chip(board.at(row, c)) for c in range(board.columns)) for row in range(board.rows)]
        for row, (colour, caption) in enumerate(captions.items()):
            rows[row] += f"    {self._chip(colour)}  {caption}"
        numbers = " ".join(str(column + 1) for column in range(board.columns))
        self.say("".join(f"\n  {line}" for line in [*rows, numbers]) + "\n")

    def _chip(self, cell: int) -> str:
        return f"\033[{_COLOURS[cell]}m{Rules.letters[cell]}\033[0m" if self._coloured else Rules.letters[cell]
