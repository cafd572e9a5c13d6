"""The folder that `--film` names."""

from pathlib import Path

from c4_graph.errors import UsageError


def make_folder(folder: Path | None) -> None:
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"cannot keep films in {folder}: {error.strerror}") from None
