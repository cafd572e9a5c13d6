"""Finds the printed sheet's patterns in a picture.

Ubuntu's OpenCV has no aruco, and its findCirclesGrid can neither tell patterns apart nor say which way up one is.
"""

import math
from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_geometry.camera import Array
from c4_geometry.sheet import BACK, FRONT, TABLE, Pattern

DARK = (0.62, 0.4)  # of the paper around a dot; the second is for paper in a shadow
MOST_BLOBS = 400
LEAST_RING = 12  # dots
ASTRAY = 0.3  # of a step, from where the next dot should be
BENT = 0.02  # of a step, by which a pattern may be out of true
PATCH = 21  # samples across a dot and its surroundings
TURNS = [np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), count) for count in range(4)]


def find(picture: NDArray[np.uint8]) -> dict[Pattern, Array]:
    """The pixel of each dot, for each pattern in view.

    A face of the card must be whole. Up to half of the table's ring may be missing, as NaN. The ring looks the same
    four ways round, so its X is taken to be towards the picture's right.
    """
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8) if picture.ndim == 3 else picture
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((max(grey.shape) // 20 | 1,) * 2, np.uint8))
    shade, found = cv2.divide(grey, paper, scale=255), {}
    for dark in DARK:
        for lattice in _lattices(*_blobs((shade < 255 * dark).view(np.uint8))):
            for pattern in (FRONT, BACK, TABLE):
                rough = None if pattern in found else _match(pattern, lattice)
                if rough is not None and (pixels := _refine(grey, pattern, rough)) is not None:
                    found[pattern] = pixels
    return found


def _blobs(mask: NDArray[np.uint8]) -> tuple[Array, Array]:
    """The middle and the covariance of each one that is a filled ellipse."""
    count, labels, stats, middles = cv2.connectedComponentsWithStats(mask, connectivity=4)
    kept, shapes = [], []
    filled = (stats[:, 4] >= 5) & (stats[:, 4] > 0.35 * stats[:, 2] * stats[:, 3]) & (np.arange(count) > 0)
    for label in sorted(np.flatnonzero(filled).tolist(), key=lambda label: -stats[label, 4])[:MOST_BLOBS]:
        x, y, width, height, area = stats[label].tolist()
        moments = cv2.moments((labels[y : y + height, x : x + width] == label).view(np.uint8), True)
        xx, xy, yy = moments["mu20"] / area + 1 / 12, moments["mu11"] / area, moments["mu02"] / area + 1 / 12
        if area > 0.88 * 4 * np.pi * (size := (xx * yy - xy * xy) ** 0.5) and xx + yy < 5 * size:
            kept.append(label)
            shapes.append([[xx, xy], [xy, yy]])
    return np.asarray(middles, float)[kept], np.array(shapes)


def _lattices(middles: Array, shapes: Array) -> Iterator[dict[tuple[int, ...], Array]]:
    """Groups of blobs that stand on a square lattice, by their sites. A dot's own shape tells how it is slanted."""
    if len(middles) < len(FRONT.sites):
        return
    sizes, used = np.sqrt(np.linalg.det(shapes)), set[int]()
    for seed, squaring in enumerate(np.linalg.cholesky(np.linalg.inv(shapes))):
        if seed in used:
            continue
        offsets = (middles - middles[seed]) @ squaring @ (1, 1j)
        near = [one for one in np.abs(offsets).argsort()[1:6] if 0.5 < sizes[one] / sizes[seed] < 2]
        beside = [one for one in near[1:] if abs(offsets[one] / offsets[near[0]] + 1j) < 0.5]  # anticlockwise
        beside = beside or [one for one in near[1:] if abs(offsets[one] / offsets[near[0]] - 1j) < 0.5]
        if not beside or not 4 < abs(offsets[near[0]]) < 18:
            continue
        steps = (middles[[near[0], beside[0]]] - middles[seed]).T
        sites: dict[tuple[int, ...], int] = {(0, 0): seed}
        queue = [((0, 0), steps if np.linalg.det(steps) < 0 else steps[:, ::-1])]  # a picture's Y is down
        for (x, y), steps in queue:
            here = sites[x, y]
            places = np.linalg.solve(steps, (middles - middles[here]).T).T
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                misses = np.abs(places - (dx, dy)).max(axis=1)
                one, site = int(misses.argmin()), (x + dx, y + dy)
                if misses[one] < ASTRAY and 0.5 < sizes[one] / sizes[here] < 2 and one not in sites.values():
                    sites.setdefault(site, one)
                    taken = steps.copy()
                    taken[:, abs(dy)] = (middles[one] - middles[here]) * (dx + dy)
                    if sites[site] == one and len(sites) <= len(TABLE.sites):
                        queue.append((site, taken))
        if len(sites) >= len(FRONT.sites):
            used |= {*sites.values()}
            yield {site: middles[one] for site, one in sites.items()}


def _match(pattern: Pattern, lattice: dict[tuple[int, ...], Array]) -> Array | None:
    if not (LEAST_RING if pattern is TABLE else len(pattern.sites)) <= len(lattice) <= len(pattern.sites):
        return None
    sites, last = np.array(list(lattice)), np.max(pattern.sites, axis=0)
    steps = np.linalg.lstsq(np.c_[sites, np.ones(len(sites))], np.array(list(lattice.values())), rcond=None)[0][:2]
    for turn in sorted(TURNS, key=lambda turn: -turn[:, 0] @ steps @ (1, 0.3)):  # askew, so that a diamond is no tie
        low, high = (sites @ turn).min(axis=0), (sites @ turn).max(axis=0)
        for corner in product(*zip(low, high - last, strict=True)):
            turned = dict(zip(map(tuple, (sites @ turn - corner).tolist()), lattice.values(), strict=True))
            if turned.keys() <= set(pattern.sites):
                return np.array([turned.get(site, (np.nan, np.nan)) for site in pattern.sites])
    return None


def _refine(grey: NDArray[np.uint8], pattern: Pattern, rough: Array) -> Array | None:
    """Each dot's centre of ink, taken on the paper and not in the picture, where perspective would shift it."""
    there, across = np.isfinite(rough[:, 0]), np.linspace(-1, 1, PATCH)
    points, pixels = pattern.points[there, :2], rough[there]
    grid = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 2)
    far, reach = np.hypot(*grid.T), pattern.radius + 0.0045

    def seen(on_paper: Array) -> Array:
        mapping = cv2.findHomography(points, pixels)[0]
        return np.asarray(cv2.perspectiveTransform(on_paper.reshape(1, -1, 2), mapping), float).reshape(on_paper.shape)

    where = seen(points[:, None] + grid * reach) + (pixels - seen(points))[:, None]
    patches = cv2.remap(grey, where.astype(np.float32), np.empty(0), cv2.INTER_LINEAR).astype(float)
    white, black = np.median(patches[:, (far > 0.85) & (far <= 1)], axis=1)[:, None], patches.min(axis=1)[:, None]
    ink = ((white - patches) / np.maximum(white - black, 1) - 0.35).clip(0, 0.5) * (far < 0.95)  # a shadow is no ink
    amounts = ink.sum(axis=1).clip(1e-6)
    pixels = pixels - seen(points) + seen(points + ink @ grid / amounts[:, None] * reach)
    # A dot that is partly hidden is out of line with the others. The lens bends the large pattern more.
    step = math.dist(*seen(np.array([(0, 0), (pattern.pitch, 0)])))
    good = np.abs(seen(points) - pixels).max(axis=1) < max(BENT * step * (3 if pattern is TABLE else 1), 0.4)
    good &= (where.min(axis=1) >= 0).all(axis=1) & (where.max(axis=1) + 1 <= grey.shape[::-1]).all(axis=1)
    good &= np.abs(np.log(amounts / np.median(amounts))) < 0.5
    rough[there] = np.where(good[:, None], pixels, np.nan)
    return rough if good.sum() >= (LEAST_RING if pattern is TABLE else len(rough)) else None
