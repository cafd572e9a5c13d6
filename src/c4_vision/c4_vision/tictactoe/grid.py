"""Traces a grid's lines on a sheet, however they wander, and finds the box around it if there is one."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from c4_vision.pixels import Floats, Mask, as_bytes, as_floats
from c4_vision.tictactoe.ink import Ink, box, dilated, median, quantile, sample
from c4_vision.tictactoe.search import is_cell_shaped
from c4_vision.tictactoe.sheet import CELL, FAR, NEAR, SIZE, Sheet

STEP = 3
"""A line is traced in steps this long."""
SWERVES = as_floats([1.4, 0.8, 0.3, 0, 0.3, 0.8, 1.4])
"""What moving up to 3 pixels aside costs in a step, where following the line earns 1."""
GAP = 12
"""A longer break ends a line."""
STUB = 28
"""Every line must run this far past the middle cell."""
FAINTEST_LINE, FAINTEST_GRID = 3, 10
EVENNESS = 0.15
"""The faintest stretch of a grid has at least this share of the typical one's ink."""
WIDEST_LINE = 20
ALONG = np.arange(SIZE)
MIDDLE = slice(NEAR - STUB, FAR + STUB)


@dataclass(frozen=True, eq=False)
class Line:
    """One line of the grid, down the sheet or across it."""

    path: Floats
    """Its x for every y, or its y for every x. It runs straight on past the ends."""
    darkness: Floats
    """The ink along the path."""
    start: int
    end: int
    half_width: float


@dataclass(frozen=True, eq=False)
class Grid:
    """Two lines down and two across."""

    sheet: Sheet
    lines: tuple[tuple[Line, ...], ...]
    """The two that run down, left first; then the two that run across, top first."""
    strength: float
    """The ink of a typical stretch of line."""
    stretches: Floats
    """Way x line x 3: the ink of each line before, beside and after the middle cell, over what lies next to it."""

    @classmethod
    def on(cls, sheet: Sheet, wavy: int | None = None) -> "Grid":
        """Line number `wavy` may follow deeper waves, at the risk of straying along a mark."""
        inks = _both_ways(sheet)
        guides = [(inks[way], as_floats(np.full(SIZE, at))) for way in (0, 1) for at in (NEAR, FAR)]
        lines = _trace(guides, leeway=30, wavy=wavy)
        darkness = as_floats([line.darkness[MIDDLE] for line in lines])
        beside = as_floats([_strip(ink, line.path, 16, MIDDLE) for (ink, _), line in zip(guides, lines, strict=True)])
        parts = np.s_[: STUB - 4, STUB + 4 : -STUB - 4, 4 - STUB :]
        stretches = as_floats([quantile(darkness[:, part], 0.3) for part in parts]).T
        clear = stretches - as_floats([quantile(beside[:, part].reshape(4, -1), 0.3) for part in parts]).T
        strength = float(median(stretches.ravel()))
        return cls(sheet, (tuple(lines[:2]), tuple(lines[2:])), strength, as_floats(clear).reshape(2, 2, 3))

    @property
    def weakest(self) -> float:
        """The ink of the faintest stretch."""
        return float(self.stretches.min())

    @property
    def evenness(self) -> float:
        """The faintest stretch against the typical one."""
        return self.weakest / max(self.strength, 1)

    @property
    def drawn(self) -> Mask:
        """Which stretches are there."""
        return self.stretches > max(FAINTEST_LINE, EVENNESS * self.strength)

    @cached_property
    def is_whole(self) -> bool:
        """Whether all four lines are there, and run on past the middle cell."""
        slim = all(2 * line.half_width <= WIDEST_LINE for lines in self.lines for line in lines)
        return bool(self.drawn.all()) and self.strength >= FAINTEST_GRID and slim and self._stands_out()

    def crossings(self) -> Floats:
        """Where the traced lines cross on the sheet, clockwise from the top left."""
        corners = []
        for column, row in ((0, 0), (1, 0), (1, 1), (0, 1)):
            down, across = self.lines[0][column].path, self.lines[1][row].path
            # Averaged along each line, which a mark or a stroke through the crossing may have pulled aside.
            x, y = (NEAR, FAR)[column], (NEAR, FAR)[row]
            corners.append((down[y - 16 : y + 17].mean(), across[x - 16 : x + 17].mean()))
        return as_floats(corners)

    def cell_inwards(self) -> Floats | None:
        """If this is an outer cell of a boxed grid, the corners of the middle one."""
        before, _, after = self.stretches.max(axis=1).T
        inwards = as_floats(before < 0.4 * after) - (after < 0.4 * before)
        for way in (0, 1):  # Lines that overshoot the box stop soon after it, and run on for two cells the other way.
            near, far = (float(np.mean(self.reach(1 - way, side))) / CELL for side in (0, 1))
            if min(near, far) < 0.65 and max(near, far) > 1.4:
                inwards[way] = np.sign(far - near)
        if not inwards.any() or not self.drawn[..., 1].all() or self.drawn.sum() < 8:
            return None
        square = as_floats([[0, 0], [1, 0], [1, 1], [0, 1]])
        view = cv2.getPerspectiveTransform(square, self.sheet.corners)
        moved = as_floats(cv2.perspectiveTransform((square + inwards[::-1])[None], view))[0]
        return moved if is_cell_shaped(moved) else None

    def _stands_out(self) -> bool:
        """Whether the lines differ from the board, and are not just board between things of the other shade."""
        grey = as_bytes(cv2.cvtColor(self.sheet.colours, cv2.COLOR_BGR2GRAY))
        ways = zip((grey, as_bytes(cv2.transpose(grey))), self.lines, strict=True)
        profiles = median([_strip(levels, line.path, 16, MIDDLE).T for levels, lines in ways for line in lines])
        board, across = median(np.hstack([profiles[:, :8], profiles[:, -8:]])), profiles[:, 8:-8]
        return bool(median(across.max(axis=1) + across.min(axis=1) - 2 * board) > 0) == self.sheet.chalk

    def borders(self) -> list[list[Line | None]]:
        """The sides of the box, or None for an open side: left and right, then top and bottom."""
        inks = _both_ways(self.sheet)
        guides = {(way, side): self._border(inks[way], way, side) for way in (0, 1) for side in (0, 1)}
        found = {key: (inks[key[0]], guide) for key, guide in guides.items() if guide is not None}
        traced = dict(zip(found, _trace(list(found.values()), leeway=8), strict=True)) if found else {}
        return [[traced.get((way, side)) for side in (0, 1)] for way in (0, 1)]

    def strike(self, first: Floats, last: Floats) -> Mask | None:
        """The stroke through a winning row, if one runs unbroken from near one point to near the other."""
        aside = (last - first)[::-1] * as_floats([1, -1]) / np.linalg.norm(last - first)
        shifts = as_floats(np.mgrid[-18:19:2, -18:19:2]).reshape(2, 1, -1, 1) * aside[:, None, None]
        along = as_floats(np.linspace(0, 1, 48))
        paths = (first[:, None, None] + shifts[0]) * (1 - along) + (last[:, None, None] + shifts[1]) * along
        unbroken = quantile(sample(dilated(self.sheet.ink, 5), *paths), 0.03) > 0.3 * self.strength
        if not unbroken.any():
            return None
        start, end = paths[:, np.argmax(unbroken * sample(self.sheet.ink, *paths).mean(axis=1))].T[[0, -1]]
        ends = np.round([start - 0.3 * (end - start), end + 0.3 * (end - start)]).astype(np.int32)
        stroke = np.zeros((SIZE, SIZE), np.uint8)
        cv2.polylines(stroke, [ends], False, (1,), round(2 * self.lines[0][0].half_width + 3))
        return stroke > 0

    def reach(self, way: int, side: int) -> list[int]:
        """How far the two lines that lead to a side run past the middle cell."""
        return [line.end - FAR if side else NEAR - line.start for line in self.lines[1 - way]]

    def _border(self, ink: Ink, way: int, side: int) -> Floats | None:
        """A straight line along all three cells of a side, near where the inner lines end."""
        reach = self.reach(way, side)
        depths = as_floats(np.arange(34, min(NEAR - 2, max(reach) + 10), 2))
        if not len(depths):
            return None
        slopes = np.linspace(-0.24, 0.24, 17)
        depth, slope = np.tile(depths, len(slopes)), slopes.repeat(len(depths))
        middle, span = FAR + depth if side else NEAR - depth, ALONG[NEAR - 40 : FAR + 40 : 2]
        x = as_floats(middle[:, None] + slope[:, None] * (span - SIZE / 2))
        y = np.tile(as_floats(span), (len(x), 1))
        levels = np.sort(sample(as_bytes(cv2.dilate(ink, box(5, 1))), x, y))
        # Where the inner lines run on past it, it may be a row of large marks, or the paper's ruling.
        overshot = depth < min(reach) - 20
        flawless, nearly = levels[:, 0], levels[:, len(span) // 10]
        unbroken = np.where(overshot, flawless * (flawless > 0.5 * self.strength), nearly)
        good = unbroken > max(0.3 * self.strength, 0.5 * unbroken.max())
        if not good.any():
            return None
        good &= depth < depth[good].min() + 8  # The board's own edge may lie just beyond.
        best = np.flatnonzero(good)[sample(ink, x[good], y[good]).mean(axis=1).argmax()]
        return as_floats(middle[best] + slope[best] * (ALONG - SIZE / 2))


def _both_ways(sheet: Sheet) -> tuple[Ink, Ink]:
    """The ink, and the ink transposed, so that every line can be treated as running down."""
    return sheet.ink, as_bytes(cv2.transpose(sheet.ink))


def _strip(ink: Ink, path: Floats, leeway: int, rows: slice = np.s_[:]) -> Floats:
    """The ink to either side of a path, a row for each point."""
    x = path[rows, None] + np.arange(-leeway, leeway + 1, dtype=np.float32)
    return sample(ink, x, as_floats(ALONG[rows, None]).repeat(2 * leeway + 1, axis=1))


def _trace(guides: list[tuple[Ink, Floats]], leeway: int, wavy: int | None = None) -> list[Line]:
    """The darkest smooth line near each guide."""
    # Beside the middle cell a line is where it was expected; further out it may stray.
    allowed = 11 + 0.55 * np.maximum(np.abs(ALONG[1::STEP] - SIZE / 2) - CELL / 2, 0)
    astray = 9 * as_floats(np.abs(np.arange(-leeway, leeway + 1)) > allowed[:, None])
    gains = []
    for ink, guide in guides:
        strip = _strip(ink, guide, leeway)
        usual = max(2.0, float(median(strip[NEAR:FAR, leeway - 6 : leeway + 7].max(axis=1))))
        capped = np.minimum(strip / usual, 1)
        # The wider blur leads the path along the middle of a thick line.
        gain = as_floats(cv2.blur(capped, (1, STEP)))[1::STEP]
        gains.append(gain + as_floats(cv2.GaussianBlur(capped, (13, STEP), 3))[1::STEP] / 2 - astray)
    if wavy is not None:
        gains[wavy] *= 3
    offsets = _best_paths(as_floats(gains)) - leeway
    paths = [guide + np.interp(ALONG, ALONG[1::STEP], row) for (_, guide), row in zip(guides, offsets, strict=True)]
    return [_measure(ink, as_floats(path)) for (ink, _), path in zip(guides, paths, strict=True)]


def _best_paths(gains: Floats) -> NDArray[np.intp]:
    """For each table of gains, the column at each row that earns most, less its swerves (Viterbi)."""
    count, steps, width = gains.shape
    most = len(SWERVES) // 2
    # The tables lie side by side, with a ditch between them, so that a step is three operations on one long row.
    rows = np.full((steps, count, width + most), -1e6, np.float32)
    rows[..., :width] = gains.transpose(1, 0, 2)
    totals = np.full(count * (width + most) + 2 * most, -1e6, np.float32)
    inside, shifted = totals[most:-most], sliding_window_view(totals, rows[0].size)
    inside[:] = rows[0].ravel()
    costs = SWERVES[:, None].repeat(len(inside), axis=1)
    choices = np.empty((steps - 1, *costs.shape), np.float32)
    for row, choice in zip(rows.reshape(steps, -1)[1:], choices, strict=True):
        np.add(np.maximum.reduce(np.subtract(shifted, costs, out=choice)), row, out=inside)
    firsts = np.arange(count) * (width + most)
    path = [firsts + inside.reshape(count, -1)[:, :width].argmax(axis=1)]
    for choice in choices[::-1]:
        path.append(path[-1] + choice.take(path[-1], axis=1).argmax(axis=0) - most)
    return np.transpose(np.array(path[::-1]) - firsts)


def _measure(ink: Ink, path: Floats) -> Line:
    strip = _strip(ink, path, 14)
    darkness = strip.T[12:17].copy().max(axis=0)
    usual = float(median(darkness[MIDDLE]))
    drawn = darkness > 0.25 * usual
    start, end = NEAR - _run(drawn[NEAR::-1]), FAR + _run(drawn[FAR:])
    profile = median(strip[max(start, NEAR - CELL) : min(end, FAR + CELL)].T)
    half_width = np.count_nonzero(profile > 0.4 * profile.max()) / 2
    # Past its end, the path has only been following marks and noise.
    lean = (path[end] - path[start]) / (end - start)
    held = np.minimum(np.maximum(ALONG, min(start + 4, NEAR)), max(end - 4, FAR))
    return Line(as_floats(path[held] + lean * (ALONG - held)), darkness, start, end, half_width)


def _run(drawn: Mask) -> int:
    """How far a line goes before its first long break."""
    marks = b"\1" + drawn[1:].tobytes() + bytes(GAP)
    return marks.index(bytes(GAP)) - 1
