"""Tells somebody who sits beyond the board from a hand in front of them, although one camera sees no depth.

A person who fidgets mostly moves slowly, and brings no colour that the background does not have nearby.
"""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_guard.background import Background, Comparison, Logs, Mask
from c4_guard.regions import Space

# Colours are sorted into bins, by blue against green, red against green, and brightness.
BINS, BIN_SIZES = (64, 64, 16), (0.04, 0.04, 0.25)
SHADES = 0b11111  # a colour stands for two bins darker and two brighter as well
TILE = 20  # pixels; somebody who fidgets stays within the neighbouring tiles
COMMON = 4  # pixels of one colour in a tile; fewer are only the blend along an edge
FIDGET = 20  # pixels a second; an onlooker who is a little faster leaves only a thin line
JUMP = 0.12  # a change of colour that counts, as a share
SCRAPS = 0.35  # of an intruder's greatest area
FOREARM = 0.03  # m^2; more than this is only a sleeve that passes near the lens
FRESH = 1.0  # s for which a pixel's sudden change counts, unless it has become part of an intruder
SWEPT = 0.004  # m^2 that a hand of an onlooker's colour must have covered quickly
NOD = 4  # pixels by which somebody who leans may rise or sink


class Onlookers:
    def __init__(self, background: Background, space: Space) -> None:
        self._background, self._afar, self._forearm = background, space.afar, int(FOREARM * space.scale**2)
        self._least = SWEPT * space.scale**2
        self._colours: NDArray[np.uint16] | None = None
        self._last: tuple[Logs, Mask, float] | None = None  # the picture, the arm and the time
        self._came_at = np.full(space.afar.shape, -math.inf)  # when something came suddenly over each pixel
        self._largest = 0
        self._under = np.zeros_like(background.low)  # and what it covered

    def refresh(self) -> None:
        """After the background has changed."""
        self._colours = None

    def among(self, changed: Mask, seen: Comparison, arm: Mask, intruder: Mask, time: float) -> Mask:
        """Those of the `changed` pixels that an onlooker explains. `intruder` is that of the last picture."""
        last, self._last, found = self._last, (seen.low, arm, time), np.zeros_like(changed)
        area = int(intruder.sum())
        self._largest = min(max(self._largest, area), self._forearm) if area else 0
        if area < SCRAPS * self._largest:  # it has gone, and these are places where an onlooker moved behind it
            intruder = np.zeros_like(intruder)
        sudden = (intruder & (self._came_at > -math.inf)) | (abs(time - self._came_at) < FRESH)
        changed = changed & self._afar
        sudden &= changed
        if changed.any():
            covered = sudden.copy()  # what comes to light there again is nothing new
            if sudden.any():
                sudden &= _beyond(cv2.absdiff(seen.low, self._under))
            if last:
                new = _jumped(last[0], seen.low, changed & ~last[1] & ~covered, abs(time - last[2]))
                sudden |= new
                self._came_at[new] = time
                cv2.copyTo(last[0], new.view(np.uint8), self._under)
            if self._colours is None:
                self._colours = self._gather()
            slow = changed & ~sudden & ~self._swept_over(sudden, changed, seen.low, intruder)
            rows, columns = np.divmod(np.flatnonzero(slow), slow.shape[1])
            blue, red, bright = _bins(seen.low[rows, columns])
            found[rows, columns] = self._colours[rows // TILE, columns // TILE, blue, red] >> bright & 1
        self._came_at[~sudden] = -math.inf
        return found

    def _swept_over(self, sudden: Mask, changed: Mask, now: Logs, intruder: Mask) -> Mask:
        """A hand's sudden pixels lie in stripes, one for each picture. This fills the gaps, where it makes a hand."""
        swept = np.zeros_like(sudden)
        if np.count_nonzero(sudden) < self._least / 8:
            return swept
        filled = cv2.morphologyEx(sudden.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        filled[~changed] = 0
        count, labels = cv2.connectedComponents(cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))
        for patch in (labels == label for label in range(1, count)):
            area = np.count_nonzero(patch)
            if (patch & intruder).any() or (area > self._least and area * self._new(patch, changed, now) > self._least):
                swept |= patch
        return swept

    def _new(self, patch: Mask, changed: Mask, now: Logs) -> float:
        """The share of a patch that has come into view. Somebody who leans uncovers as much as they cover."""
        _, top, _, height = cv2.boundingRect(patch.view(np.uint8))
        rows = np.s_[max(top - NOD, 0) : top + height + NOD]
        change = now[rows] - self._background.low[rows]
        own, whole = change[patch[rows]].sum(axis=0), change[changed[rows]].sum(axis=0)
        return min(float(whole @ own / (own @ own + 1e-6)), 1.0)

    def _gather(self) -> NDArray[np.uint16]:
        """For each tile, the colours in and around it, and those much like them. Each brightness is one bit."""
        rows, columns = np.nonzero(self._afar & self._background.known)
        shape = (*(math.ceil(side / TILE) for side in self._afar.shape), *BINS)
        bins = _bins(self._background.low[rows, columns])
        values, counts = np.unique(
            np.ravel_multi_index((rows // TILE, columns // TILE, *bins), shape), return_counts=True
        )
        places, bright = np.divmod(values[counts >= COMMON], BINS[2])
        colours = np.zeros(shape[:-1], np.uint16)
        np.bitwise_or.at(colours.reshape(-1), places, (SHADES << bright >> 2).astype(np.uint16))
        for axis in range(4):
            before, after = (np.moveaxis(each, axis, 0) for each in (colours.copy(), colours))
            after[1:] |= before[:-1]
            after[:-1] |= before[1:]
        return colours


def _jumped(before: Logs, now: Logs, where: Mask, seconds: float) -> Mask:
    """Those pixels whose colour was nowhere within a fidget's reach of them before."""
    reach, jumped = min(round(FIDGET * seconds), 12), where.copy()
    x, y, width, height = cv2.boundingRect(where.view(np.uint8))
    if width:
        box = np.s_[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
        before, now, around = before[box], now[box], np.ones((1 + 2 * reach,) * 2, np.uint8)
        jumped[box] &= _beyond(np.maximum(cv2.erode(before, around) - now, now - cv2.dilate(before, around)))
    return jumped


def _beyond(change: NDArray[Any]) -> Mask:
    return np.asarray(cv2.inRange(change, np.full(3, -99.0), np.full(3, JUMP)) == 0)


def _bins(logs: Logs) -> tuple[NDArray[np.intp], ...]:
    blue, green, red = logs.T
    values = (blue - green, red - green, (blue + green + red) / 3 - 4)
    return tuple(
        (value / size + count / 2).astype(np.intp).clip(0, count - 1)
        for value, size, count in zip(values, BIN_SIZES, BINS, strict=True)
    )
