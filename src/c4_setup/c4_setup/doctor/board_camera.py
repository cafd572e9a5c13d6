"""One look at the board with no graph running, for `c4 doctor` and `c4 teach`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from time import sleep

from c4_setup.procedure.rig_camera import Sections, new_watcher, picture_size
from c4_vision.camera.opening import SourceError, open_source
from c4_vision.reading import Picture, Status

RATE = 15.0  # frames a second
LONGEST_LOOK = 75  # frames: long enough for a webcam to set its exposure, and for a chip to fall


class Blind(Exception):
    """The board cannot be seen. The text says what to do."""


class BoardCamera:
    """The camera is opened for each look, so that no old frame is waiting in it."""

    def __init__(self, source: str, game: str, sections: Sections) -> None:
        self._source, self._game, self._sections = source, game, sections
        open_source(source).close()  # a bad name or setting is refused before anything moves
        new_watcher(game, sections)

    def frames(self) -> Iterator[Picture]:
        with closing(open_source(self._source, picture_size(self._sections), RATE, loop=True)) as source:
            while True:
                try:
                    yield source.read()
                except SourceError as error:
                    raise Blind(str(error)) from None
                sleep(source.period)

    def board(self, unlike: Sequence[int] = ()) -> tuple[int, ...]:
        """The steady cells. It waits for them to differ from `unlike`, but not for ever."""
        watcher = new_watcher(self._game, self._sections)
        for count, frame in enumerate(islice(self.frames(), LONGEST_LOOK)):
            view = watcher.see(frame, count / RATE)
            if view.status is Status.OK and view.cells != tuple(unlike):
                break
        if watcher.view.status is not Status.OK:
            raise Blind(watcher.view.reason)
        return watcher.view.cells


def new_cell(before: Sequence[int], after: Sequence[int]) -> int:
    changed = [cell for cell, (was, now) in enumerate(zip(before, after, strict=True)) if was != now]
    if not changed:
        raise Blind("The camera saw no chip arrive. Check whether the arm took one, and where it fell.")
    if len(changed) > 1 or before[changed[0]]:
        raise Blind(
            f"{len(changed)} cells changed, but only one chip was played. "
            "Keep the board and the light still, and try again."
        )
    return changed[0]
