"""Names what is in each cell: nothing, an X or an O, and how sure that is."""

from dataclasses import dataclass, replace
from functools import cache, reduce

import cv2
import numpy as np

from c4_rules.tictactoe import TicTacToe
from c4_vision.pixels import Mask, as_bytes, as_floats
from c4_vision.reading import EMPTY
from c4_vision.tictactoe.cells import OUTSIDE, Cells, window_on
from c4_vision.tictactoe.ink import Ink, box, dilated, parts_of, quantile, reaching
from c4_vision.tictactoe.shapes import Likeness, likeness, ramp
from c4_vision.tictactoe.sheet import CELL, SIZE

SURE = 0.5
"""A cell with less confidence makes the board unreadable."""
SMALLEST_MARK = 45
"""Pixels of ink. Fewer are a speck."""
PALEST_PIECE = 45.0
"""Of 255: how far a piece that is not darker than the board must differ from it."""
CUTS = (0.5, 0.3, 0.7, 0.18)
"""Shares of a mark's darkness at which its shape is tried. Strokes fade, and pieces cast shadows."""


@dataclass(frozen=True)
class Mark:
    """One cell's content."""

    letter: str
    confidence: float
    solid: bool = False
    """It is a disc, and not a ring."""


def read_marks(cells: Cells) -> list[Mark]:
    """In reading order."""
    ink, strength = cells.grid.sheet.ink, cells.grid.strength
    grain = _grain(ink, cells)
    faintest = max(1.8 * grain, 0.1 * strength, 6)
    if grain > 0.05 * strength and grain > 2:
        ink = _without_ruling(ink, round(1.6 * grain))
        faintest = max(0.8 * grain, 1.8 * _grain(ink, cells), 0.1 * strength, 6)
    marks = [_read_cell(ink, cells, index, faintest) for index in range(9)]
    if any(mark.confidence < SURE for mark in marks):
        marks = _struck_through(marks, ink, cells, faintest)
    # A pale piece, or a broad one, leaves no ink. Unlike a lamp's reflection, it has a sharp edge.
    (contrast, paler), palest = _contrast(cells), max(PALEST_PIECE, 2.5 * grain)
    contrast = _without_surroundings(contrast, cells, 0.6 * palest)
    pale = as_bytes(contrast * (paler & (cells.grid.sheet.ink < 0.15 * contrast)))
    edges = (cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, box(3)) > 0.5 * palest) & (cells.clearance > 5)
    for index in np.flatnonzero(cells.share(edges) > 0.01).tolist():
        mark = marks[index]
        if mark.letter == EMPTY:
            piece = _read_cell(contrast, cells, index, palest)
            if piece.letter != EMPTY or piece.confidence < mark.confidence:
                marks[index] = piece
        elif mark.letter == "O" and (piece := _read_cell(pale, cells, index, palest)).letter == "X":
            # The dark notches of a pale cross can pass for a ring. It takes a clear cross to overrule one.
            marks[index] = Mark("X", ramp(piece.confidence, 0.7, 1))
    if grain > 0.42 * strength:  # The board's own pattern is dark enough to hide a mark.
        marks = [Mark(EMPTY, 0.0) if mark.letter == EMPTY else mark for mark in marks]
    return marks


def _struck_through(marks: list[Mark], ink: Ink, cells: Cells, faintest: float) -> list[Mark]:
    """The marks, with doubtful ones read again around the winner's stroke through a row, if there is one."""
    middles = cells.middles()
    for row in TicTacToe().lines:
        stroke = cells.grid.strike(middles[row[0]], middles[row[2]])
        if stroke is None:
            continue
        around = replace(cells, clearance=cells.clearance * ~stroke)
        again = [
            mark if mark.confidence >= SURE else _read_cell(ink, around, index, faintest)
            for index, mark in enumerate(marks)
        ]
        if {again[index].letter for index in row} in ({"X"}, {"O"}):
            return again
    return marks


def _grain(ink: Ink, cells: Cells) -> float:
    """How much ink the board has between its marks: noise, ruling, the grain of wood."""
    unmarked = dilated(ink > 0.55 * cells.grid.strength, 7) == 0
    bare = [ink[window][core & unmarked[window]] for window, core in cells.cores]
    levels = [float(quantile(each, 0.9)) for each in bare if len(each)]
    return float(quantile(np.array(levels or [0]), 0.25))


@cache
def _rulers() -> list[Ink]:
    """A dotted line in every direction, a cell long."""
    rulers: list[Ink] = []
    half = CELL // 2
    for angle in np.arange(48) * np.pi / 48:
        ruler = np.zeros((2 * half + 1,) * 2, np.uint8)
        steps = np.linspace(-half, half, 13)
        ruler[
            half + (steps * np.sin(angle)).round().astype(int), half + (steps * np.cos(angle)).round().astype(int)
        ] = 1
        rulers.append(ruler)
    return rulers


def _without_ruling(ink: Ink, darkest: int) -> Ink:
    """The ink less the long straight lines of squared or lined paper, and of wood."""
    loose = cv2.dilate(ink, box(3))
    ruling = reduce(cv2.max, (cv2.morphologyEx(loose, cv2.MORPH_OPEN, ruler) for ruler in _rulers()))
    return as_bytes(cv2.subtract(ink, np.minimum(ruling, min(darkest, 255))))


def _contrast(cells: Cells) -> tuple[Ink, Mask]:
    """How far each pixel's colour is from the board's around it, and where it is paler (darker, under chalk)."""
    colours = cells.grid.sheet.colours
    unruled = colours[2::4, 2::4].copy()
    off_board = ((cells.clearance == 0) | (cells.wide == OUTSIDE))[2::4, 2::4]
    unruled[off_board] = cells.paper()
    board = cv2.resize(cv2.medianBlur(unruled, 25), (SIZE, SIZE))
    change = reduce(cv2.max, cv2.split(cv2.absdiff(cv2.blur(colours, (3, 3)), board)))
    light = reduce(cv2.max, cv2.split(cv2.max(colours, board)))
    grey, board_grey = (as_bytes(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (colours, board))
    contrast = as_bytes(cv2.divide(change, np.maximum(light, 60), scale=255) * (cells.clearance > 2))
    return contrast, np.not_equal(grey > board_grey, cells.grid.sheet.chalk)


def _without_surroundings(contrast: Ink, cells: Cells, level: float) -> Ink:
    """Less what comes in from outside the board, unless it takes up enough of a cell to hide a mark."""
    outside = reaching(contrast > level, cells.wide == OUTSIDE, SMALLEST_MARK)
    slight = np.append(cells.share(outside) < 0.25, True)
    return as_bytes(contrast * ~(outside & slight.take(cells.wide)))


def _read_cell(ink: Ink, cells: Cells, index: int, faintest: float) -> Mark:
    window = window_on(cells.wide == index)
    clearance, core = cells.clearance[window], cells.core[window] == index
    inside = (cells.wide[window] == index) & (clearance > 0)
    if np.count_nonzero(core) < 4 * SMALLEST_MARK:
        return Mark(EMPTY, 0.0)
    patch = as_bytes(ink[window] * inside)
    # Ink like the grid's own is a mark if it is above the noise at all; fainter ink must be well above it.
    plain = min(max(0.65 * cells.grid.strength / faintest, 1.3), 2.6)
    mark = _read_patch(patch, core & (clearance > 5), clearance == 0, faintest, plain)
    if mark.letter == EMPTY and np.count_nonzero(inside & ~core & (patch > faintest)) > SMALLEST_MARK:
        # In an open grid a mark may stand far out. So may the paper's edge, so only a clear one counts.
        outlying = _read_patch(patch, inside & (clearance > 5), clearance == 0, faintest, plain)
        if outlying.letter != EMPTY and outlying.confidence > 0.8 and not outlying.solid:
            return outlying
    return mark


def _read_patch(patch: Ink, heart: Mask, erased: Mask, faintest: float, plain: float) -> Mark:
    levels = np.sort(as_floats(patch[_gather(patch > 0.7 * faintest, heart) > 0]))
    if len(levels) < SMALLEST_MARK:
        return Mark(EMPTY, 1.0)
    darkness = float(levels[-SMALLEST_MARK])
    peak = max(darkness, float(quantile(levels, 0.85)))
    looks = Likeness()
    for cut in CUTS:
        shape = _gather(patch > max(cut * peak, 0.6 * faintest), heart)
        if np.count_nonzero(shape) >= 0.6 * SMALLEST_MARK:
            new = likeness(_framed(shape), _framed(patch > 0.75 * peak) > 0, _framed(erased) > 0)
            disc = new.disc if cut == CUTS[0] else looks.disc  # Any scribble is solid at a low enough cut.
            looks = Likeness(max(looks.cross, new.cross), max(looks.ring, new.ring), disc)
            if max(looks.cross, looks.ring) > 0.9:
                break
    return _judge(looks, darkness / faintest, plain)


def _framed(mask: Mask | Ink) -> Ink:
    return as_bytes(cv2.copyMakeBorder(mask.view(np.uint8), 2, 2, 2, 2, cv2.BORDER_CONSTANT))


def _judge(looks: Likeness, darkness: float, plain: float) -> Mark:
    """`darkness`, and the `plain` darkness that a mark needs, are in units of the faintest ink that counts."""
    round_ = max(looks.ring, looks.disc if darkness > 2 and looks.cross < 0.3 else 0)
    best, other = max(looks.cross, round_), min(looks.cross, round_)
    if best >= SURE and darkness > plain:
        return Mark("X" if looks.cross > round_ else "O", best - other, solid=round_ > looks.ring)
    return Mark(EMPTY, ramp(darkness, 2.6 - 0.8 * best, 1.0))


def _gather(inked: Mask, heart: Mask) -> Ink:
    """The strokes of a cell's mark: without specks, scraps of line, and things that only poke into the cell."""
    strokes = np.zeros(inked.shape, np.uint8)
    if not (pixels := np.flatnonzero(inked)).size:
        return strokes
    labels = parts_of(dilated(inked, 3))[1].take(pixels)
    sizes = np.bincount(labels)
    sizes *= np.bincount(labels, heart.take(pixels)) >= 0.15 * sizes
    strokes.put(pixels, (sizes >= max(8, 0.15 * sizes.max())).take(labels))
    return strokes
