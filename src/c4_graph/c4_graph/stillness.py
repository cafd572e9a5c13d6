"""Leaves out most pictures of a still table, because sending and reading them is most of a waiting robot's work."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]

PIXELS = 160 * 120  # pictures are compared at about this size, which averages their noise away
CHANGE = 6  # grey levels in any one of those pixels; less than the guard takes notice of
LIVELY = 2.0  # s after a change in which every picture is sent, so that a new board is soon believed
LONGEST_GAP = 0.19  # s, so that a still table is seen about five times a second


class Stillness:
    """One camera's. A picture that differs from the last one sent is never held back."""

    def __init__(self) -> None:
        self._sent: Picture = np.zeros(0, np.uint8)
        self._sent_at = self._changed_at = -math.inf

    def should_send(self, picture: Picture, now: float) -> bool:
        small = shrunk(picture, small_size(picture.shape[1], picture.shape[0]))
        if small.shape != self._sent.shape or cv2.norm(small, self._sent, cv2.NORM_INF) >= CHANGE:
            self._changed_at = now
        if due := self.is_due(now):
            self._sent, self._sent_at = small, now
        return due

    def is_due(self, now: float) -> bool:
        """Whether even a picture that shows nothing new would be sent."""
        return now - self._changed_at < LIVELY or now - self._sent_at >= LONGEST_GAP


def small_size(width: int, height: int) -> tuple[int, int]:
    shrink = max(round(math.sqrt(width * height / PIXELS)), 1)
    return max(width // shrink, 8), max(height // shrink, 8)


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    """By halves first, for which OpenCV has a quick way."""
    while picture.shape[1] >= 4 * size[0] and picture.shape[0] >= 4 * size[1]:
        half = picture.shape[1] // 2, picture.shape[0] // 2
        picture = np.asarray(cv2.resize(picture, half, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
