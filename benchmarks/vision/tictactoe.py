"""`c4 bench vision tictactoe`: reads generated boards of every style, and times pictures and frames."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import cv2
import numpy as np
from tqdm import tqdm

from benchmarks.vision.photos import print_verdicts, verdict
from benchmarks.vision.speed import Stopwatch
from c4_vision.pixels import Picture
from c4_vision.tictactoe.reader import MarkReader
from training.vision.scenes.tictactoe import Style, Table

WON = (("XXX/OO./...", (0, 2)), ("XO./.OX/XO.", (1, 7)), ("X.O/XO./O.X", (2, 6)), ("XO./OX./..X", (0, 8)))
PEER = "Canny and HoughLinesP alone"


def _hough(frame: Picture) -> object:
    """The line search with which most tic-tac-toe readers begin."""
    edges = cv2.Canny(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 50, 150)
    return cv2.HoughLinesP(edges, 1, np.pi / 180, 50, minLineLength=60, maxLineGap=10)


def report(seeds: Iterable[int]) -> None:
    """Of ten pictures, seven are plain, one is struck through, one has a hand in it and one is cut off."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    watch = Stopwatch()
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
        counts[name][verdict(watch.run("one picture", reader.read, shot.picture), shot.board)] += 1
        if kind == 0 and verdict(reader.track(table.shoot(".../.../...").picture), ".../.../...") == "right":
            watch.run("a frame with new marks", reader.track, shot.picture)
            watch.run("a frame with no change", reader.track, table.shoot(frame=1).picture)
        watch.run(PEER, _hough, shot.picture)

    print_verdicts(counts)
    print()
    watch.report(PEER)
