"""Reads the board in one picture: picks the best grid, refuses what cannot be seen, and names the marks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from c4_language import say
from c4_vision.pixels import Mask, Picture, as_bytes, as_floats
from c4_vision.reading import EMPTY, NO_REASON, Reading, Status, about_cells
from c4_vision.tictactoe.cells import OUTSIDE, Cells
from c4_vision.tictactoe.counters import Counters
from c4_vision.tictactoe.grid import Grid
from c4_vision.tictactoe.marks import SURE, Mark, read_marks
from c4_vision.tictactoe.network import Holds
from c4_vision.tictactoe.network_and_rules import LIKELY, ask_network, burnt_traces, plainly_seen, weigh
from c4_vision.tictactoe.search import FAINTEST, SIDE, Crossings, search_ink, tilt
from c4_vision.tictactoe.sheet import CELL, SIZE, Sheet

PROPOSALS = 4
EVEN = 0.75
"""A whole grid of this evenness is taken without a look at the less likely proposals."""
EVENER = 0.15
"""A second look at a grid that was refused is no second chance for it, so another must be this much more even."""
SMALL = 1 / 9
"""A game is small if a cell is less than this share of the picture's length."""
MOST_TILT = 40
"""Degrees. Nearer the diagonal, there is no telling which side is the top."""
HIDDEN = 0.12
"""A cell with more than this share behind something is covered."""

NO_GRID = Reading(Status.NO_BOARD, say("vision-no-grid"))
SEVERAL = say("vision-several-grids")


@dataclass(frozen=True, eq=False)
class Finding:
    """A reading, and the cells it came from if there is a grid."""

    reading: Reading = NO_GRID
    cells: Cells | None = None


def attempts(picture: Picture) -> Iterator[Finding]:
    """The best finding so far, after each of up to four ways of looking. The last is the answer."""
    best = Finding()
    for chalk in (False, True):
        crossings = Crossings.of(search_ink(~picture if chalk else picture))
        for evened in (False, True):
            cells = _search(picture, Crossings.of(crossings.evened().ink) if evened else crossings, chalk=chalk)
            if cells and not (best.cells and cells.grid.evenness < best.cells.grid.evenness + EVENER):
                best = Finding(read_cells(cells, Counters()), cells)
                if best.reading.status is Status.OK and _has_neighbour(picture, crossings, cells):
                    yield Finding(Reading(Status.UNSURE, SEVERAL))
                    return
            yield best
            if best.reading.status is Status.OK or (best.cells and best.cells.grid.evenness + EVENER > 1):
                return


def _search(picture: Picture, crossings: Crossings, *, chalk: bool, faintest: float = FAINTEST) -> Cells | None:
    scale = np.float32(max(picture.shape[:2]) / SIDE)
    proposed = [as_floats((corners + 0.5) * scale - 0.5) for corners in crossings.middle_cells(PROPOSALS, faintest)]
    grids = []
    for corners in proposed:
        grids.append(grid := Grid.on(Sheet.of(picture, corners, chalk=chalk)))
        if grid.is_whole and grid.evenness > EVEN:
            break
    return _best_cells(picture, grids)


def _has_neighbour(picture: Picture, crossings: Crossings, cells: Cells) -> bool:
    """Whether another whole game is in the picture, once this one is rubbed out."""
    sheet = cells.grid.sheet
    edges, _ = cv2.findContours(as_bytes(cells.wide < OUTSIDE), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = sheet.in_picture(as_floats(cv2.convexHull(np.vstack(edges))[:, 0]))
    if _holds_game(picture, crossings.without(as_floats(outline * SIDE / max(picture.shape[:2]))), cells):
        return True
    return any(
        _holds_game(side, Crossings.of(search_ink(~side if sheet.chalk else side)), cells)
        for side in _sides(picture, cells)
    )


def _sides(picture: Picture, cells: Cells) -> list[Picture]:
    """Parts of a large picture beside a small game. Another as small may be lost when the whole is shrunk."""
    way, length = int(np.argmax(picture.shape[:2])), max(picture.shape[:2])
    cell, half = cv2.contourArea(cells.grid.sheet.corners) ** 0.5, length // 2
    if length <= SIDE or cell > SMALL * length:
        return []
    low, high = np.sort(cells.centres()[..., 1 - way].astype(int), axis=None)[[0, -1]]
    spans = {
        (0, min(low, half)),
        (max(0, low - half), low),
        (high, min(high + half, length)),
        (max(high, half), length),
    }
    return [np.split(picture, [start, end], way)[1] for start, end in sorted(spans) if end - start > 4 * cell]


def _holds_game(picture: Picture, crossings: Crossings, beside: Cells) -> bool:
    evened, grid = crossings.evened(), beside.grid
    # Each look finds games that the others miss. Passing over faint lines makes them quick where there is no game.
    looks = ((evened.coarse(), 7), (evened, 15), (crossings, 0.3 * grid.strength))
    others = (_search(picture, each, chalk=grid.sheet.chalk, faintest=faintest) for each, faintest in looks)
    return any(other and _is_game(other, beside) for other in others)


def _is_game(cells: Cells, beside: Cells) -> bool:
    """Whether a grid is another game, beside the one that was read."""
    if cells.cut_off():
        return False
    chances = ask_network(cells)
    marks = np.count_nonzero(chances[:, [Holds.CROSS, Holds.RING, Holds.COUNTER]] > LIKELY)
    # On the same paper, a far paler game is on the back of the page, and a pale grid with no marks is its ruling.
    palest = beside.grid.strength * (1 / 6 if marks else 0.4)
    if cells.grid.strength < palest and np.allclose(cells.paper(), beside.paper(), rtol=0.15):
        return False
    return bool(marks >= 2 or np.count_nonzero(plainly_seen(chances) > SURE) >= 7)


def _best_cells(picture: Picture, grids: list[Grid]) -> Cells | None:
    if not any(grid.is_whole for grid in grids):
        # One arm may be too wavy; or a faint crossing was missed, and the side cell of a boxed grid found.
        wavy = [Grid.on(grid.sheet, wavy=int(grid.stretches.argmin()) // 3) for grid in grids if grid.drawn.sum() == 11]
        moved = [(corners, grid.sheet.chalk) for grid in grids if (corners := grid.cell_inwards()) is not None]
        grids = wavy + [Grid.on(Sheet.of(picture, corners, chalk=chalk)) for corners, chalk in moved[:2]]
    whole = [grid for grid in grids if grid.is_whole]
    if not whole:
        return None
    grid = max(whole, key=lambda each: each.weakest * each.evenness)
    if (inner := grid.cell_inwards()) is not None:
        middle = Grid.on(Sheet.of(picture, inner, chalk=grid.sheet.chalk))
        grid = middle if middle.is_whole else grid
    crossings = grid.crossings()
    if np.abs(np.abs(crossings - SIZE / 2) - CELL / 2).max() > 2.5:  # An error here triples at the board's edge.
        truer = Grid.on(Sheet.of(picture, grid.sheet.in_picture(crossings), chalk=grid.sheet.chalk))
        grid = truer if truer.is_whole else grid
    cells = Cells.of(grid, grid.borders())
    return None if cells.runs_on() else cells


def read_cells(cells: Cells, counters: Counters, kept: Mapping[int, str] | None = None) -> Reading:
    """What a located grid shows. `kept` gives the letters of any cells that are known not to have changed."""
    centres = cells.centres()
    if cells.cut_off():
        return Reading(Status.CUT_OFF, say("vision-grid-cut-off"), centres=centres)
    foreign, chances = cells.foreign(), ask_network(cells)
    # Coloured light, reflections and counters look foreign too, but the network sees the cell in spite of them.
    suspect = cells.share(foreign) > HIDDEN
    hidden = (suspect & (plainly_seen(chances) < LIKELY)) | (chances[:, Holds.HAND] > 0.98)
    if hidden.any():
        return covered(cells, hidden)
    ruled = read_marks(cells.without(foreign))
    ruled = [Mark(EMPTY, 0.0) if blind else mark for mark, blind in zip(ruled, suspect, strict=True)]
    marks = counters.name(cells, list(map(weigh, ruled, chances)))
    for index in np.flatnonzero(burnt_traces(cells)).tolist():
        if marks[index].letter == EMPTY:
            marks[index] = Mark(EMPTY, 0.0)
    marks = [Mark(kept[index], 1.0) if kept and index in kept else mark for index, mark in enumerate(marks)]
    letters = "".join(mark.letter for mark in marks)
    confidence = tuple(mark.confidence for mark in marks)
    rows = (letters[:3], letters[3:6], letters[6:])
    reading = Reading(Status.OK, NO_REASON, rows, confidence, (False,) * 9, centres, by_colour=False)
    if tilt(cells.grid.sheet.corners) > MOST_TILT:
        return replace(reading, status=Status.UNSURE, reason=say("vision-grid-on-corner"))
    doubtful = np.array(confidence) < SURE
    if doubtful.any():
        return replace(reading, status=Status.UNSURE, reason=about_cells("vision-cells-unclear", doubtful))
    return reading


def covered(cells: Cells, hidden: Mask) -> Reading:
    """The reading of a board with something in front of some cells."""
    reason = about_cells("vision-cells-covered", hidden)
    return Reading(Status.COVERED, reason, covered=tuple(hidden.tolist()), centres=cells.centres())
