"""`c4 bench vision tictactoe`: reads generated boards of every style, and times pictures and frames."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

import cv2
import numpy as np
from tqdm import tqdm

from benchmarks.vision.photos import print_verdicts, verdict
from c4_vision.reading import Picture
from c4_vision.tictactoe.reader import MarkReader
from training.vision.tictactoe_scenes import Style, Table

T = TypeVar("T")

WON = (("XXX/OO./...", (0, 2)), ("XO./.OX/XO.", (1, 7)), ("X.O/XO./O.X", (2, 6)), ("XO./OX./..X", (0, 8)))
PEER = "Canny and HoughLinesP alone"


def _hough(frame: Picture) -> object:
    """The line search with which most tic-tac-toe readers begin."""
    edges = cv2.Canny(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 50, 150)
    return cv2.HoughLinesP(edges, 1, np.pi / 180, 50, minLineLength=60, maxLineGap=10)


def report(seeds: Iterable[int]) -> None:
    """Of ten pictures, seven are plain, one is struck through, one has a hand in it and one is cut off."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    times: defaultdict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[Picture], T], picture: Picture) -> T:
        started = time.process_time()
        result = work(picture)
        times[name].append(1000 * (time.process_time() - started))
        return result

    for seed in tqdm(seeds, disable=None):
        style, kind = list(Style)[seed % len(Style)], seed // len(Style) % 10
        table, reader = Table(seed, style, shift=0.92 if kind == 9 else 0), MarkReader()
        if kind == 7:
            board, ends = WON[seed % len(WON)]
            name, shot = "winning row struck through", table.shoot(board, struck=ends)
        elif kind == 8:
            name, shot = "a hand over a cell", table.shoot(hand_over=seed % 9)
        else:
            name, shot = "cut off" if kind == 9 else style.value, table.shoot()
        counts[name][verdict(timed("one picture", reader.read, shot.picture), shot.board)] += 1
        if kind == 0 and verdict(reader.track(table.shoot(".../.../...").picture), ".../.../...") == "right":
            timed("a frame with new marks", reader.track, shot.picture)
            timed("a frame with no change", reader.track, table.shoot(frame=1).picture)
        timed(PEER, _hough, shot.picture)

    print_verdicts(counts)
    print("\nwork\tcount\tmedian ms\tworst ms\tmedian over the line search")
    for name, spent in times.items():
        figures = (np.median(spent), max(spent), np.median(spent) / np.median(times[PEER]))
        print(name, len(spent), *(f"{figure:.1f}" for figure in figures), sep="\t")
