"""Ways in which a folder stops taking what is written to it."""

import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


@contextmanager
def full_disk():
    """As `prlimit --fsize=0`: names can be made, and no byte can be written. It holds for the whole process."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def no_new_names():
    """A read-only folder, or a disk with no inode left. Permissions cannot show it, since root ignores them."""
    real = os.open

    def refuse(path, flags, *rest, **named):
        if flags & os.O_CREAT and not Path(path).exists():
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return real(path, flags, *rest, **named)

    with patch("os.open", refuse):
        yield
