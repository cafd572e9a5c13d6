"""A tournament on disk, replaced whole after each move, so that a crash or a power cut leaves a sound file."""

import json
import os
from dataclasses import asdict
from pathlib import Path

from c4_graph.errors import UsageError
from c4_referee.host.game import Reason
from c4_referee.host.tournament import Played, Tournament, Unfinished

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
        if not path.exists() or not (data := path.read_bytes()).strip():
            return None
        stored = json.loads(data)  # from bytes, it allows for the marks and encodings of Windows editors
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise ValueError("it is some other file")
        if stored["version"] != VERSION:
            raise ValueError(f"it has version {stored['version']!r}, and this c4 reads version {VERSION}")
        games = (
            Played(game["red"], game["yellow"], game["starter"], game["winner"], Reason(game["reason"]), game["moves"])
            for game in stored["games"]
        )
        begun = stored.get("unfinished")
        unfinished = Unfinished(begun["red"], begun["yellow"], begun["starter"], begun["moves"]) if begun else None
        return Tournament(stored["game"], tuple(stored["seeding"]), tuple(games), unfinished)
    except (OSError, ValueError, TypeError, KeyError) as error:
        why = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UsageError(f"cannot carry on the tournament in {path} ({why}): mend it, or name a new file") from None
