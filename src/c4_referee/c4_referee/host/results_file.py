"""A tournament on disk, replaced whole after each move, so that a crash or a power cut leaves a sound file."""

import json
import os
from dataclasses import asdict
from pathlib import Path

import msgspec

from c4_graph.errors import UsageError
from c4_referee.host.tournament import Tournament

FORMAT = "c4-tournament"
VERSION = 1


def save(path: Path, tournament: Tournament) -> None:
    fresh = path.with_name(f".{path.name}.new")
    fields = {key: value for key, value in asdict(tournament).items() if value is not None}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with fresh.open("w", encoding="utf-8") as file:
            json.dump({"format": FORMAT, "version": VERSION, **fields}, file, indent=2, ensure_ascii=False)
            print(file=file, flush=True)
            os.fsync(file.fileno())
        fresh.replace(path)
    except OSError as error:
        raise UsageError(f"cannot save the tournament in {path}: {error.strerror}") from None


def load(path: Path) -> Tournament | None:
    """None if there is nothing there yet. Any other file is refused, so that it is never overwritten."""
    try:
        if not path.exists() or not (text := path.read_text("utf-8-sig")).strip():
            return None
        stored = json.loads(text)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise ValueError("it is some other file")
        if stored.get("version") != VERSION:
            raise ValueError(f"it has version {stored.get('version')!r}, and this c4 reads version {VERSION}")
        # A file that lost its games must not pass for a tournament that has yet to start.
        return msgspec.convert({"games": None, **stored}, Tournament)
    except UnicodeError:
        raise UsageError(f"cannot carry on the tournament in {path}, which is not UTF-8: save it as UTF-8") from None
    except (OSError, ValueError, UsageError, msgspec.ValidationError) as error:
        raise UsageError(f"cannot carry on the tournament in {path} ({error}): mend it, or name a new file") from None
