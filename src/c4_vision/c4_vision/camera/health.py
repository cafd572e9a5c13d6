"""Tells a dark or frozen camera from a working one, by its frames alone."""

import cv2
import numpy as np

from c4_vision.pixels import Picture, as_bytes

DARK_LEVEL = 20
"""Of 255. Below it, a picture's brightest parts hold more noise than colour."""
NOISY_FRAMES = 5
"""So many frames in a row that differ all over show that the sensor has noise."""
REPEATS = 3


def _sample(frame: Picture) -> Picture:
    step = max(1, min(frame.shape[:2]) // 40)
    size = (frame.shape[1] // step, frame.shape[0] // step)
    return as_bytes(cv2.resize(frame, size, interpolation=cv2.INTER_NEAREST))


def is_dark(frame: Picture) -> bool:
    """Whether all but a speck of the frame is nearly black."""
    sample = _sample(frame)
    return bool(np.count_nonzero(sample > DARK_LEVEL) < 0.01 * sample.size)


class FreezeDetector:
    """Notices a camera that keeps sending one frame.

    A real sensor never gives the same pixels twice, but a still picture or a noiseless
    simulator does. So equal pixels count only from a camera that has shown noise before.
    """

    def __init__(self, frozen_after: float) -> None:
        self._frozen_after = frozen_after
        self._sample: Picture | None = None
        self._stamp = 0.0
        self._changed_at = 0.0
        self._repeats = 0
        self._stuck_stamps = 0
        self._noisy_run = 0

    def is_frozen(self, frame: Picture, stamp: float) -> bool:
        """Take the next frame. A `frozen_after` of 0 turns the check off."""
        sample, before = _sample(frame), self._sample
        changed = 1.0
        if before is not None and before.shape == sample.shape:
            changed = np.count_nonzero(sample != before) / sample.size
        if self._noisy_run < NOISY_FRAMES:
            self._noisy_run = self._noisy_run + 1 if changed > 0.2 else 0
        self._repeats = 0 if changed else self._repeats + 1
        self._stuck_stamps = self._stuck_stamps + 1 if stamp == self._stamp else 0
        if changed or stamp < self._changed_at:
            self._changed_at = stamp
        self._sample, self._stamp = sample, stamp

        if not self._frozen_after or self._repeats < REPEATS:
            return False
        stale = stamp - self._changed_at >= self._frozen_after
        return self._stuck_stamps >= REPEATS or (stale and self._noisy_run >= NOISY_FRAMES)
