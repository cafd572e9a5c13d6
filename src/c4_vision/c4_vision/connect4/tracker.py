"""Keeps a lattice on the board from frame to frame, and decides when to search for it afresh."""

import cv2
import numpy as np

from c4_vision.connect4.lattice import ROWS, Lattice
from c4_vision.connect4.locate import DRIFT, Sighting, locate, settle
from c4_vision.reading import Picture, Status

REFITS = 3
SEARCH_EVERY = 10
"""The most frames in a row that go unread without a search."""
EAGER = 3
"""Searches that are made at once when the board is lost, before they are rationed."""
SHAKY = 4
"""For so many frames after a search has found the board, any trouble is blamed on the lattice."""


def _same(thumbnail: Picture, other: Picture | None) -> bool:
    return other is not None and bool(cv2.absdiff(thumbnail, other).max() < 12)


class Tracker:
    """It counts frames and reads no clock, so a recording replays exactly."""

    def __init__(self) -> None:
        self._lattice: Lattice | None = None
        self._last: Sighting | None = None
        self._found: Sighting | None = None
        self._searched: Picture | None = None
        self._previous: Picture | None = None
        self._unsearched = self._fruitless = self._refits = self._shaky = 0

    def follow(self, frame: Picture, *, doubted: bool = False) -> Sighting | None:
        """The board where it was, or wherever it now is. `doubted` says that the last frame's chips were not read."""
        held, moved = self._hold(frame)
        self._shaky = max(0, self._shaky - 1)
        # Pulled a long way, a lattice can stop short at its corners: after a knock, a search is surer.
        whole = held is not None and held.status is Status.OK and not moved
        if held is not None and whole:
            self._polish(held)
            if not doubted:
                self._searched = self._previous = self._found = None
                self._unsearched = self._fruitless = 0
                return held
        # A hand hides holes, but only a lattice that has slipped finds some beyond its edge.
        hand = held is not None and held.status is Status.COVERED and held.strays < 2 and held.missing.sum() < ROWS
        if self._is_due(frame, lost=not whole and (not hand or self._shaky > 0)):
            self._found = locate(frame)
            if self._found is not None and self._found.status is Status.OK:
                self._fruitless, self._shaky = self._fruitless if whole else 0, SHAKY
                self._searched = self._searched if whole else None
                held, self._found = self._found, None
        found = held or self._found
        # Fitted to part of the board, a lattice goes astray on the rest.
        fresh = found is not self._last or moved
        if found is not None and fresh and (found.status is Status.OK or self._lattice is None):
            self._lattice, self._refits = found.lattice, REFITS
        return found

    def _hold(self, frame: Picture) -> tuple[Sighting | None, bool]:
        """The board near where it was, and whether the lattice had to be pulled onto it."""
        if self._lattice is None:
            return None, False
        first = Sighting.of(self._lattice, frame, last=self._last)
        held = self._last = settle(first, frame, within=2 * DRIFT)
        return None if held.status is Status.NO_BOARD else held, held is not first

    def _polish(self, held: Sighting) -> None:
        """The network understates large offsets, so a lattice that has drifted is refitted several times."""
        if held.drift > DRIFT:
            self._refits = REFITS
        if self._refits:
            self._lattice, self._refits = held.refitted(), self._refits - 1

    def _is_due(self, frame: Picture, *, lost: bool) -> bool:
        """A search costs as much as thirty tracked frames, so it waits for a new scene to come to rest.

        A slight knock can look just like a hand, so no trouble goes without a search for long.
        """
        thumbnail = np.asarray(cv2.resize(frame[::4, ::4], (40, 30), interpolation=cv2.INTER_AREA), np.uint8)
        ready = _same(thumbnail, self._previous) or (lost and self._fruitless < EAGER)
        self._previous = thumbnail
        self._unsearched += 1
        if self._unsearched < SEARCH_EVERY and (not ready or _same(thumbnail, self._searched)):
            return False
        self._searched, self._unsearched, self._fruitless = thumbnail, 0, self._fruitless + 1
        return True
