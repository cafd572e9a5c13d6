"""Divides a sheet into nine cells along the traced lines, and finds which are hidden or out of the picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
from c4_vision.tictactoe.grid import ALONG, Grid, Line
from c4_vision.tictactoe.ink import Ink, box, dilated, quantile, reaching
from c4_vision.tictactoe.sheet import CELL, FAR, NEAR, SIZE

OUTSIDE = 9
SKIN_TINT = 0.11
"""A shadow changes the paper's log colour ratios by less than this."""
DEEPEST_SHADOW = 0.36
"""Of the paper's brightness."""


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
            band = as_bytes(first.path[:, None] < ALONG) + (second.path[:, None] < ALONG)
            limits = []
            for side, (border, inner) in enumerate(zip(borders[way], (first, second), strict=True)):
                outward, reach = 2 * side - 1, float(np.mean(grid.reach(way, side)))
                depths = (np.clip(reach + 24, 1.45 * CELL, NEAR), np.clip(reach, 0.6 * CELL, 0.85 * CELL))
                limits.append([border.path if border else inner.path + outward * depth for depth in depths])
            for bands, low, high in zip((wide, core), *limits, strict=True):
                within = np.where((low[:, None] < ALONG) & (high[:, None] > ALONG), band, np.uint8(OUTSIDE))
                bands.append(within.T if way else within)
            for line in (first, second, *filter(None, borders[way])):
                drawn = slice(max(0, line.start - 2), line.end + 3)
                points = np.column_stack([line.path, ALONG])[drawn, :: -1 if way else 1].round().astype(np.int32)
                cv2.polylines(lines, [points], False, (1,), round(2 * line.half_width + 2))
        clearance = as_floats(cv2.distanceTransform(1 - lines, cv2.DIST_L2, 3))
        wide_cells, core_cells = (as_bytes(np.minimum(column + 3 * row, OUTSIDE)) for column, row in (wide, core))
        return cls(grid, borders, wide_cells, as_bytes(np.where(clearance > 2, core_cells, OUTSIDE)), clearance)

    def without(self, foreign: Mask) -> "Cells":
        """With no room for marks on what is not the board, as the table past the paper's edge."""
        off = dilated(foreign, 9) > 0
        return replace(self, wide=as_bytes(np.where(off, OUTSIDE, self.wide)))

    def share(self, mask: Mask) -> Floats:
        """How much of each cell's core the mask takes up."""
        whole, part = (
            np.bincount(pixels.ravel(), minlength=OUTSIDE)[:OUTSIDE] for pixels in (self.core, self.core[mask])
        )
        return as_floats(part / np.maximum(whole, 1))

    def middles(self) -> Floats:
        """9 x 2: the middle of each cell on the sheet."""
        boxes = as_floats([cv2.boundingRect(as_bytes(self.core == index)) for index in range(9)])
        return as_floats(boxes[:, :2] + boxes[:, 2:] / 2)

    def corners(self, index: int) -> tuple[complex, complex]:
        """A cell's top left and bottom right on the sheet, as x + iy. An open side is about where its lines end."""
        bounds, spans = cv2.boundingRect(as_bytes(self.core == index)), []
        for way, place in enumerate(divmod(index, 3)[::-1]):
            at = bounds[1 - way] + bounds[3 - way] // 2
            edges = [float(line.path[at]) for line in self.grid.lines[way]]
            for side, border in enumerate(self.borders[way]):
                depth = float(np.clip(np.mean(self.grid.reach(way, side)), 0.95 * CELL, 1.3 * CELL))
                outer = float(border.path[at]) if border else edges[-side] + (2 * side - 1) * depth
                edges.insert(3 * side, outer)
            spans.append(edges[place : place + 2])
        (left, right), (top, bottom) = spans
        return complex(left, top), complex(right, bottom)

    def centres(self) -> Floats:
        """3 x 3 x 2: the middle of each cell in the picture."""
        return self.grid.sheet.in_picture(self.middles().reshape(3, 3, 2))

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
        return np.asarray(found.repeat(4, 0).repeat(4, 1) & sheet.pictured, np.bool_)


def _unlike_paper(colours: Picture, paper: Mask) -> Ink:
    """The patches whose colour no light or shade on the paper explains."""
    levels = np.log(as_floats(colours) + 12)
    light = as_floats(cv2.transform(levels, np.full((1, 3), 1 / 3)))
    tints = (levels - light[..., None]).reshape(-1, 3)
    # A lamp on one side and a window on the other tint the paper gradually.
    places = np.vstack([np.ones(paper.size), *np.indices(paper.shape).reshape(2, -1)]).T
    chosen = np.flatnonzero(paper)
    misfit = tints - np.median(tints[chosen], axis=0)
    for _ in range(2):
        errors = np.abs(misfit[chosen]).sum(axis=1)
        near = chosen[errors <= quantile(errors, 0.7)]
        misfit = tints - places @ np.linalg.lstsq(places[near], tints[near], rcond=None)[0]
    shade = np.abs(light - np.median(light[paper]))
    tinted = np.linalg.norm(misfit, axis=1).reshape(paper.shape) > SKIN_TINT + 0.06 * shade
    return as_bytes(cv2.morphologyEx(as_bytes(tinted | (shade > -np.log(DEEPEST_SHADOW))), cv2.MORPH_OPEN, box(3)))
