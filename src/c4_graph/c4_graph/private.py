"""Files that only their owner may read, from the moment that they exist: pictures of a room, and passwords."""

import os
from pathlib import Path

FILE, FOLDER = 0o600, 0o700


def write_private(path: Path, data: bytes) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, FILE), "wb") as file:
        os.fchmod(file.fileno(), FILE)  # if it was there before
        file.write(data)
