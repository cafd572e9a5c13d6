"""Keeps a lattice on the board from frame to frame, and decides when to ask the network and when to search afresh."""

import cv2
import numpy as np

from c4_vision.connect4.appearance import ALIKE, NOISE, changes, tints
from c4_vision.connect4.lattice import ROWS, Lattice
from c4_vision.connect4.locate import DRIFT, Sighting, locate, settle
from c4_vision.pixels import Picture, as_bytes
from c4_vision.reading import Status

REFITS = 3
SEARCH_EVERY = 10
"""The most frames in a row that go unread without a search."""
EAGER = 3
"""Searches that are made at once when the board is lost, before they are rationed."""
SHAKY = 4
"""For so many frames after a search has found the board, any trouble is blamed on the lattice."""
FLICKER = 0.1
"""The most that the whole board may brighten or dim with no closer look."""
SHADOW, SHADOW_TINT = 2.5 * ALIKE, 2 * NOISE
"""The most that a hole's look, and its tint, may change for that to be put down to the light. In generated games
the faintest chip and the faintest hand changed the tint by twice as much."""
FAINT_SHADOW = 1.5 * ALIKE
"""The limit for the look where chips are black or white, because they may change no tint."""
SHADOWED = 3
"""The most frames in a row that are put down to a shadow before the network is asked."""


def _only_noise(preview: Picture, other: Picture | None) -> bool:
    """Whether two previews differ by no more than a sensor's noise, and a flicker of exposure or white balance."""
    if other is None or other.shape != preview.shape or not preview.size:
        return False
    means = cv2.mean(preview)
    gains = tuple(
        min(max(now / (then + 0.01), 1 - FLICKER), 1 + FLICKER)
        for now, then in zip(means, cv2.mean(other), strict=True)
    )
    noise = min(2 + 0.02 * means[1], 0.06 * means[1])  # In a dim room, two levels may be a chip.
    return cv2.norm(preview, cv2.multiply(other, np.array(gains)), cv2.NORM_INF) <= noise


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
        self._preview: Picture | None = None
        self._unsearched = self._fruitless = self._refits = self._shaky = self._shadowed = 0

    def follow(self, frame: Picture, *, doubted: bool = False, tinted: bool = True) -> Sighting | None:
        """The board where it was, or wherever it now is: the very same sighting as before, if nothing has changed.

        `doubted` says that the last frame's chips were not read, and `tinted` that none are black or white.
        """
        held, moved = self._hold(frame, 0.0 if doubted else SHADOW if tinted else FAINT_SHADOW)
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

    def _hold(self, frame: Picture, leeway: float) -> tuple[Sighting | None, bool]:
        """The board near where it was, and whether the lattice had to be pulled onto it."""
        if self._lattice is None:
            return None, False
        first = self._look(self._lattice, frame, leeway)
        held = self._last = settle(first, frame, within=2 * DRIFT)
        if held is not first:
            self._preview = None  # It was taken through another lattice.
        return None if held.status is Status.NO_BOARD else held, held is not first

    def _look(self, lattice: Lattice, frame: Picture, leeway: float) -> Sighting:
        """A new sighting, unless the last one differs from this frame only by noise, or by light within `leeway`.

        The comparison is with the frame that the network last saw, so that slow changes add up.
        """
        last = self._last if self._last is not None and self._last.lattice is lattice else None
        preview = lattice.preview(frame)
        if last and _only_noise(preview, self._preview):
            return last
        new = Sighting.of(lattice, frame)
        if last and last.status is Status.OK and leeway and new.in_view is last.in_view:
            change = changes(new.looks, last.looks).max()
            if change < ALIKE:
                self._preview = preview
                return last
            shadow = change < leeway and changes(tints(new.looks), tints(last.looks)).max() < SHADOW_TINT
            if shadow and self._shadowed < SHADOWED:
                self._shadowed += 1
                return last
        self._preview, self._shadowed = preview, 0
        return new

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
        thumbnail = as_bytes(cv2.resize(frame[::4, ::4], (40, 30), interpolation=cv2.INTER_AREA))
        ready = _same(thumbnail, self._previous) or (lost and self._fruitless < EAGER)
        self._previous = thumbnail
        self._unsearched += 1
        if self._unsearched < SEARCH_EVERY and (not ready or _same(thumbnail, self._searched)):
            return False
        self._searched, self._unsearched, self._fruitless = thumbnail, 0, self._fruitless + 1
        return True
