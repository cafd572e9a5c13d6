"""What a camera sees while nothing is in the way, and which pixels of a new picture differ from that.

Brightness is kept as its logarithm, so that light and shade only add a number. Each value is a range, from `low` to
`high`, because a dark pixel is noisy and a white one may stand for anything brighter.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Logs = NDArray[np.float32]

NOISE = 1.2  # grey levels either way
TINT = 0.008  # by which one colour may be off, as a share
WHITE = 247  # a level that may have been clipped
OVER, ALL_OVER = 0.7, 0.1  # how much brighter than that one colour may be, and one of three that are all clipped
SHADE = math.log(2)  # a shadow takes up to half of the light, and of each colour alike
GRAIN = 0.025  # by which shade differs from that around it, where it is not smooth
ROUGH = 40  # percent of the pixels around
PLAIN = 0.2  # shade on a pattern with more contrast than this is never smooth
EDGE = 0.3  # of contrast
SAMPLES = np.s_[2::5, 2::5]  # the pixels that measure the light
SHIFT = 4  # pixels
DRIFT = 0.1  # of the way to the present picture, at each `follow`

_LEVELS = np.arange(256)
_LOW = (np.log(np.maximum(_LEVELS - NOISE, 0.5)) - TINT).astype(np.float32)
_HIGH = (np.log(_LEVELS + NOISE) + TINT + OVER * (_LEVELS >= WHITE)).astype(np.float32)


@dataclass(frozen=True)
class Comparison:
    low: Logs  # the picture, as it would be in the background's light
    high: Logs
    differs: Mask  # by more than light or shade can explain
    rough: Mask  # it has the background's colour, but is too uneven for a shadow


class Background:
    def __init__(self, low: Logs, high: Logs, known: Mask) -> None:
        self.low, self.high, self.known = low, high, known  # what the arm has always hidden is not known
        height, width = known.shape
        y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        self._ramps = np.dstack([np.ones_like(x), x, y]).astype(np.float32)
        self._samples = np.arange(known.size).reshape(known.shape)[SAMPLES]
        self._differed = np.zeros_like(known)
        self._plain: Mask | None = None

    @classmethod
    def of(cls, picture: Picture, visible: Mask) -> "Background":
        return cls(*_ranges(picture), visible.copy())

    def compare(self, picture: Picture, visible: Mask) -> Comparison:
        (low, high), judged = _ranges(picture), visible & self.known
        light = self._light(low, high, judged)
        low -= light
        high -= light
        # One amount of shade must explain all three colours.
        least, most = cv2.split(low - self.high), cv2.split(high - self.low)
        at_least = np.maximum(np.maximum(least[0], least[1]), np.maximum(least[2], -SHADE))
        at_most = np.minimum(np.minimum(most[0], most[1]), np.minimum(most[2], SHADE))
        self._differed = (at_least > at_most) & judged
        # A hand of the table's own colour looks like shade, but a shadow is smooth within its outline.
        shade = (at_least + at_most) * (judged * np.float32(0.5))
        rough = (cv2.absdiff(shade, cv2.blur(shade, (3, 3))) > GRAIN) & (at_most - at_least < 0.15)
        if self._plain is None:
            green = np.ascontiguousarray(self.low[..., 1])
            self._plain = cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < PLAIN
        share = cv2.blur((rough & self._plain).view(np.uint8) * np.uint8(100), (7, 7))
        return Comparison(low, high, self._differed, (share > ROUGH) & judged)

    def learn(self, seen: Comparison, where: Mask) -> None:
        self.low[where], self.high[where] = seen.low[where], seen.high[where]
        self.known |= where

    def follow(self, seen: Comparison, where: Mask) -> None:
        """A small step towards the picture, so that daylight may change."""
        for own, new in ((self.low, seen.low), (self.high, seen.high)):
            cv2.accumulateWeighted(new, own, DRIFT, where.view(np.uint8))
        self._plain = None

    def has_gone(self, seen: Comparison, outline: Mask) -> bool:
        """Whether the background has an edge along this outline, and the picture has none: something was taken away.

        A sleeve of the wall's colour wipes out edges too, but its hand brings new ones.
        """
        kernel = np.ones((3, 3), np.uint8)
        now, before = (cv2.morphologyEx(one, cv2.MORPH_GRADIENT, kernel)[outline] for one in (seen.low, self.low))
        return bool(now.sum() < 0.4 * before.sum() and ((now - before).max(axis=1) > EDGE).mean() < 0.05)

    def has_shifted(self, seen: Comparison, part: Mask) -> bool:
        """Whether this part of the picture is the background a few pixels along, as of a board that was knocked."""
        rows, columns = np.nonzero(part)
        now, before = seen.low[rows, columns], np.pad(self.low, ((SHIFT,), (SHIFT,), (0,)), mode="edge")
        steps = range(2 * SHIFT + 1)
        errors = np.array([[np.abs(before[rows + y, columns + x] - now).mean() for x in steps] for y in steps])
        return bool(errors.min() < 0.5 * errors[SHIFT, SHIFT])

    def _light(self, low: Logs, high: Logs, judged: Mask) -> Logs:
        """How much brighter each colour has become: a plane across the picture, which fits most of its pixels."""
        use = judged[SAMPLES] & ~self._differed[SAMPLES]
        use = use if use.sum() > use.size / 4 else judged[SAMPLES]
        places = self._samples[use]
        ramps, low, high, own_low, own_high = (
            each.reshape(-1, 3).take(places, axis=0) for each in (self._ramps, low, high, self.low, self.high)
        )
        gains, sure = (low + high - own_low - own_high) / 2, high - low + own_high - own_low < 0.3
        sure &= np.maximum(high, own_high) < _HIGH[WHITE - 1]  # what is clipped stays white in any light
        plane = np.zeros((3, 3), np.float32)
        for colour in range(3):
            if len(own := np.sort(gains[sure[:, colour], colour])):
                plane[0, colour] = own[len(own) // 2]
        products = (ramps[:, :, None] * ramps[:, None]).reshape(-1, 9)
        for limit in (0.2, 0.1, 0.04):
            errors = gains - ramps @ plane
            weights = (sure & (np.abs(errors) < limit)).astype(np.float32)
            normal = (weights.T @ products).reshape(3, 3, 3) + np.eye(3)
            plane += np.linalg.solve(normal, ((weights * errors).T @ ramps)[..., None])[..., 0].T
        return np.asarray(cv2.transform(self._ramps, np.ascontiguousarray(plane.T)), np.float32)


def _ranges(picture: Picture) -> tuple[Logs, Logs]:
    low, high = (np.asarray(cv2.LUT(picture, table), np.float32) for table in (_LOW, _HIGH))
    white = cv2.inRange(picture, np.full(3, WHITE), np.full(3, 255))
    if white.any():
        high[white > 0] -= OVER - ALL_OVER
    return low, high
