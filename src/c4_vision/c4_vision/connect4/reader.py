"""The reader for Connect 4 and PopOut."""

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.colours import likeliest_colours
from c4_vision.connect4.gravity import USUAL_SET, Stack, for_set, likeliest_set, stack
from c4_vision.connect4.lattice import COLUMNS, HOLES, ROWS, Lattice
from c4_vision.connect4.locate import DRIFT, INNER, Sighting, locate, settle
from c4_vision.connect4.looks import Looks, likeness, looks_of
from c4_vision.connect4.network import LETTERS, log_softmax, name_chips_carefully
from c4_vision.reading import COLOURS, EMPTY, Floats, Picture, Reading, Status

SURE = 2 / 3
"""The least confidence in any cell at which a picture is read: twice as likely as not."""
SURE_LIVE, SURE_OF_CHANGE = 0.75, 0.9
"""The same in a game, where the next frame gives another chance, and for a cell that has changed."""
GAP_COST, GAP_COST_LIVE = 5.0, 0.5
"""Log odds against a chip in mid-air: at first sight, and in a game, when the hole's look is known."""
FOREIGN = -4.5
"""A cell whose log likelihood of being empty or of the set's colours is below this holds another colour."""
REFITS = 3
SEARCH_EVERY = 15
"""Frames between searches of a scene that has not changed since the last, fruitless one."""

NO_BOARD = Reading(Status.NO_BOARD, "No board of 7 x 6 holes is in the picture.")
REASONS = {
    Status.CUT_OFF: "The board is cut off by the picture's edge: all 42 holes must be in view.",
    Status.COVERED: "Something is in front of the board, or it has fewer than 7 x 6 holes.",
}


def _cell_name(index: int) -> str:
    return f"column {index % COLUMNS + 1}, row {ROWS - index // COLUMNS} from the bottom"


def _reading(sighting: Sighting, board: Stack, doubt: str) -> Reading:
    status = sighting.status
    hidden = sighting.covered | ~sighting.in_view[INNER]
    return Reading(
        Status.UNSURE if status is Status.OK and doubt else status,
        REASONS.get(status, doubt),
        board.rows,
        tuple(np.where(hidden, 0.0, board.confidence).ravel().tolist()),
        tuple(sighting.covered.ravel().tolist()),
        sighting.lattice.centres,
        board.at_rest,
    )


def _doubt(confidence: NDArray[np.float64], least: float) -> str:
    if confidence.min() >= least:
        return ""
    cell = _cell_name(int(confidence.argmin()))
    return f"Cannot tell what is in {cell}: try more light, or a plainer background."


def _stack_any_set(sighting: Sighting) -> Stack:
    letters = name_chips_carefully(sighting.window)
    colours = likeliest_set(letters, GAP_COST)
    scores = for_set(letters, colours)
    return stack(log_softmax(scores + likeness(looks_of(sighting.window), log_softmax(scores))), colours, GAP_COST)


def _is_sideways(lattice: Lattice) -> bool:
    across, down = np.abs(lattice.steps)
    return bool(across[0] * down[1] < across[1] * down[0])


class ChipReader:
    """Reads a standing board of 7 x 6 holes. `colours` holds the letters of chips 1 and 2, or none to learn them."""

    shape = (ROWS, COLUMNS)

    def __init__(self, colours: str = "RY") -> None:
        self.pieces = self.colours = colours or USUAL_SET
        """The letters of 1 and 2 in the newest frame, and on the last steady board."""
        self.to_move = 1
        self._named = bool(colours)
        self._lattice: Lattice | None = None
        self._last: Sighting | None = None
        self._looks = Looks()
        self._steady: tuple[str, ...] = ()
        self._newest: tuple[Floats, tuple[str, ...]] | None = None
        self._searched: tuple[Picture, Sighting | None] | None = None
        self._unsearched = self._refits = 0

    def read(self, picture: Picture) -> Reading:
        """Read a picture of a set of any colours, any way up."""
        sighting = locate(picture)
        if sighting is None:
            return NO_BOARD
        board = _stack_any_set(sighting)
        doubt = ""
        sideways = _is_sideways(sighting.lattice)
        if sighting.status is Status.OK and (sideways or board.evidence < -GAP_COST / 2):
            centres = sighting.lattice.pixels(HOLES)[::-1, ::-1].reshape(-1, 2)
            lattice = Lattice.through(HOLES.reshape(-1, 2), centres, bent=True) or sighting.lattice
            turned = settle(Sighting.of(lattice, picture), picture)
            other = _stack_any_set(turned)
            if other.evidence > (board.evidence if sideways else max(-1.0, board.evidence + GAP_COST)):
                sighting, board, other = turned, other, board
            if sideways and other.rows != board.rows and board.evidence < other.evidence + GAP_COST / 2:
                doubt = "The board is on its side, and nothing shows which way is up."
        if not board.at_rest:
            doubt = "A chip seems to hang above an empty hole."
        return _reading(sighting, board, doubt or _doubt(board.confidence, SURE))

    def track(self, frame: Picture) -> Reading:
        """Read a camera's next frame, in the set's own colours."""
        self._newest = None
        sighting = self._follow(frame)
        if sighting is None:
            return NO_BOARD
        if not self._named:
            chips = sighting.letters[sighting.letters[..., 0] < -2]
            self.pieces = likeliest_colours(chips, self.colours, "".join(self._steady), self.to_move)
        scores, looks = for_set(sighting.letters, self.pieces), looks_of(sighting.window)
        scores += self._looks.odds(looks) + likeness(looks, scores)
        board = stack(scores, self.pieces, GAP_COST_LIVE if self._steady else GAP_COST)
        self._newest = (looks, board.rows) if sighting.status is Status.OK else None

        if _is_sideways(sighting.lattice):
            doubt = "The board is on its side in the picture: turn the camera upright."
        elif scores.max(-1).min() < FOREIGN:
            index = int(scores.max(-1).argmin())
            letter = LETTERS[int(sighting.letters.reshape(ROWS * COLUMNS, -1)[index].argmax())]
            name = next(name for name in COLOURS if COLOURS[name] == letter)
            doubt = f"The chip in {_cell_name(index)} looks {name}: name the set's two colours in `colours`."
        elif self._steady:
            changed = np.array(list("".join(board.rows))) != np.array(list("".join(self._steady)))
            doubt = _doubt(np.where(changed, board.confidence.ravel(), 1.0), SURE_OF_CHANGE)
            doubt = doubt or _doubt(board.confidence, SURE_LIVE)
        else:
            doubt = _doubt(board.confidence, SURE_LIVE)
        return _reading(sighting, board, doubt)

    def learn(self) -> None:
        """Remember the newest frame's board, and how each of its holes looks."""
        if self._newest is not None:
            (looks, self._steady), self.colours = self._newest, self.pieces
            cells = np.array([list(row) for row in self._steady])[..., None] == np.array(list(EMPTY + self.pieces))
            self._looks.learn(looks, cells.astype(np.float32))

    def call_empty(self) -> bool:
        """Take the newest frame as showing an empty board, if it shows a whole one."""
        if self._newest is None:
            return False
        self._newest, self.pieces = (self._newest[0], (EMPTY * COLUMNS,) * ROWS), self.colours
        self.learn()
        return True

    def _follow(self, frame: Picture) -> Sighting | None:
        """The board where it was, or failing that wherever it now is."""
        held = None
        if self._lattice is not None:
            first = Sighting.of(self._lattice, frame, last=self._last)
            held = self._last = settle(first, frame, within=2 * DRIFT)
            # Pulled a long way, a lattice can stop short at its corners: after a knock, a search is surer.
            if held.status is Status.OK and held is first:
                self._polish(held)
                return held
            # A hand hides holes, but only a lattice that has slipped finds some beyond its edge.
            if held.status is Status.COVERED and held.strays < 2 and held.missing.sum() < ROWS:
                return held
            if held.status is Status.NO_BOARD:
                held = None
        found = self._search(frame)
        if found is None or (found.status is not Status.OK and held is not None):
            found = held
        # Fitted to part of the board, a lattice goes astray on the rest.
        if found is not None and (found.status is Status.OK or self._lattice is None):
            self._lattice, self._refits = found.lattice, REFITS
        return found

    def _polish(self, held: Sighting) -> None:
        """The network understates large offsets, so a lattice that has drifted is refitted several times."""
        if held.drift > DRIFT:
            self._refits = REFITS
        if self._refits:
            self._lattice, self._refits = held.refitted(), self._refits - 1

    def _search(self, frame: Picture) -> Sighting | None:
        """A search costs as much as thirty tracked frames, so an idle scene gets few."""
        thumbnail = np.asarray(cv2.resize(frame[::4, ::4], (40, 30), interpolation=cv2.INTER_AREA), np.uint8)
        self._unsearched += 1
        if self._searched and self._unsearched < SEARCH_EVERY and cv2.absdiff(thumbnail, self._searched[0]).max() < 12:
            return self._searched[1]
        found = locate(frame)
        self._searched = None if found and found.status is Status.OK else (thumbnail, found)
        self._unsearched = 0
        return found
