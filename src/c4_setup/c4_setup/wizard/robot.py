"""The robot that is being set up: its file, its cameras, and how far an earlier run got."""

import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import rig_file, schema
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from c4_setup.procedure.procedure import NotDone, Setup
from c4_setup.procedure.rig_camera import camera_source
from c4_setup.wizard.cameras import MOST_CAMERAS, Camera, webcams
from c4_setup.wizard.page import Page
from c4_vision.camera.opening import open_source
from c4_vision.reading import Picture

NO_CAMERA = "No camera was found. Try another USB socket, or name one with --camera."


def command_name() -> str:
    """What to type for c4 in the folder where this was started."""
    script = Path(__file__).resolve().parents[4] / "c4"
    if not script.is_file():
        return "c4"
    return "./c4" if script.parent == Path(os.path.realpath(".")) else shlex.quote(str(script))


class Robot:
    """`sections` is what the file at `path` has, or would start with. `camera` is a source that the user has named."""

    simulated = False

    def __init__(
        self,
        game: str,
        path: Path,
        sections: rig_file.Sections,
        folder: Path,
        journal: ArmJournal,
        page: Page,
        camera: str = "",
    ) -> None:
        self.game, self.path, self.sections, self.journal = game, path, sections, journal
        self.has_other_cameras = False
        self._page, self._named = page, camera
        self._cameras: dict[str, Camera] = {}
        self._notebook = Journal(folder / f"setup-{game}.json")
        stored = self._notebook.read() or {}
        self._notes = stored if stored.get("rig") == self._identity() else {}
        self._source = camera or str(self._notes.get("camera") or camera_source("", sections))

    @property
    def progress(self) -> Mapping[str, Any] | None:
        if not isinstance(progress := self._notes.get("progress"), dict):
            return None
        # What one camera saw says nothing of another.
        return progress if self._notes.get("camera") == self._source else {**progress, "board_seen": False}

    @property
    def is_set_up(self) -> bool:
        return schema.parse(schema.without_made_up(self.sections["arm"])).layout_for(self.game) is not None

    @property
    def play_command(self) -> str:
        return f"{command_name()} play {shlex.join(self.play_options)}"

    @property
    def play_options(self) -> list[str]:
        arm = ["--arm", "so101"] if self.simulated else ["--rig", str(self.path)]
        return arm if self.game == "connect4" else [*arm, "--game", self.game]

    def begin(self, resuming: bool, moved: bool) -> None:
        if not resuming:
            self._notes = {"moved": moved}

    def remember(self, progress: Mapping[str, Any]) -> None:
        notes = {**self._notes, "rig": self._identity(), "camera": self._source, "progress": progress}
        if notes != self._notes:
            self._notebook.write(notes)
            self._notes = notes

    def save(self, setup: Setup) -> Path | None:
        """The old file's new name, if there was one."""
        backup = setup.save(self.path)
        self.sections, self._notes = setup.sections, {}
        self._notebook.write({})
        return backup

    def find_cameras(self, choose: bool) -> list[str]:
        """Those that give pictures. The one that was used before is enough, unless the person wants to `choose`."""
        others = [] if self._named else webcams()
        self.has_other_cameras = len(others) > 1
        troubles: list[str] = []
        if self._source and not (choose and others):
            troubles = self._open([self._source])
        if others and (choose or not self._cameras):
            troubles += self._open(others)
        if not self._cameras:
            raise NotDone(troubles[0] if troubles else NO_CAMERA)
        return list(self._cameras)

    def use_camera(self, source: str) -> None:
        chosen = self._cameras.pop(source)
        self.close()
        self._source, self._cameras = source, {source: chosen}
        self.sections = {**self.sections, "camera": {**self.sections.get("camera", {}), "source": source}}
        chosen.show = partial(self._page.show, "camera")

    def frame(self) -> Picture:
        if self._source not in self._cameras:
            raise NotDone(NO_CAMERA)
        return self._cameras[self._source].frame()

    def guide(self, place: str) -> None:
        raise NotDone("Only a rehearsal has a simulated hand.")

    def tidy(self) -> None:
        """The person has been asked to empty the board and fill the dispenser."""

    def close(self) -> None:
        while self._cameras:
            self._cameras.popitem()[1].close()

    def _open(self, sources: list[str]) -> list[str]:
        """One after another, since most webcams have a second device that gives no pictures. Says why some failed."""
        Robot.close(self)
        settings, troubles = self.sections.get("camera", {}), []
        size = (settings.get("width", 640), settings.get("height", 480))
        for source in sources:
            if len(self._cameras) == MOST_CAMERAS:
                break
            try:
                show = partial(self._page.show, f"choice_{len(self._cameras)}")
                self._cameras[source] = Camera(open_source(source, size, loop=True), show)
                self._cameras[source].frame()
            except (NotDone, UsageError) as error:
                troubles.append(str(error))
                with suppress(KeyError):
                    self._cameras.pop(source).close()
        return troubles

    def _identity(self) -> list[Any]:
        """Progress holds only for the file as it was: someone may since have taught it, or named another arm in it."""
        return [str(self.path), self.path.stat().st_mtime_ns if self.path.exists() else 0]
