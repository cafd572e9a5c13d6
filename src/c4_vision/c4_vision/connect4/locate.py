"""Finds a board's 7 x 6 holes in a picture, and keeps a lattice on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from c4_language import Words, say
from c4_vision.connect4.appearance import looks_of
from c4_vision.connect4.growth import grow_lattices
from c4_vision.connect4.lattice import COLUMNS, HOLES, ROWS, Lattice, Points, grid
from c4_vision.connect4.network import Kind, Survey, name_chips, survey
from c4_vision.connect4.spots import find_spots
from c4_vision.pixels import Floats, Mask, Picture, scaled
from c4_vision.reading import NO_REASON, Status

SEARCH_SIZES = (420, 720, 1280)
"""The picture's longer side in each search. Most boards are found in the first, which is quickest."""
MOST_PATCHES = 3
WIDE = 11
"""Cells across the window in which a patch's whole board is looked for."""
SEEN = 0.7
"""A hole this probable helps to fit the lattice."""
FEWEST_HOLES = 10
CLOSEST = 15
"""Pixels. A board whose holes are closer than this is refused."""
DRIFT = 0.045
"""Cells. A lattice that is no further off than this is left as it is."""
WINDOW = (ROWS + 2, COLUMNS + 2)
"""The board, and one cell all round it."""
INNER = np.s_[1:-1, 1:-1]


@dataclass(frozen=True, eq=False)
class Sighting:
    """A lattice laid on a picture, and what the network sees there."""

    lattice: Lattice
    window: Picture
    in_view: Mask

    @classmethod
    def of(cls, lattice: Lattice, picture: Picture, shape: tuple[int, int] = WINDOW) -> "Sighting":
        """Look at a window of so many cells."""
        return cls(lattice, lattice.window(picture, *shape), lattice.in_view(picture, *shape))

    @cached_property
    def survey(self) -> Survey:
        """The network is asked only when something needs its answer."""
        return survey(self.window)

    @cached_property
    def looks(self) -> Floats:
        """How each of the board's holes looks."""
        return looks_of(self.window)

    @cached_property
    def chances(self) -> Floats:
        """For each cell of the window, the probability of each `Kind`."""
        return np.exp(self.survey.kinds)

    @cached_property
    def letters(self) -> Floats:
        """For each of the board's holes, the log probability of each letter."""
        return name_chips(self.survey.features[INNER])

    @cached_property
    def seen(self) -> Mask:
        """The cells of the window in which a hole is plain to see."""
        return np.asarray((self.chances[..., Kind.HOLE] > SEEN) & self.in_view)

    @cached_property
    def holes(self) -> int:
        """How many of the board's holes are seen."""
        return int(self.seen[INNER].sum())

    @cached_property
    def strays(self) -> int:
        """Holes beyond the board's edge: the lattice has slipped, or this is another game."""
        return int(self.seen.sum()) - self.holes

    @cached_property
    def missing(self) -> Mask:
        """The board's cells that show no hole, nor anything known to be in front of one."""
        chances = self.chances[INNER]
        return np.asarray((chances[..., Kind.HOLE] < 0.15) & (chances[..., Kind.COVERED] <= 0.5))

    @cached_property
    def covered(self) -> Mask:
        """The board's cells that something hides."""
        return np.asarray((self.chances[INNER][..., Kind.COVERED] > 0.5) | self.missing)

    @cached_property
    def misfit(self) -> float:
        """How far the holes are from the lattice, in cells (root mean square)."""
        offsets = self.survey.offsets[INNER][self.seen[INNER]]
        return float(np.sqrt((offsets**2).sum() / len(offsets))) if len(offsets) else 1.0

    @cached_property
    def drift(self) -> float:
        """As `misfit`, but one corner that is far off counts too."""
        return max(self.misfit, float(np.abs(self.survey.offsets[INNER][~self.covered]).max(initial=0)) / 2)

    @cached_property
    def status(self) -> Status:
        """Whether this is a whole board, with nothing in front of it."""
        if self.holes < FEWEST_HOLES or self.strays > 3 or self.misfit > 0.13:
            return Status.NO_BOARD
        if not self.in_view[INNER].all():
            return Status.CUT_OFF
        if self.holes < 28 and not self.covered.any():
            return Status.NO_BOARD
        return Status.COVERED if self.covered.any() else Status.OK

    @cached_property
    def too_small(self) -> Words:
        """Why the board is too small in the picture to be trusted, or nothing if it is not."""
        apart = round(self.lattice.closest)
        if apart >= CLOSEST or self.status is not Status.OK:
            return NO_REASON
        return say("vision-holes-too-close", apart=apart, least=CLOSEST)

    def points(self) -> tuple[Points, Points]:
        """The cells of the holes seen, and where in the picture each really is."""
        cells = grid(self.seen.shape[0], self.seen.shape[1], -1)[self.seen]
        return cells, self.lattice.pixels(cells + self.survey.offsets[self.seen])

    def refitted(self) -> Lattice:
        """The lattice moved onto the board's holes. Hidden ones hold it where it was."""
        seen = self.seen[INNER]
        if seen.sum() < FEWEST_HOLES:
            return self.lattice
        offsets = self.survey.offsets[INNER].astype(np.float64)
        if not seen.all():
            plane = np.concatenate([HOLES, np.ones((ROWS, COLUMNS, 1))], -1)
            offsets[~seen] = plane[~seen] @ np.linalg.lstsq(plane[seen], offsets[seen], rcond=None)[0]
        pixels = self.lattice.pixels(HOLES + offsets)
        return Lattice.through(HOLES.reshape(-1, 2), pixels.reshape(-1, 2), bent=True) or self.lattice


def settle(sighting: Sighting, picture: Picture, within: float = DRIFT / 2) -> Sighting:
    """Pull a lattice that is nearly right onto the holes."""
    for _ in range(3):
        if sighting.drift < within or sighting.holes < FEWEST_HOLES:
            break
        sighting = Sighting.of(sighting.refitted(), picture)
    return sighting


def _placements(wide: Sighting) -> Iterator[tuple[float, Points]]:
    """For an upright and a sideways board, the best place in a wide window: its score and its cells."""
    outside = wide.survey.kinds[..., Kind.OUTSIDE]
    odds = np.logaddexp(wide.survey.kinds[..., Kind.HOLE], wide.survey.kinds[..., Kind.COVERED] - 2) - outside
    odds = np.where(wide.in_view, odds.clip(-6, 6), 0)
    for cells in (HOLES, np.stack([HOLES[..., 1], COLUMNS - 1 - HOLES[..., 0]], -1)):
        columns, rows = cells.max((0, 1)).astype(int) + 1
        scores = sliding_window_view(odds, (rows, columns)).sum((2, 3))
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        yield float(scores.max()), cells + np.array([column - 1, row - 1])


def _board_around(cells: Points, pixels: Points, picture: Picture) -> Sighting | None:
    """From a patch of lattice to the whole board of which it is part."""
    for turn in range(4):
        cells = cells - ((cells.min(0) + cells.max(0) + 2 * cells.mean(0)) / 4).round() + (WIDE // 2 - 1)
        lattice = Lattice.through(cells, pixels, bent=len(cells) >= 20)
        if lattice is None:
            return None
        wide, known = Sighting.of(lattice, picture, (WIDE, WIDE)), len(cells)
        cells, pixels = wide.points()
        if not 6 <= len(cells) <= 2 * ROWS * COLUMNS:  # Nothing, or a pegboard.
            return None
        if len(cells) <= known + 2 and (turn or known > 30):
            break
    _, board = max(_placements(wide), key=lambda placement: placement[0])
    whole = Lattice.through(HOLES.reshape(-1, 2), wide.lattice.pixels(board).reshape(-1, 2), bent=True)
    return settle(Sighting.of(whole, picture), picture) if whole else None


def locate(picture: Picture) -> Sighting | None:
    """The most complete board in the picture, if there is anything like one."""
    best: Sighting | None = None
    for size in SEARCH_SIZES:
        scale = min(1.0, size / max(picture.shape[:2]))
        if min(picture.shape[:2]) * scale < 24:
            continue
        spots = find_spots(scaled(picture, scale))
        for cells, pixels in grow_lattices(spots)[:MOST_PATCHES]:
            sighting = _board_around(cells, (pixels + 0.5) / scale - 0.5, picture)
            if sighting is None or sighting.status is Status.NO_BOARD:
                continue
            # A smaller board is no stand-in for a covered one: it may be a picture on a screen or a box.
            if best is None or sighting.holes * sighting.lattice.pitch > best.holes * best.lattice.pitch:
                best = sighting
            if best.status is Status.OK:
                return best
        if scale == 1 or spots.crowded:  # A finer search adds only smaller spots, for which there is no room.
            break
    return best
