"""Proposes where a grid's middle cell may be: four crossings, joined by lines that run on past them."""

from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.pixels import Floats, Mask, Picture, as_bytes, as_floats
from c4_vision.tictactoe.ink import Ink, box, dilated, ink_of, quantile, sample, shrunk

SIDE = 640
"""Pixels along the longer side of the picture that is searched."""
DIRECTIONS = 16
BAND = 80_000
"""Pixels searched at a time, so that the many copies of them stay in the processor's cache."""
RADII = (4, 6, 9, 12)
"""Pixels from a crossing at which its four strokes are looked for."""
CROSSINGS = (60, 35, 15)
"""How many to keep at full, half and quarter size. Thick lines cross only in the smaller pictures."""
LINKS, LOOPS = 200, 400
SHORTEST = 16
"""Pixels along a side of the middle cell."""
FAINTEST = 3
EVENED = 16
"""Evened ink is this where it is as dark as the mean around it."""


def search_ink(picture: Picture) -> Ink:
    """The picture's ink at the size that is searched."""
    scale = SIDE / max(picture.shape[:2])
    if min(picture.shape[:2]) * scale < 3 * SHORTEST:
        return np.zeros((1, SIDE), np.uint8)
    return ink_of(shrunk(picture, scale), 31)


@dataclass(frozen=True, eq=False)
class Crossings:
    """Where lines cross in a picture's ink."""

    ink: Ink
    sizes: list[Floats]
    """For each size of picture, rows of x, y and darkness, the plainest first."""

    @classmethod
    def of(cls, ink: Ink) -> "Crossings":
        inks = [ink]
        for _ in CROSSINGS[1:]:
            inks.append(as_bytes(cv2.pyrDown(inks[-1])))
        return cls(ink, [_crossings(each) * as_floats([2**level, 2**level, 1]) for level, each in enumerate(inks)])

    def evened(self) -> "Crossings":
        """With all ink measured against the ink around it, to show a faint grid amid clutter."""
        around, sizes = np.minimum(cv2.blur(self.ink, (45, 45)), 250) + 3, []
        for x, y, darkness in (rows.T for rows in self.sizes):
            evened = EVENED * darkness / around[y.astype(int), x.astype(int)]
            sizes.append(as_floats(np.column_stack([x, y, evened])[np.argsort(-evened, kind="stable")]))
        return Crossings(as_bytes(cv2.divide(self.ink, around, scale=EVENED)), sizes)

    def coarse(self) -> "Crossings":
        """Without those at full size, among which a patterned table may crowd out the grid."""
        return Crossings(self.ink, [self.sizes[0][:0], *self.sizes[1:]])

    def without(self, outline: Floats) -> "Crossings":
        """With all that is inside the outline rubbed out."""
        kept = np.ones_like(self.ink)
        cv2.fillPoly(kept, [outline.astype(np.int32)], (0,))
        sizes = [rows[kept[rows[:, 1].astype(int), rows[:, 0].astype(int)] > 0] for rows in self.sizes]
        return Crossings(self.ink * kept, sizes)

    def middle_cells(self, most: int, faintest: float) -> list[Floats]:
        """The likeliest first. Each is four corners, clockwise from the top left, with no side below `faintest`."""
        crossings = self._plainest()
        crossings = crossings[2 * crossings[:, 2] > 0.9 * faintest]  # No link from the others is dark enough.
        if len(crossings) < 4:
            return []
        loops = crossings[_loops(_links(self.ink, crossings, faintest)), :2]
        loops = _upright(loops[is_cell_shaped(loops)])
        near = 0.2 * np.linalg.norm(loops[:, 0] - loops[:, 2], axis=1)
        found: list[Floats] = []
        while len(loops) and len(found) < most:
            found.append(loops[0])
            apart = np.abs(loops - loops[0]).max(axis=(1, 2)) > near
            loops, near = loops[apart], near[apart]
        return found

    def _plainest(self) -> Floats:
        """The best of every size, each place once."""
        kept = np.zeros((0, 3), np.float32)
        for level, (rows, most) in enumerate(zip(self.sizes, CROSSINGS, strict=True)):
            new = rows[:most]
            same = np.hypot(new[:, :1] - kept[:, 0], new[:, 1:2] - kept[:, 1]) <= 2 + 2**level
            kept[:, 2] = np.maximum(kept[:, 2], (same * new[:, 2:]).max(axis=0, initial=0))
            kept = np.vstack([kept, new[~same.any(axis=1)]])
        return as_floats(kept)


@cache
def _ray_starts(width: int) -> list[list[int]]:
    """For each direction, how far its points are along a picture whose rows are laid end to end."""
    angles, pad = np.arange(2 * DIRECTIONS) * np.pi / DIRECTIONS, RADII[-1]
    return [[(pad + round(r * np.sin(a))) * width + pad + round(r * np.cos(a)) for r in RADII] for a in angles]


def _crossing_strength(ink: Ink) -> Ink:
    """How plainly ink runs both ways in two directions from each pixel, with paper in between."""
    (height, width), pad = ink.shape, RADII[-1]
    # With the rows laid end to end, the picture shifted any way is one unbroken slice, which is quickest.
    padded = as_bytes(cv2.copyMakeBorder(ink, pad, pad + 1, pad, 0, cv2.BORDER_CONSTANT)).ravel()
    size, bands = height * (width + pad), []
    for first in range(0, size, BAND):
        last = min(first + BAND, size)
        rays = ([padded[first + start : last + start] for start in starts] for starts in _ray_starts(width + pad))
        bands.append(_crossed([reduce(np.minimum, points) for points in rays]))
    return np.concatenate(bands).reshape(height, -1)[:, :width]


def _crossed(rays: list[Ink]) -> Ink:
    """The same, from the least ink along each ray."""
    turns, square = range(DIRECTIONS), DIRECTIONS // 2
    # A drawn line may bend a little where it crosses another.
    lines = [np.minimum(*(np.maximum(rays[way], rays[way - 1]) for way in (turn, turn + DIRECTIONS))) for turn in turns]
    between = [np.minimum(rays[turn], rays[turn + DIRECTIONS], out=rays[turn]) for turn in turns]
    loose = [np.maximum(lines[turn], lines[turn - 1], out=rays[turn + DIRECTIONS]) for turn in turns]
    crossing = np.zeros_like(rays[0])
    for turn in range(square):
        one, other = (
            np.minimum(lines[way], np.maximum(loose[way - square], loose[way - square - 2]))
            for way in (turn, turn + square)
        )
        gaps = np.maximum(between[turn + square // 2 - 1], between[turn - square // 2 - 1])
        np.maximum(np.maximum(one, other, out=one), gaps, out=one)
        np.maximum(crossing, np.subtract(one, gaps, out=one), out=crossing)
    return crossing


def _crossings(ink: Ink) -> Floats:
    """Rows of x, y and darkness, the plainest first."""
    crossing = cv2.min(_crossing_strength(as_bytes(cv2.GaussianBlur(ink, (3, 3), 0))), dilated(ink, 3))
    score = as_floats(cv2.GaussianBlur(as_floats(crossing), (0, 0), 1.2))
    peaks = np.flatnonzero((score >= cv2.dilate(score, box(9))) & (score > FAINTEST / 2))
    best = peaks[np.argsort(-score.ravel()[peaks], kind="stable")]
    return as_floats(np.column_stack([best % ink.shape[1], best // ink.shape[1], score.ravel()[best]]))


def _links(ink: Ink, crossings: Floats, faintest: float) -> Floats:
    """For each two points, how dark the line is that joins them and runs on past both. It is 0 for all but the best."""
    x, y, darkness = crossings.T
    first, second = np.triu_indices(len(x), 1)
    across, down = (x[second] - x[first])[:, None], (y[second] - y[first])[:, None]
    lengths = np.hypot(across, down)[:, 0]
    along = as_floats(np.linspace(-0.42, 1.42, 32))
    strengths = np.zeros(len(first), np.float32)
    for shortest, longest, slack in ((SHORTEST, 40, 5), (40, 80, 9), (80, 140, 13), (140, SIDE / 2.4, 21)):
        pairs = np.flatnonzero((lengths >= shortest) & (lengths < longest))
        if not len(pairs):
            continue
        xs, ys = x[first[pairs], None] + along * across[pairs], y[first[pairs], None] + along * down[pairs]
        loosely = sample(dilated(ink, slack), xs, ys)
        weakest = np.min([quantile(loosely[:, part], 0.25) for part in np.s_[:7, 7:25, 25:]], axis=0)
        dark = weakest + 0.5 * quantile(sample(ink, xs, ys), 0.4)
        if (hopeful := dark > faintest).any():
            pairs, xs, ys = pairs[hopeful], xs[hopeful], ys[hopeful]
            sides = [sample(ink, xs + side * down[pairs], ys - side * across[pairs]) for side in (0.2, -0.2)]
            strengths[pairs] = dark[hopeful] - 1.5 * np.minimum(*(quantile(side, 0.45) for side in sides))
    strengths = np.minimum(strengths, 2 * np.minimum(darkness[first], darkness[second]) + 0.1 * strengths)
    best = np.flatnonzero(strengths > faintest)
    best = best[np.argsort(-strengths[best], kind="stable")[:LINKS]]
    links = np.zeros((len(x), len(x)), np.float32)
    links[first[best], second[best]] = links[second[best], first[best]] = strengths[best]
    return links


def _loops(links: Floats) -> NDArray[np.intp]:
    """The points of each loop of four links, the darkest loop first."""
    joined, later = links > 0, ~np.tri(len(links), dtype=np.bool_)
    a, b = np.nonzero(joined & later)
    path, c = np.nonzero(joined[b] & later[a])
    a, b = a[path], b[path]
    path, d = np.nonzero(joined[c] & joined[a] & later[b])
    loops = np.array([a[path], b[path], c[path], d])
    sides = links[loops, loops[[1, 2, 3, 0]]].astype(float)
    return loops.T[np.argsort(sides.min(axis=0) + sides.mean(axis=0), kind="stable")[::-1][:LOOPS]]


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


def _upright(loops: Floats) -> Floats:
    """Each clockwise from its top left."""
    a, b, c, _ = (loops @ np.array([1, 1j])).T
    loops = np.where((((c - b) / (b - a)).imag < 0)[:, None, None], loops[:, ::-1], loops)
    turned = loops[:, (np.arange(4) - np.arange(4)[:, None]) % 4]
    return as_floats(turned[np.arange(len(loops)), tilt(turned).argmin(axis=1)])


def tilt(corners: Floats) -> NDArray[np.float64]:
    """Degrees, either way, by which each cell (..., 4, 2) is turned from upright."""
    a, b, c, d = np.moveaxis(corners[..., 0] + 1j * corners[..., 1].astype(float), -1, 0)
    across, down = b - a + c - d, d - a + c - b
    return np.asarray(np.abs(np.angle(across / abs(across) - 1j * down / abs(down), deg=True)))
