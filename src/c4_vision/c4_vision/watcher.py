"""Watches a game: frames go in, and steady boards or named troubles come out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from c4_language import Words, say
from c4_rules import COLOUR_NAMES
from c4_rules.chip_colours import LETTERS
from c4_vision.camera.health import FreezeDetector, is_dark
from c4_vision.connect4.reader import ChipReader
from c4_vision.games import reader_for
from c4_vision.knocks.surveyor import Surveyor
from c4_vision.pixels import Picture
from c4_vision.reading import EMPTY, NO_REASON, Reader, Reading, Status
from c4_vision.standing.reader import SquaresReader

T = TypeVar("T")

STEADY_S = 0.12
"""A new board is believed once two or more frames in a row, this far apart, show it."""
ODD_STEADY_S = 0.5
"""The same for a board with a piece in mid-air, which a falling chip never holds so long."""
UNSURE_S = 1.5
"""Doubt that lasts this long is a trouble of its own, and not just something moving."""
GONE_S = 3.0
"""A board that vanishes is taken to be behind something for this long."""
IN_VIEW = (Status.OK, Status.SETTLING, Status.UNSURE)


@dataclass(frozen=True)
class View:
    """What is known of the board. Per-cell fields run row by row from the top left."""

    stamp: float
    status: Status
    """OK only if the newest frame shows `cells`, with nothing in front of them."""
    reason: Words
    rows: int
    columns: int
    cells: tuple[int, ...]
    """The last steady board, whatever the status: 0, 1 or 2. Empty before the first."""
    confidence: tuple[float, ...]
    covered: tuple[bool, ...]
    kinds_seen: tuple[int, ...] = ()
    # Where the moves are followed, as in BoardView:
    kinds: tuple[int, ...] = ()
    game_id: int = 0
    moves: str = ""
    choices: tuple[str, ...] = ()
    doubted: tuple[int, ...] = ()


def _letters(colours: Sequence[str]) -> str:
    return "".join(LETTERS[name] for name in colours)


def _settling(reading: Reading) -> Reading:
    return replace(reading, status=Status.SETTLING, reason=say("vision-settling"))


class BaseWatcher(ABC):
    """Turns frames into views, and knows when the camera fails. It reads no clock, and frames may come at any pace."""

    def __init__(
        self, shape: tuple[int, int], *, mirrored: bool = False, frozen_after: float = 2.0, missing_after: float = 2.0
    ) -> None:
        self._mirrored = mirrored
        self._missing_after = missing_after
        self._freezing = FreezeDetector(frozen_after)
        self.reading = Reading(Status.NO_CAMERA, say("vision-no-picture-yet"))
        """The newest frame's reading under the view's status, unmirrored, for the overlay."""
        self.view = View(0.0, self.reading.status, self.reading.reason, *shape, (), (), ())

    @property
    def colours(self) -> tuple[str, str]:
        """The names of the pieces that are 1 and 2, as far as they are known: red and yellow until others are seen."""
        one, two = COLOUR_NAMES
        return one, two

    def see(self, frame: Picture, stamp: float) -> View:
        """Take the next frame, captured at `stamp` seconds."""
        return self._show(self._look(frame, stamp), stamp)

    def wait(self, silence: float, reason: Words = NO_REASON) -> View:
        """Take the news that no usable frame has come for `silence` seconds. Only this makes a live camera missing."""
        if silence >= self._missing_after:
            self.lose_camera(reason or say("vision-no-pictures"))
        return self.view

    def lose_camera(self, reason: Words) -> View:
        """Take the news that the camera gives nothing usable."""
        return self._show(Reading(Status.NO_CAMERA, reason), self.view.stamp)

    def _look(self, frame: Picture, stamp: float) -> Reading:
        frozen = self._freezing.is_frozen(frame, stamp)
        if is_dark(frame):
            return Reading(Status.DARK, say("vision-dark"))
        return Reading(Status.FROZEN, say("vision-frozen")) if frozen else self._read(frame, stamp)

    @abstractmethod
    def _read(self, frame: Picture, stamp: float) -> Reading: ...

    def _show(self, reading: Reading, stamp: float) -> View:
        self.reading = reading
        self.view = replace(self.view, stamp=stamp, status=reading.status, reason=reading.reason)
        return self.view


class Watcher(BaseWatcher):
    """For a board that one picture tells."""

    def __init__(self, reader: Reader, **options: Any) -> None:
        super().__init__(reader.shape, **options)
        self._reader = reader
        self._chips = reader if isinstance(reader, ChipReader) else None
        self._steady: tuple[int, ...] = ()
        self._showing: tuple[Status, tuple[int, ...]] | None = None
        self._since = 0.0
        self._last_located: float | None = None
        self.surveyor: Surveyor | None = None
        """With one, a board is steady only once its place is known."""

    @classmethod
    def for_game(cls, game: str, colours: Sequence[str] | None = None, **options: Any) -> "Watcher":
        """A watcher for a game by name. `colours` names the chips that are 1 and 2; without it they are learnt."""
        if colours is not None and (len(colours) != 2 or len(set(colours) & set(LETTERS)) != 2):
            raise ValueError(
                f"The chip colours are {', '.join(colours)}: name two different ones of {', '.join(LETTERS)}."
            )
        return cls(reader_for(game, _letters(colours or ())), **options)

    def start_from(self, colours: Sequence[str]) -> None:
        """Take the chips' colours as they were learnt earlier. The learning goes on."""
        if self._chips:
            self._chips.pieces = self._chips.colours = _letters(colours)

    @property
    def colours(self) -> tuple[str, str]:
        names = {letter: name for name, letter in LETTERS.items()}
        one, two = (names[letter] for letter in self._chips.colours) if self._chips else COLOUR_NAMES
        return one, two

    def expect(self, colour: int, ply: int = 0) -> None:
        """Take the news that 1 or 2 moves after so many plies, so that a piece of a new colour is that player's."""
        if self._chips:
            self._chips.to_move = colour
        elif hasattr(self._reader, "opened_by"):
            self._reader.opened_by(3 - colour if ply % 2 else colour)

    @property
    def sees_chips(self) -> bool:
        """Whether there are chips in view that nobody's word makes background."""
        return self._chips is not None and self.view.status in IN_VIEW and self._chips.sees_chips()

    def call_empty(self) -> bool:
        """Take a person's word that the board is empty. False, and no change, if it is hidden or plainly has chips."""
        if self._chips is None or self.view.status not in IN_VIEW or not self._chips.call_empty():
            return False
        self._steady, self._showing = (0,) * (self.view.rows * self.view.columns), None
        self._show(_settling(Reading(Status.OK)), self.view.stamp)
        return True

    def see(self, frame: Picture, stamp: float) -> View:
        if stamp < self._since:  # The clock was set back, as when a bag starts again.
            self._showing = self._last_located = None
        reading = self._settle(self._look(frame, stamp), stamp)
        if self.surveyor and not self.surveyor.see(frame, reading, stamp):
            reading = _settling(reading)
        if self.surveyor and self.surveyor.suspects_knock and hasattr(self._reader, "refit"):
            self._reader.refit(frame)
        return self._show(reading, stamp)

    def lose_camera(self, reason: Words) -> View:
        self._showing = None
        return super().lose_camera(reason)

    def _read(self, frame: Picture, stamp: float) -> Reading:
        return self._reader.track(frame)

    def _settle(self, reading: Reading, stamp: float) -> Reading:
        """Weigh a frame's reading against how long the same has been seen."""
        letters = "".join(reading.rows) if reading.status is Status.OK else ""
        cells = tuple(map((EMPTY + self._reader.pieces).index, letters))
        showing = (reading.status, cells)
        if showing != self._showing:
            self._showing, self._since = showing, stamp
        held = stamp - self._since
        if reading.centres is not None:
            self._last_located = stamp

        if reading.status is Status.OK:
            if held >= (STEADY_S if reading.at_rest else ODD_STEADY_S):
                self._steady = cells
                self._reader.learn()
            return reading if cells == self._steady else _settling(reading)
        if reading.status is Status.UNSURE and held < UNSURE_S:
            return _settling(reading)
        just_lost = self._last_located is not None and stamp - self._last_located < GONE_S
        if reading.status is Status.NO_BOARD and just_lost:
            everything = (True,) * (self.view.rows * self.view.columns)
            return Reading(Status.COVERED, say("vision-all-hidden"), covered=everything)
        return reading

    def _show(self, reading: Reading, stamp: float) -> View:
        size = self.view.rows * self.view.columns
        self.view = replace(
            super()._show(reading, stamp),
            cells=self._unmirror(self._steady),
            confidence=self._unmirror(reading.confidence or (0.0,) * size),
            covered=self._unmirror(reading.covered or (False,) * size),
            kinds_seen=self._unmirror(reading.kinds),
        )
        return self.view

    def _unmirror(self, cells: Sequence[T]) -> tuple[T, ...]:
        if isinstance(self._reader, SquaresReader):  # its camera is calibrated, so it cannot be mirrored
            return tuple(cells[::-1] if self._reader.turned else cells)
        if not (self._mirrored and cells):
            return tuple(cells)
        order = np.arange(len(cells)).reshape(-1, self.view.columns)[:, ::-1]
        return tuple(cells[index] for index in order.ravel())
