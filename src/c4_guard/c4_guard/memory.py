"""Keeps a background on disk, so that a guard that is restarted does not take a hand in view for part of the table."""

import io
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from c4_geometry.camera import Camera
from c4_graph.private import write_private
from c4_guard.background import Background


def remember(path: Path, camera: Camera, background: Background) -> None:
    """An OSError if it cannot be written."""
    file, fresh = io.BytesIO(), path.with_suffix(".new")
    ranges = np.array([background.low, background.high], np.float16)
    np.savez(file, pose=camera.pose, ranges=ranges, known=background.known)
    write_private(fresh, file.getvalue())
    fresh.replace(path)


def recall(path: Path, camera: Camera) -> Background | None:
    """None unless one was kept for a camera in this place."""
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(path) as kept:
        (low, high), known = kept["ranges"].astype(np.float32), kept["known"].astype(bool)
        if np.allclose(kept["pose"], camera.pose) and low.shape == (*known.shape, 3) and np.isfinite(low + high).all():
            return Background(low, high, known)
    return None
