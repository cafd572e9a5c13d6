"""From patches of one colour in the plan, to things in metres."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_geometry.things import Thing
from c4_vision.loose.learnt import Piece
from c4_vision.loose.plan import PIXEL, Plan
from c4_vision.pixels import Picture, as_bytes, disc

THINNEST = 0.006  # m; less than a pen, and more than the blend of colours along an edge
ALONE = (0.6, 1.35)  # of a piece's area, for a patch that is one piece
FITS = 0.72  # of a piece's outline, that must have its colour
GLARE = 0.004  # m of a piece's width that overexposed paper can hide
FITS_IN_GLARE = 0.87  # so closely that its shape must be right
TILE = 0.05  # m; a large thing of an odd shape is given in parts
TALLEST = 0.25  # m


def patches(mask: Picture, least: float = 0.0, pixel: float = PIXEL) -> Iterator[tuple[Picture, tuple[int, int]]]:
    """Each that has so many square metres, cut out with a border, and the pixel of that picture's corner."""
    border = 12
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) * pixel**2 >= least:
            x, y, width, height = cv2.boundingRect(contour)
            patch = np.zeros((height + 2 * border, width + 2 * border), np.uint8)
            cv2.drawContours(patch, [contour], 0, (1,), cv2.FILLED, offset=(border - x, border - y))
            yield patch, (x - border, y - border)


def without_specks(mask: Picture) -> Picture:
    return as_bytes(cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(round(THINNEST / PIXEL))))


def pieces_in(plan: Plan, patch: Picture, corner: tuple[int, int], side: int, piece: Piece) -> list[Thing]:
    """Those that it finds are rubbed out of the patch. They may touch, or lie on one another."""
    lean = plan.lean(complex(plan.points(np.add(corner, np.divide(patch.shape[::-1], 2)))), piece.height)
    expected = float(_outline(piece, 0.0, lean).sum())

    def thing(pixel: tuple[float, ...], yaw: float) -> Thing:
        foot = complex(plan.points(np.add(corner, pixel))) - lean / 2
        return Thing(side, foot.real, foot.imag, piece.width, piece.width, piece.height, yaw, piece.round)

    if ALONE[0] < patch.sum() / expected < ALONE[1]:
        fit, middle, yaw = fit_alone(patch, piece, lean)
        if fit > FITS or fit_alone(patch, replace(piece, width=piece.width - GLARE), lean)[0] > FITS_IN_GLARE:
            patch[:] = 0
            return [thing(middle, yaw)]
    yaws = _yaws(piece)
    outlines = [_outline(piece, yaw, lean) for yaw in yaws]
    reach = len(outlines[0]) // 2
    found: list[Thing] = []
    left = np.pad(patch.astype(np.float32), reach)
    # Among pieces that touch, the one at an end is the surest: it has the table along most of its edge.
    edges = [cv2.dilate(one, np.ones((5, 5), np.uint8)) - one for one in outlines]
    while left.clip(0).sum() > ALONE[0] * expected:
        tries = []
        for yaw, one, edge in zip(yaws, outlines, edges, strict=True):
            inside, beside = (cv2.matchTemplate(left, part, cv2.TM_CCORR) / part.sum() for part in (one, edge))
            _, score, _, (x, y) = cv2.minMaxLoc(inside - 0.2 * beside)
            tries.append((score, float(inside[y, x]), x, y, yaw))
        _, fit, x, y, yaw = max(tries)
        if fit < FITS:
            break
        found.append(thing((x, y), yaw))
        left[y : y + 2 * reach + 1, x : x + 2 * reach + 1] *= (
            1 - 0.8 * outlines[yaws.index(yaw)]
        )  # one may hide another
    patch[:] = cv2.morphologyEx((left[reach:-reach, reach:-reach] > 0.9).view(np.uint8), cv2.MORPH_OPEN, disc(7))
    return found


def fit_alone(patch: Picture, piece: Piece, lean: complex) -> tuple[float, tuple[float, float], float]:
    """The share that a patch and this piece's outline have in common, with the patch's middle and the best yaw."""
    moments, fits = cv2.moments(patch, True), []
    middle = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    for yaw in _yaws(piece):
        one = _outline(piece, yaw, lean)
        both = float(np.minimum(cv2.getRectSubPix(patch.astype(np.float32), one.shape, middle), one).sum())
        fits.append((both / (moments["m00"] + float(one.sum()) - both), middle, yaw))
    return max(fits)


def others_in(plan: Plan, patch: Picture, corner: tuple[int, int]) -> Iterator[Thing]:
    """Boxes around it. One camera cannot tell how high it is, but no top can lean out of its patch."""
    if (points := cv2.findNonZero(patch)) is None:
        return
    whole = plan.points(points.reshape(-1, 2) + corner)
    lean, (_, sides, _) = plan.lean(complex(whole.mean()), 0.01), cv2.minAreaRect(points)
    deep = float(np.ptp((whole / lean).real)) * 0.01 if abs(lean) > 1e-6 else TALLEST
    height = min(deep, 4 * plan.pixel * (min(sides) + 1), TALLEST)
    parts = [points]
    if max(sides) * plan.pixel > 2 * TILE and len(points) < 0.7 * sides[0] * sides[1]:
        tiles = points.reshape(-1, 2) // round(TILE / plan.pixel) @ (1, 100)
        parts = [points[tiles == tile] for tile in np.unique(tiles)]
    for part in parts:
        middle, (length, width), degrees = cv2.minAreaRect(part)
        at, sizes = complex(plan.points(np.add(corner, middle))), ((length + 1) * plan.pixel, (width + 1) * plan.pixel)
        yield Thing(0, at.real, at.imag, *sizes, max(height, THINNEST), math.radians(degrees))


def _yaws(piece: Piece) -> list[float]:
    return [0.0] if piece.round else [math.radians(degrees) for degrees in range(0, 90, 6)]


def _outline(piece: Piece, yaw: float, lean: complex) -> NDArray[np.float32]:
    """As it looks in the plan: its foot, its top, and all between."""
    count, far = (24, piece.width / 2) if piece.round else (4, piece.width / math.sqrt(2))
    ring = [cmath.rect(far, yaw + (step + 0.5) * math.tau / count) for step in range(count)]
    reach, fine = math.ceil((far + abs(lean) / 2) / PIXEL) + 3, 4
    points = np.array([point + end * lean / 2 for point, end in product(ring, (-1, 1))]) / PIXEL + (reach + 0.5) * (
        1 + 1j
    )
    drawn = np.zeros((fine * (2 * reach + 1),) * 2, np.float32)
    corners = (fine * np.column_stack([points.real, points.imag]) - 0.5).round().astype(np.int32)
    cv2.fillConvexPoly(drawn, cv2.convexHull(corners), (1.0,))
    return np.asarray(cv2.resize(drawn, (2 * reach + 1,) * 2, interpolation=cv2.INTER_AREA), np.float32)
