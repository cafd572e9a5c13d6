"""Divides a sheet into nine cells along the traced lines, and finds which are hidden or out of the picture."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
from c4_vision.tictactoe.grid import ALONG, Grid, Line
from c4_vision.tictactoe.ink import Ink, box, dilated, median, quantile, reaching
from c4_vision.tictactoe.sheet import CELL, FAR, NEAR, SIZE

OUTSIDE = 9
SKIN_TINT = 0.11
"""A shadow changes the paper's log colour ratios by less than this."""
DEEPEST_SHADOW = 0.36
"""Of the paper's brightness."""
_RIGHT_OF = 1 - np.tri(SIZE + 1, SIZE, -1, np.uint8)

Window = tuple[slice, slice]


@dataclass(frozen=True, eq=False)
class Cells:
    """Which cell each pixel of a sheet belongs to: 0 to 8 in reading order, or OUTSIDE."""

    grid: Grid
    borders: list[list[Line | None]]
    wide: Ink
    """Wherever a cell's mark may be. In an open grid, that is well past the ends of the lines."""
    core: Ink
    """The part that must be in plain view."""
    clearance: Floats
    """The distance from the edge of the nearest line."""

    @classmethod
    def of(cls, grid: Grid, borders: list[list[Line | None]]) -> "Cells":
        wide: list[Ink] = []
        core: list[Ink] = []
        lines = np.zeros((SIZE, SIZE), np.uint8)
        for way in (0, 1):
            first, second = grid.lines[way]
            band = _past(first.path) + _past(second.path)
            limits = []
            for side, (border, inner) in enumerate(zip(borders[way], (first, second), strict=True)):
                outward, reach = 2 * side - 1, sum(grid.reach(way, side)) / 2
                depths = (np.clip(reach + 24, 1.45 * CELL, NEAR), np.clip(reach, 0.6 * CELL, 0.85 * CELL))
                limits.append([border.path if border else inner.path + outward * depth for depth in depths])
            for bands, low, high in zip((wide, core), *limits, strict=True):
                within = cv2.max(band, OUTSIDE * (_past(np.ceil(high) - 1) | 1 - _past(low)))
                bands.append(as_bytes(cv2.transpose(within) if way else within))
            for line in (first, second, *filter(None, borders[way])):
                drawn = slice(max(0, line.start - 2), line.end + 3)
                points = np.column_stack([line.path, ALONG])[drawn, :: -1 if way else 1].round().astype(np.int32)
                cv2.polylines(lines, [points], False, (1,), round(2 * line.half_width + 2))
        clearance = as_floats(cv2.distanceTransform(1 - lines, cv2.DIST_L2, 3))
        wide_cells, core_cells = (as_bytes(np.minimum(column + 3 * row, OUTSIDE)) for column, row in (wide, core))
        return cls(grid, borders, wide_cells, outside_where(clearance <= 2, core_cells), clearance)

    def without(self, foreign: Mask) -> "Cells":
        """With no room for marks on what is not the board, as the table past the paper's edge."""
        return replace(self, wide=outside_where(dilated(foreign, 9), self.wide))

    def share(self, mask: Mask) -> Floats:
        """How much of each cell's core the mask takes up."""
        part = [np.count_nonzero(mask[window] & core) for window, core in self.cores]
        return as_floats(part / np.maximum([np.count_nonzero(core) for _, core in self.cores], 1))

    @cached_property
    def cores(self) -> list[tuple[Window, Mask]]:
        """The least window on each cell's core, and the core in it."""
        return [(window := window_on(self.core == index), self.core[window] == index) for index in range(9)]

    def middles(self) -> Floats:
        """9 x 2: the middle of each cell on the sheet."""
        return as_floats([[(span.start + span.stop) / 2 for span in window[::-1]] for window, _ in self.cores])

    def corners(self, index: int) -> tuple[complex, complex]:
        """A cell's top left and bottom right on the sheet, as x + iy. An open side is about where its lines end."""
        (window, _), spans = self.cores[index], []
        for way, place in enumerate(divmod(index, 3)[::-1]):
            at = (window[way].start + window[way].stop) // 2
            edges = [float(line.path[at]) for line in self.grid.lines[way]]
            for side, border in enumerate(self.borders[way]):
                depth = min(max(sum(self.grid.reach(way, side)) / 2, 0.95 * CELL), 1.3 * CELL)
                outer = float(border.path[at]) if border else edges[-side] + (2 * side - 1) * depth
                edges.insert(3 * side, outer)
            spans.append(edges[place : place + 2])
        (left, right), (top, bottom) = spans
        return complex(left, top), complex(right, bottom)

    def centres(self) -> Floats:
        """3 x 3 x 2: the middle of each cell in the picture."""
        return self.grid.sheet.in_picture(self.middles().reshape(3, 3, 2))

    def paper(self) -> Floats:
        """The board's usual colour."""
        return median(self.grid.sheet.colours[2::4, 2::4][self.core[2::4, 2::4] < OUTSIDE].T)

    def cut_off(self) -> bool:
        """Whether enough of a cell is out of the picture to hold a mark."""
        pictured = self.grid.sheet.pictured
        for way, side in np.ndindex(2, 2):
            for line, reach in zip(self.grid.lines[1 - way], self.grid.reach(way, side), strict=True):
                # A line that the picture's edge has shortened says nothing of how small the cell is.
                if reach < 0.72 * CELL and not self.borders[way][side]:
                    past = line.end + 3 if side else line.start - 3
                    if not (pictured if way else pictured.T)[past, round(line.path[past])]:
                        return True
        return bool(self.share(~pictured).max() > 0.2)

    def runs_on(self) -> bool:
        """Whether this is just part of a larger lattice, as of squared paper, tiles or a bigger game."""
        for way, side in np.ndindex(2, 2):
            if border := self.borders[way][side]:
                depth = round(abs(border.path[SIZE // 2] - (NEAR, FAR)[side]))
                beyond = np.clip((NEAR, FAR)[side] + (2 * side - 1) * (depth + np.arange(8, 40)), 0, SIZE - 1)
                darkness = min(quantile(line.darkness[beyond], 0.15) for line in self.grid.lines[1 - way])
                if darkness > 0.55 * self.grid.strength:
                    return True
        outermost = np.s_[2:20, -20:-2]
        arms = [quantile(line.darkness[end], 0.3) for lines in self.grid.lines for line in lines for end in outermost]
        return bool(np.count_nonzero(as_floats(arms) > 0.55 * self.grid.strength) >= 6)

    def foreign(self) -> Mask:
        """What is neither paper nor shadow, and unlike a piece reaches in from outside the board."""
        sheet = self.grid.sheet
        small = as_bytes(cv2.resize(sheet.colours, (SIZE // 4,) * 2, interpolation=cv2.INTER_AREA))
        beside_lines = ((self.clearance > 2) & (self.clearance < 9) & (self.core < OUTSIDE))[2::4, 2::4]
        if not beside_lines.any():
            return np.ones((SIZE, SIZE), np.bool_)
        bare = as_bytes(cv2.morphologyEx(small, cv2.MORPH_OPEN if sheet.chalk else cv2.MORPH_CLOSE, box(5)))
        # Fingers are as thin as a piece's strokes, which only the first of these keeps.
        thin = _unlike_paper(as_bytes(cv2.medianBlur(small, 3)), beside_lines) * (self.clearance > 1)[2::4, 2::4]
        outside = ((self.wide == OUTSIDE) & (self.clearance > 1))[2::4, 2::4]
        found = reaching(thin, outside, 4, connectivity=4) | reaching(_unlike_paper(bare, beside_lines), outside, 12)
        return np.asarray(found.repeat(4, 1).repeat(4, 0) & sheet.pictured, np.bool_)


def window_on(mask: Mask) -> Window:
    """The least rectangle that holds the mask."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return slice(y, y + height), slice(x, x + width)


def outside_where(mask: Mask | Ink, cells: Ink) -> Ink:
    """Each pixel's cell, but OUTSIDE under the mask."""
    return np.maximum(cells, OUTSIDE * mask.view(np.uint8))


def _past(path: Floats) -> Ink:
    """1 to the right of a path down the sheet, and 0 elsewhere."""
    return as_bytes(_RIGHT_OF[np.clip(np.floor(path).astype(int) + 1, 0, SIZE)])


def _unlike_paper(colours: Picture, paper: Mask) -> Ink:
    """The patches whose colour no light or shade on the paper explains."""
    levels = np.log(as_floats(cv2.split(colours)) + 12).reshape(3, -1)
    light = levels.mean(axis=0)
    tints = levels - light
    # A lamp on one side and a window on the other tint the paper gradually.
    places = np.vstack([np.ones(paper.size), *np.indices(paper.shape).reshape(2, -1)])
    seen, at = tints[:, paper.ravel()], places[:, paper.ravel()]
    usual = median(seen)[:, None]
    for _ in range(2):
        errors = np.abs(seen - usual).sum(axis=0)
        near = as_floats(errors) <= quantile(errors, 0.7)
        slopes = np.linalg.lstsq(at.T[near], seen.T[near], rcond=None)[0].T
        usual = slopes @ at
    shade = np.abs(light - median(light[paper.ravel()])).reshape(paper.shape)
    tinted = np.linalg.norm(tints - slopes @ places, axis=0).reshape(paper.shape) > SKIN_TINT + 0.06 * shade
    return as_bytes(cv2.morphologyEx(as_bytes(tinted | (shade > -np.log(DEEPEST_SHADOW))), cv2.MORPH_OPEN, box(3)))
