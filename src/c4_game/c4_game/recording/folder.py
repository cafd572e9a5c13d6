"""The folder of recordings: what bags are called, and how much room they may take."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from c4_game.recording.bag_writer import METADATA, OPEN_KEY
from c4_game.recording.topics import FORMAT_KEY, GAME_LIMIT, SECOND

NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_\w+-\d+(-\w+)*")
ABANDONED = 24 * 3600 * SECOND  # an unsealed bag that is untouched for so long is no other robot's game


class FolderFull(Exception):
    """There is no room for another game."""


@dataclass(frozen=True)
class Folder:
    """Only folders with the recorder's own names and stamp are ever counted or deleted."""

    directory: Path
    namespace: str = "/"
    limit: int = 2000 * 10**6  # bytes
    delete_oldest: bool = False

    def find(self, game: str, game_id: int) -> Path | None:
        """This game's bag, if an earlier recorder began one."""
        return max(self.directory.glob(f"????-??-??_??????_{self._label(game, game_id)}"), default=None)

    def make_room(self, game: str, game_id: int, now: int) -> Path:
        """Where a new game's bag goes."""
        self.directory.mkdir(parents=True, exist_ok=True)
        bags = self._bags(now)
        lacking = sum(size for _, size, _ in bags) + GAME_LIMIT - self.limit
        oldest = []
        for folder, size, in_use in bags:
            if self.delete_oldest and not in_use and lacking > 0:
                oldest.append(folder)
                lacking -= size
        if lacking > 0:
            raise FolderFull
        for folder in oldest:
            with suppress(FileNotFoundError):  # another robot was quicker
                shutil.rmtree(folder)
        return self.directory / f"{datetime.fromtimestamp(now / SECOND):%Y-%m-%d_%H%M%S}_{self._label(game, game_id)}"

    def _label(self, game: str, game_id: int) -> str:
        return "-".join([game, str(game_id), *filter(None, self.namespace.split("/"))])

    def _bags(self, now: int) -> list[tuple[Path, int, bool]]:
        """Each bag, oldest first, with the room that it needs, and whether it is being written."""
        bags = []
        for folder in sorted(self.directory.iterdir()):
            if NAME.fullmatch(folder.name) and not folder.is_symlink():
                with suppress(OSError):
                    about = (folder / METADATA).read_text(errors="replace")
                    size = sum(file.stat().st_size for file in folder.iterdir())
                    in_use = OPEN_KEY in about and now - (folder / METADATA).stat().st_mtime_ns < ABANDONED
                    if FORMAT_KEY in about:
                        bags.append((folder, max(size, GAME_LIMIT) if in_use else size, in_use))
        return bags
