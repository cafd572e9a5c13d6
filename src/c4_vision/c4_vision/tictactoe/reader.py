"""The tic-tac-toe reader: one picture on its own, or a camera's frames one after another."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from c4_language import say
from c4_vision.camera.health import is_dark
from c4_vision.pixels import Mask, Picture, as_bytes
from c4_vision.reading import Reading, Status
from c4_vision.tictactoe.board import NO_GRID, Finding, attempts, covered, read_cells
from c4_vision.tictactoe.cells import OUTSIDE, Cells
from c4_vision.tictactoe.counters import Counters
from c4_vision.tictactoe.ink import dilated, shrunk
from c4_vision.tictactoe.light import glare, relit
from c4_vision.tictactoe.sheet import Sheet

THUMBNAIL = 160
UNCHANGED = 8
"""Levels by which a thumbnail's pixels differ through noise alone."""
STALE = 15
"""Frames after which a picture is read again though it seems the same: faint pencil changes it very little."""
PAUSE_STILL, PAUSE_MOVING = 3, 30
"""Frames between searches. While the picture moves, the grid is most likely just behind the arm."""
LOST = 0.02
"""Something is over the board when this share of its lines has gone."""
GLINT = 500
"""A frame with so many more clipped pixels on the sheet shows the marks less well than the remembered one."""
UNDER_PIECES, REPLACED = 0.05, 0.35
"""A grid that is found in its old place is believed if it has lost less of its lines than the first, or more
than the second. In between, something as pale as the board is lying on it."""


class MarkReader:
    """Reads X and O, drawn or as pieces, by their shapes, and plain counters by their colours."""

    shape = (3, 3)
    pieces = "XO"

    def __init__(self) -> None:
        self._known: Cells | None = None
        self._frame_shape: tuple[int, ...] = ()
        self._thumbnail: Picture | None = None
        self._reading = NO_GRID
        self._counters = Counters()
        self._steady: tuple[Picture, Reading, int] | None = None  # a frame, its reading, and its pixels of glare
        self._newest: tuple[Picture, Sheet] | None = None  # unless its light is misleading
        self._lost = 0.0
        self._search: Iterator[Finding] | None = None
        self._found = Finding()
        self._unsearched = False
        self._since_search = PAUSE_MOVING
        self._since_read = 0

    def read(self, picture: Picture) -> Reading:
        """Read one picture on its own, remembering nothing."""
        if is_dark(picture):
            return Reading(Status.NO_BOARD, say("vision-too-dark-for-grid"))
        *_, last = attempts(picture)
        return last.reading

    def track(self, frame: Picture) -> Reading:
        """Read a camera's next frame where the grid was, and search for the grid only if that fails."""
        changed = self._has_changed(frame)
        self._unsearched |= changed
        self._since_search += 1
        self._since_read += 1
        if self._known and (changed or self._since_read >= STALE):
            self._read_in_place(frame, self._known)
        if self._reading.status is Status.OK:
            self._search = None
            return self._reading
        if not self._search and self._unsearched and self._since_search >= (PAUSE_MOVING if changed else PAUSE_STILL):
            self._search, self._unsearched = attempts(frame), False
        if self._search:
            self._search_on(frame, self._search)
        return self._reading

    def refit(self, frame: Picture) -> None:
        """A grid that was found while something moved over it may be askew, and still be read well."""
        *_, found = attempts(frame)
        if found.cells and found.reading.status is Status.OK:
            self._known, self._since_read = found.cells, STALE

    def opened_by(self, side: int) -> None:
        """Take the news that 1 or 2 moves first in this game, and so owns a counter that is alone."""
        self._counters.opener = self.pieces[side - 1]

    def learn(self) -> None:
        """Remember the counters' colours and the board's look. The grid is remembered as soon as it has been read."""
        if self._newest is None:
            return
        (frame, sheet), self._newest = self._newest, None
        self._counters.learn()
        white = int(np.count_nonzero(glare(sheet.colours)))
        if self._steady is None or self._steady[1].rows != self._reading.rows or white <= self._steady[2] + GLINT:
            self._steady = (frame, self._reading, white)

    def _has_changed(self, frame: Picture) -> bool:
        if frame.shape != self._frame_shape:
            self._known = self._thumbnail = self._search = self._steady = None
            self._frame_shape, self._reading, self._since_search = frame.shape, NO_GRID, PAUSE_MOVING
        thumbnail = as_bytes(cv2.blur(shrunk(frame, THUMBNAIL / max(frame.shape[:2])), (2, 2)))
        if self._thumbnail is not None and cv2.norm(self._thumbnail, thumbnail, cv2.NORM_INF) <= UNCHANGED:
            return False
        self._thumbnail = thumbnail
        return True

    def _read_in_place(self, frame: Picture, known: Cells) -> None:
        sheet = Sheet.of(frame, known.grid.sheet.corners, chalk=known.grid.sheet.chalk)
        cells = replace(known, grid=replace(known.grid, sheet=sheet))
        gone, self._lost = _lost_lines(known, sheet)
        self._since_read, self._newest = 0, None
        if self._lost > LOST:
            hidden = cells.share((dilated(gone, 25) > 0) | cells.foreign()) > 0.04
            self._reading = covered(cells, hidden if hidden.any() else ~hidden)
            return
        self._reading, self._newest = read_cells(cells, self._counters), (frame, sheet)
        if self._steady is None or not self._reading.rows:
            return
        earlier, steady, _ = self._steady
        if self._reading.status is Status.OK and self._reading.rows == steady.rows:
            return
        same = relit(cells, Sheet.of(earlier, sheet.corners, chalk=sheet.chalk).colours)
        kept = {index: letter for index, letter in enumerate("".join(steady.rows)) if same[index]}
        letters = "".join(self._reading.rows)
        if self._reading.status is not Status.OK or any(letters[index] != kept[index] for index in kept):
            self._reading = read_cells(cells, self._counters, kept)
            if self._reading.rows == steady.rows:
                self._newest = None

    def _search_on(self, frame: Picture, search: Iterator[Finding]) -> None:
        """One way of looking a frame, so that no frame takes long."""
        self._since_search = 0
        found = next(search, None)
        if found is None:
            self._search = None
            if not self._known or self._found.reading.status is Status.CUT_OFF:
                self._known, self._reading = None, self._found.reading
            return
        self._found = found
        if found.cells and found.reading.status is Status.OK:
            self._search = None
            if not self._known or _has_moved(self._known, found.cells) or not UNDER_PIECES < self._lost < REPLACED:
                self._known = found.cells
                self._read_in_place(frame, found.cells)  # The search began on an earlier frame.


def _lost_lines(known: Cells, sheet: Sheet) -> tuple[Mask, float]:
    """Where the lines were and are no more, and what share of them that is."""
    before = known.grid.sheet.ink
    lines = (known.clearance == 0) & (before > 0.6 * known.grid.strength)
    lines &= dilated(known.core < OUTSIDE, 19) > 0
    gone = lines & (dilated(sheet.ink, 5) < before // 3)
    return gone, np.count_nonzero(gone) / max(1, np.count_nonzero(lines))


def _has_moved(old: Cells, new: Cells) -> bool:
    before, after = old.grid.sheet.corners, new.grid.sheet.corners
    return bool(np.abs(after - before).max() > 0.03 * np.linalg.norm(before[0] - before[2]))
