"""The machine's cameras, each read without a break, so that no old frame waits in it."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from c4_setup.terminal.pendant import NotDone
from c4_vision.camera.opening import Source, SourceError
from c4_vision.reading import Picture

PATIENCE = 10.0  # s for a frame; a webcam can take several to start
RETRY = 0.5  # s after a failed read
MOST_CAMERAS = 8


def webcams(devices: Path = Path("/dev")) -> list[str]:
    """Each by a name that outlasts unplugging, where it has one. Not every one of them gives pictures."""
    lasting = {link.resolve(): link for link in devices.glob("v4l/by-id/*")}
    found = sorted(devices.glob("video[0-9]*"), key=lambda device: (len(device.name), device.name))
    return [str(lasting.get(device, device)) for device in found]


@dataclass(frozen=True)
class Rendered:
    """A simulator's pictures, as a camera's source."""

    read: Callable[[], Picture]
    period: float

    def close(self) -> None:
        pass


class Camera:
    """`show` is given each frame, on the camera's own thread. Unless `wanted`, one is read only on demand."""

    def __init__(
        self, source: Source, show: Callable[[Picture], object], wanted: Callable[[], object] = lambda: True
    ) -> None:
        self.show = show
        self._source, self._wanted = source, wanted
        self._news = threading.Condition()
        self._newest: Picture | str | None = None  # not yet handed out; a text says why there is no frame
        self._asked = False
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._read, name="camera", daemon=True)
        self._thread.start()

    def frame(self) -> Picture:
        """Never the same one twice, which vision would take for a frozen camera."""
        with self._news:
            self._asked = True
            self._news.wait_for(lambda: self._newest is not None, PATIENCE)
            newest, self._newest, self._asked = self._newest, None, False
        if newest is None or isinstance(newest, str):
            raise NotDone(newest or "The camera has stopped giving pictures. Unplug it, and plug it in again.")
        return newest

    def close(self) -> None:
        self._ending.set()
        self._thread.join(PATIENCE)

    def _read(self) -> None:
        with closing(self._source) as source:
            wait = 0.0
            while not self._ending.wait(wait):
                newest: Picture | str | None = None
                wait = source.period
                try:
                    if self._asked or self._wanted():
                        self.show(newest := source.read())
                except SourceError as error:
                    newest, wait = str(error), RETRY
                with self._news:
                    self._newest = newest
                    self._news.notify_all()
