"""Grows lattices from round spots that stand in rows and columns."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.lattice import COLUMNS, ROWS, Lattice, Points, project
from c4_vision.connect4.spots import Spots

FEWEST = 6
"""Spots that make a lattice worth a closer look."""
CONVINCING = 24
LONGEST = COLUMNS + 2
"""A lattice more cells long than this is a pegboard or a cloth, or a board that has run into one."""
MOST_SEEDS = 14
AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


def _seeds(spots: Spots) -> Iterator[tuple[int, int, int]]:
    """Spots with two like neighbours at a right angle; first those with most in line with them."""
    apart = spots.centres[None] - spots.centres[:, None]
    # Measured in each spot's own radii, a board's lattice is square from any point of view.
    apart = apart @ np.linalg.cholesky(np.linalg.inv(spots.spreads))
    steps = apart[..., 0] + 1j * apart[..., 1]
    distance = np.abs(steps)
    distance[(np.abs(np.log(spots.radii[None] / spots.radii[:, None])) > 0.42) | (distance < 1.9)] = 1e3
    nearest = np.argsort(distance, axis=1)[:, :8]
    steps, distance = (np.take_along_axis(table, nearest, 1) for table in (steps, distance))
    steps[distance > 12] = 1e3

    turn = steps[:, None, :4] / steps[:, :4, None]
    square = (np.abs(np.log(np.abs(turn))) < 0.36) & (np.abs(np.angle(turn) - np.pi / 2) < 0.42)
    spot, first, second = np.nonzero(square & (distance[:, :4, None] < 6.5))
    expected = steps[spot, first, None] * AROUND[:, 0] + steps[spot, second, None] * AROUND[:, 1]
    misses = np.abs(expected[:, :, None] - steps[spot, None]).min(2, initial=1e3) / distance[spot, first, None]
    support = np.maximum(0, 1 - (misses / 0.3) ** 2).sum(1)
    for index in np.argsort(-support, kind="stable"):
        yield spot[index], nearest[spot[index], first[index]], nearest[spot[index], second[index]]


def _grow(spots: Spots, seed: tuple[int, int, int], likeness: float) -> tuple[NDArray[np.intp], Points]:
    """The spots that fall in with a seed's lattice, and the cell of each. `likeness` limits their log sizes."""
    members, cells = np.array(seed), np.array([[0.0, 0], [1, 0], [0, 1]])
    for _ in range(9):
        lattice = Lattice.through(cells, spots.centres[members])
        if lattice is None:
            break
        places = project(np.linalg.inv(lattice.matrix), spots.centres)
        whole = places.round()
        error = np.hypot(*(places - whole).T)
        like = np.abs(np.log(spots.radii / spots.radii[members].mean())) < likeness
        near = ((whole >= cells.min(0) - 1) & (whole <= cells.max(0) + 1)).all(1)
        fitting = np.flatnonzero((error < 0.2) & like & near)
        fitting = fitting[np.argsort(error[fitting], kind="stable")]
        fitting = fitting[np.unique(whole[fitting] @ (1, 1000), return_index=True)[1]]
        if len(fitting) <= len(members):
            break
        members, cells = fitting, whole[fitting]
    return members, cells


def _sprawls(cells: Points) -> bool:
    return bool(np.ptp(cells, axis=0).max() >= LONGEST)


def _upright(cells: Points, pixels: Points) -> Points:
    """The cells renumbered, so that columns run rightwards and rows down as nearly as can be."""
    steps = np.linalg.lstsq(cells - cells.mean(0), pixels - pixels.mean(0), rcond=None)[0]
    if abs(steps[0, 0] * steps[1, 1]) < abs(steps[0, 1] * steps[1, 0]):
        cells, steps = cells[:, ::-1], steps[::-1]
    return np.asarray(cells * np.where(np.diag(steps) < 0, -1, 1))


def grow_lattices(spots: Spots) -> list[tuple[Points, Points]]:
    """Patches of lattice as (cells, pixels), the weightiest first."""
    if len(spots.radii) < FEWEST:
        return []
    taken, patches, tries = np.zeros(len(spots.radii), bool), [], 0
    for seed in _seeds(spots):
        if taken[seed[0]]:
            continue
        members, cells = _grow(spots, seed, 0.5)
        if _sprawls(cells):  # Holes of another size are not this board's.
            members, cells = _grow(spots, seed, 0.15)
        taken[members] = taken[seed[0]] = True
        if sprawls := _sprawls(cells):  # If a board is part of it, that is where it began.
            core = np.abs(cells).max(1) <= 2
            members, cells = members[core], cells[core]
        if len(members) >= FEWEST:
            pixels = spots.centres[members]
            weight = min(len(members), ROWS * COLUMNS) * np.median(spots.radii[members]) ** 0.5
            patches.append((weight, _upright(cells, pixels), pixels))
        if sprawls:  # The rest of a pegboard would use up the seeds.
            taken |= np.abs(np.log(spots.radii / spots.radii[seed[0]])) < 0.12
        elif len(members) >= CONVINCING:  # Only a board with larger holes could be a better one.
            taken |= spots.radii < 1.2 * spots.radii[members].mean()
        if (tries := tries + 1) == MOST_SEEDS:
            break
    return [(cells, pixels) for _, cells, pixels in sorted(patches, key=lambda patch: -patch[0])]
