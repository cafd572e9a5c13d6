"""A small file that a node writes before it acts, and reads when it is started again."""

import json
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from c4_graph import private

VERSION = 1
TEMPORARY = ".this-run-only"  # a folder with this file is never read after a power cut, so nothing waits for the disk
# The sticky bit means nothing else on a file. Setting it needs no room on the disk, and no right to change the folder.
OUTDATED = stat.S_ISVTX


class Journal:
    """Holds one JSON object, replaced whole, so that a kill or a power cut leaves the old one or the new."""

    damaged = False  # the last read found a file that it could not use
    outdated = False  # the last read found that a later entry could not be written
    failure = ""  # why the last write failed, if it did

    def __init__(self, path: Path | None, warn: Callable[[str], object] = print) -> None:
        self._path = path
        self._warn = warn

    def read(self) -> dict[str, Any] | None:
        """The last entry, or None if there is none that can be read."""
        if self._path is None:
            return None
        try:
            self.outdated = bool(self._path.stat().st_mode & OUTDATED)
            text = self._path.read_text()
            return None if self.outdated and not text else dict(json.loads(text)["entry"])
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            self._warn(f"Cannot read the journal {self._path}, so what it held is lost: {error}")
            self.damaged = True
            return None

    def write(self, entry: dict[str, Any]) -> None:
        """It never raises. Whoever must not act without the entry looks at `failure` afterwards."""
        if self._path is None:
            return
        try:
            _replace(self._path, json.dumps({"version": VERSION, "entry": entry}))
        except OSError as error:
            first, self.failure = not self.failure, error.strerror or str(error)
            with suppress(OSError):  # a disk that has turned read-only takes not even this
                _mark_outdated(self._path)
            if first:
                with suppress(OSError):  # the log may be on the same disk
                    self._warn(f"Cannot write the journal {self._path}: {error}")
        else:
            self.failure = ""


def _replace(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_suffix(".new")
    private.write_private(fresh, text.encode())  # it may hold a token, or a stream's password
    if lasting := not path.with_name(TEMPORARY).exists():
        _sync(fresh)
    fresh.replace(path)
    if lasting:
        _sync(path.parent)  # the new name is in the folder's own data


def _mark_outdated(path: Path) -> None:
    if not path.exists():
        path.touch(private.FILE)
    if not path.stat().st_mode & OUTDATED:
        path.chmod(private.FILE | OUTDATED)
        _sync(path)
        _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
