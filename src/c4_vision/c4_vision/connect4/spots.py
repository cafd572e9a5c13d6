"""Finds the round spots of a picture, whatever their colour: any of them may be a hole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.network import opponents
from c4_vision.pixels import Picture, as_floats

LEVELS = (9, 6, 7)
"""Thresholds tried on brightness, red against green and blue against yellow."""
ROUNDNESS = 0.962
"""Area over that of the ellipse with the same moments. A square has 0.955."""
MOST_SPOTS = 500
MOST_OUTLINES, MOST_MEASURED = 1500, 250
"""At one threshold, the outlines that are glanced at and those that are measured: the longest come first."""
CROWD = 4000
"""Outlines at one threshold that make the next not worth tracing."""


@dataclass(frozen=True)
class Spots:
    """Ellipses, the best attested first."""

    centres: NDArray[np.float64]
    spreads: NDArray[np.float64]
    """N x 2 x 2: the edge of a spot is where `v @ inverse(spread) @ v` is 1."""
    radii: NDArray[np.float64]
    crowded: bool
    """There were too many round things to keep, as on a pegboard."""


def _ellipses(channel: Picture, levels: int) -> Iterator[tuple[float, ...]]:
    """Round outlines, darker or lighter than their surroundings, at many thresholds."""
    longest = 0.6 * max(channel.shape)
    outlines: Sequence[NDArray[Any]] = ()
    for level in (np.arange(levels) + 0.5) * 255 / levels:
        if len(outlines) > CROWD:
            outlines = ()
            continue
        _, mask = cv2.threshold(channel, level, 1, cv2.THRESH_BINARY)
        outlines = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        sized = sorted((each for each in outlines if 10 <= len(each) <= longest), key=len, reverse=True)
        plump = (each for each in sized[:MOST_OUTLINES] if cv2.contourArea(each) >= 0.05 * len(each) ** 2)
        for outline in islice(plump, MOST_MEASURED):
            moments = cv2.moments(outline)
            area = moments["m00"]
            xx, xy, yy = (4 * moments[name] / area for name in ("mu20", "mu11", "mu02"))
            radius = max(xx * yy - xy * xy, 1e-9) ** 0.25
            if area > ROUNDNESS * np.pi * radius**2 and xx + yy < 3.2 * radius**2:
                yield moments["m10"] / area, moments["m01"] / area, xx, xy, xy, yy, radius


def find_spots(picture: Picture) -> Spots:
    """Every spot once, however many thresholds show it."""
    found: list[tuple[float, ...]] = []
    smooth = cv2.GaussianBlur(opponents(picture), (3, 3), 0.7)
    for channel, levels in zip(cv2.split(smooth), LEVELS, strict=True):
        low, high = np.percentile(as_floats(channel[::4, ::4]), (0.5, 99.5))
        if high - low > 0.05:  # Otherwise it holds only noise.
            stretched = np.clip((channel - float(low)) * float(255 / (high - low)), 0, 255)
            found += _ellipses(stretched.astype(np.uint8), levels)
    blobs: NDArray[np.float64] = np.array(found).reshape(-1, 7)
    blobs = blobs[np.argsort(-blobs[:, 6], kind="stable")[: 5 * MOST_SPOTS]]
    places, radii = (blobs[:, 0] + 1j * blobs[:, 1]).astype(np.complex64), blobs[:, 6]

    free, merged = np.ones(len(blobs), bool), []
    for index in range(len(blobs)):
        if free[index]:
            same = free & (np.abs(places - places[index]) < 0.5 * radii[index]) & (radii > 0.6 * radii[index])
            free &= ~same
            members = np.flatnonzero(same)
            merged.append((-len(members), members[len(members) // 3]))
    blobs = blobs[[index for _, index in sorted(merged)[:MOST_SPOTS]]]
    return Spots(blobs[:, :2], blobs[:, 2:6].reshape(-1, 2, 2), blobs[:, 6], len(found) > 5 * MOST_SPOTS)
