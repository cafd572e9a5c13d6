"""Frees the shared memory of killed nodes, as `fastdds shm clean` does. That command is not on every install."""

import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

SETTLED = 60.0  # s; a newer lock file may be about to be locked


def free_leftovers(folder: Path) -> None:
    """Fast DDS keeps a segment's `_el` file locked for as long as the segment's process lives."""
    for lock in folder.glob(f"fastrtps_{'[0-9a-f]' * 16}_el"):
        with suppress(OSError):  # it is locked, or another node was quicker
            facts = lock.lstat()
            if facts.st_uid == os.getuid() and time.time() - facts.st_mtime > SETTLED:
                with lock.open() as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    lock.with_name(lock.name.removesuffix("_el")).unlink(missing_ok=True)
                    lock.unlink()
