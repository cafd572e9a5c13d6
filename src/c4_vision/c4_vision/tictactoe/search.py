"""Proposes where a grid's middle cell may be: four crossings, joined by lines that run on past them."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations
from typing import Any

import cv2
import numpy as np

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
from c4_vision.tictactoe.ink import Ink, box, dilated, ink_of, quantile, sample, shrunk

SIDE = 640
"""Pixels along the longer side of the picture that is searched."""
DIRECTIONS = 16
BAND = 128
"""Rows searched at a time, so that the many copies of them stay in the processor's cache."""
RADII = (4, 6, 9, 12)
"""Pixels from a crossing at which its four strokes are looked for."""
CROSSINGS = (60, 35, 15)
"""How many to keep at full, half and quarter size. Thick lines cross only in the smaller pictures."""
LINKS = 200
SHORTEST = 16
"""Pixels along a side of the middle cell."""
FAINTEST = 3


def search_ink(picture: Picture) -> Iterator[Ink]:
    """The picture's ink at the size that is searched; then the same evened out, to show a faint grid amid clutter."""
    scale = SIDE / max(picture.shape[:2])
    if min(picture.shape[:2]) * scale < 3 * SHORTEST:
        yield np.zeros((1, SIDE), np.uint8)
        return
    ink = ink_of(shrunk(picture, scale), 31)
    yield ink
    yield as_bytes(cv2.divide(ink, np.minimum(cv2.blur(ink, (45, 45)), 250) + 3, scale=16))


def middle_cells(ink: Ink, most: int) -> list[Floats]:
    """The likeliest first. Each is four corners, clockwise from the top left."""
    crossings = _all_crossings(ink)
    points = crossings[:, :2]
    if len(points) < 4:
        return []
    found: list[Floats] = []
    loops = _loops(points, _links(ink, points, crossings[:, 2]))
    for corners in map(_upright, loops[is_cell_shaped(loops)]):
        near = 0.2 * np.linalg.norm(corners[0] - corners[2])
        if all(np.abs(corners - other).max() > near for other in found):
            found.append(corners)
            if len(found) == most:
                break
    return found


def _all_crossings(ink: Ink) -> Floats:
    """Rows of x, y and darkness."""
    kept = np.zeros((0, 3), np.float32)
    for level, most in enumerate(CROSSINGS):
        new = _crossings(ink, most) * as_floats([2**level, 2**level, 1])
        same = np.linalg.norm(new[:, None, :2] - kept[:, :2], axis=-1) <= 2 + 2**level
        kept[:, 2] = np.maximum(kept[:, 2], (same * new[:, 2:]).max(axis=0, initial=0))
        kept = np.vstack([kept, new[~same.any(axis=1)]])
        ink = as_bytes(cv2.pyrDown(ink))
    return as_floats(kept)


@cache
def _ray_starts() -> list[list[tuple[int, int]]]:
    angles, pad = np.arange(2 * DIRECTIONS) * np.pi / DIRECTIONS, RADII[-1]
    return [[(pad + round(r * np.sin(angle)), pad + round(r * np.cos(angle))) for r in RADII] for angle in angles]


def _crossing_strength(padded: Any) -> Ink:
    """How plainly ink runs both ways in two directions from each pixel, with paper in between."""
    pad = RADII[-1]
    height, width = padded.shape[0] - 2 * pad, padded.shape[1] - 2 * pad
    rays = [reduce(cv2.min, [padded[y : y + height, x : x + width] for y, x in starts]) for starts in _ray_starts()]
    # A drawn line may bend a little where it crosses another.
    lines = [
        cv2.min(cv2.max(rays[turn], rays[turn - 1]), cv2.max(rays[turn + DIRECTIONS], rays[turn + DIRECTIONS - 1]))
        for turn in range(DIRECTIONS)
    ]
    between = [cv2.min(rays[turn], rays[turn + DIRECTIONS]) for turn in range(DIRECTIONS)] * 2
    lines *= 2
    quarter = DIRECTIONS // 4
    crossing: Ink = np.zeros((height, width), np.uint8)
    for turn in range(DIRECTIONS):
        other = reduce(cv2.max, lines[turn + 2 * quarter - 3 : turn + 2 * quarter + 1])
        gaps = cv2.max(between[turn + quarter - 1], between[turn + 3 * quarter - 1])
        crossing = as_bytes(cv2.max(crossing, cv2.subtract(cv2.min(lines[turn], other), gaps)))
    return crossing


def _crossings(ink: Ink, most: int) -> Floats:
    """The plainest crossings."""
    (height, width), pad = ink.shape, RADII[-1]
    padded = as_bytes(cv2.copyMakeBorder(cv2.GaussianBlur(ink, (3, 3), 0), pad, pad, pad, pad, cv2.BORDER_CONSTANT))
    crossing = np.vstack([_crossing_strength(padded[top : top + BAND + 2 * pad]) for top in range(0, height, BAND)])
    crossing = as_bytes(cv2.min(crossing, cv2.dilate(ink, box(3))))
    score = as_floats(cv2.GaussianBlur(as_floats(crossing), (0, 0), 1.2))
    peaks = np.flatnonzero((score >= cv2.dilate(score, box(9))) & (score > FAINTEST / 2))
    best = peaks[np.argsort(-score.ravel()[peaks], kind="stable")[:most]]
    return as_floats(np.column_stack([best % width, best // width, score.ravel()[best]]))


def _links(ink: Ink, points: Floats, darkness: Floats) -> dict[tuple[int, int], float]:
    """The pairs of points that lie on one line, which runs on past both; and how dark it is."""
    first, second = np.triu_indices(len(points), 1)
    spans = points[second] - points[first]
    lengths = np.linalg.norm(spans, axis=1)
    along = as_floats(np.linspace(-0.42, 1.42, 32))[:, None]
    strengths = np.zeros(len(first), np.float32)
    for shortest, longest, slack in ((SHORTEST, 40, 5), (40, 80, 9), (80, 140, 13), (140, SIDE / 2.4, 21)):
        chosen = (lengths >= shortest) & (lengths < longest)
        if chosen.any():
            path = points[first[chosen], None] + along * spans[chosen, None]
            aside = spans[chosen, None, ::-1] * as_floats([0.2, -0.2])
            loosely = sample(dilated(ink, slack), path)
            beside = np.minimum(*(quantile(sample(ink, path + side * aside), 0.45) for side in (1, -1)))
            faintest = reduce(np.minimum, [quantile(loosely[:, part], 0.25) for part in np.s_[:7, 7:25, 25:]])
            strengths[chosen] = faintest + 0.5 * quantile(sample(ink, path), 0.4) - 1.5 * beside
    strengths = np.minimum(strengths, 2 * np.minimum(darkness[first], darkness[second]) + 0.1 * strengths)
    best = np.argsort(-strengths, kind="stable")[:LINKS]
    return {(int(first[i]), int(second[i])): float(strengths[i]) for i in best if strengths[i] > FAINTEST}


def _loops(points: Floats, links: dict[tuple[int, int], float]) -> Floats:
    """The loops of four links, the darkest first."""
    joined: list[dict[int, float]] = [{} for _ in points]
    for (one, other), strength in links.items():
        joined[one][other] = joined[other][one] = strength
    loops = []
    for a, neighbours in enumerate(joined):
        for b, d in combinations([other for other in neighbours if other > a], 2):
            for c in joined[b].keys() & joined[d].keys():
                if c > a:
                    sides = (joined[a][b], joined[b][c], joined[c][d], joined[d][a])
                    loops.append((min(sides) + sum(sides) / 4, [a, b, c, d]))
    darkest = [loop for _, loop in sorted(loops, reverse=True)[:400]]
    return as_floats(points[np.array(darkest, int).reshape(-1, 4)])


def is_cell_shaped(corners: Floats) -> Mask:
    """Whether each four corners (..., 4, 2) could be a square, drawn freehand and seen at a slant."""
    sides = np.roll(corners, -1, -2) - corners
    lengths = np.hypot(sides[..., 0], sides[..., 1])
    units = sides / lengths[..., None]
    after = np.roll(units, -1, -2)
    turns = units[..., 0] * after[..., 1] - units[..., 1] * after[..., 0]
    convex = (turns.min(-1) > 0.6) | (turns.max(-1) < -0.6)
    even = (lengths.max(-1) < 2.6 * lengths.min(-1)) & (lengths < 1.6 * np.roll(lengths, 2, -1)).all(-1)
    return np.asarray(convex & even)


def _upright(corners: Floats) -> Floats:
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    return min((np.roll(corners, turn, axis=0) for turn in range(4)), key=tilt)


def tilt(corners: Floats) -> float:
    """Degrees, either way, by which a cell is turned from upright."""
    a, b, c, d = corners @ np.array([1, 1j])
    across, down = b - a + c - d, d - a + c - b
    return abs(float(np.angle(across / abs(across) - 1j * down / abs(down), deg=True)))
