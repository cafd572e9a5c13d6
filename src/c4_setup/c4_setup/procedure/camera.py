"""The camera during set-up: finds one that shows the board, and waits for steady looks at it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from c4_arm.drivers import script
from c4_setup.procedure.rig_camera import Sections, camera_source, new_watcher, picture_size
from c4_setup.terminal.pendant import NotDone
from c4_vision.camera.opening import Source, SourceError, open_source
from c4_vision.reading import Picture, Status
from c4_vision.watcher import View

PERIOD = 0.07  # s between frames
STALE = 5  # frames that a webcam may have kept from before
PATIENCE = 5.0  # s; long enough for a webcam to set its exposure
FALL = 2.0  # s in which a piece that was let go must show


class SetupCamera:
    def __init__(
        self,
        game: str,
        sections: Sections,
        frames: Callable[[], Picture] | None,
        wait: Callable[[float], object],
    ) -> None:
        self._game, self._frames, self._wait = game, frames, wait
        self._sections = sections
        self._source: Source | None = None
        self._watcher = new_watcher(self._game, self._sections)
        self.picture: Picture | None = None

    def find(self, remembered: str) -> str:
        """The source to write into the rig; empty if the frames are handed in."""
        if self._frames is None:
            if named := camera_source("", self._sections):
                self._open(named)
            else:
                return self._search(remembered)
        self.glance()
        return ""

    def glance(self) -> Picture:
        read = self._frames or (self._source.read if self._source else None)
        if read is None:
            raise NotDone("The camera has not been found yet.")
        try:
            self.picture = read()
        except SourceError as error:
            raise NotDone(str(error)) from None
        return self.picture

    def board(self, unlike: Sequence[int] = ()) -> tuple[int, ...]:
        """The steady cells. It waits for them to differ from `unlike`, but not for ever."""
        began, view = script.now(), self.look()
        while (waited := script.now() - began) < PATIENCE:
            if view.status is Status.OK and (view.cells != tuple(unlike) or waited > FALL):
                break
            view = self.look(1)
        if view.status is not Status.OK:
            raise NotDone(view.reason)
        return view.cells

    def look(self, frames: int = STALE) -> View:
        """Reads only the last of so many frames."""
        for _ in range(frames - 1 if self._source else 0):
            self.glance()
        self._wait(PERIOD)
        return self._watcher.see(self.glance(), script.now())

    def close(self) -> None:
        if self._source:
            self._source.close()
        self._source = None

    def _search(self, remembered: str) -> str:
        reason = "No webcam was found. Plug one in, and point it at the board."
        for device in sorted(map(str, Path("/dev").glob("video*")), key=lambda name: (name != remembered, name)):
            self._open(device)
            try:
                self.glance()
            except NotDone:  # most webcams have a second device, which gives no pictures
                continue
            reason = "No webcam shows the board. Point one at it, in good light."
            began = script.now()
            while script.now() - began < PATIENCE:
                if self.look(1).status is Status.OK:
                    return device
        self.close()
        raise NotDone(reason)

    def _open(self, source: str) -> None:
        self.close()
        self._source = open_source(source, picture_size(self._sections), loop=True)
        self._watcher = new_watcher(self._game, self._sections)
