"""Works out how far a board is from where it was taught, from nothing but where chips ended up.

The camera cannot say by how much a chip missed, or to which side. So this keeps many guesses at once, each a shift
and a turn of the whole board with a width of its openings, and weighs them by Bayes' rule. Lengths are in metres,
along a row and across it.
"""

import numpy as np

from c4_geometry.kinematics import Array

Shift = tuple[float, float]

USUAL_ERROR = 0.004  # of a taught pose; much larger ones are less likely, but are allowed for
SCATTER = 0.0008  # softens an opening's edge, for the play in the joints and a chip that is held askew
SLOT_REACHES = (
    0.0015,
    0.003,
    0.006,
    0.010,
)  # how far off a chip may be and still go in: from a bare slot to a wide funnel
CELL_REACHES = (0.2, 0.3, 0.45)  # the same for a flat board, as shares of its pitch
COLUMN_REACH = 0.45  # the same along an upright board's row
FREAK = 0.02  # the share of drops that go wrong however good the aim is
NUDGE = 0.002  # the chance, at each drop, that the board has been moved
THRIFT = 0.002  # of the chance to land: what a shift of the whole range must gain
STEPS = 12  # shifts that are weighed on each side of the taught pose


class Belief:
    def __init__(self, targets: Array, flat: bool) -> None:
        """`targets` has a row for each column or cell: where it was taught, from the board's middle."""
        self._targets = targets
        pitch = max(float(np.linalg.norm(targets[1] - targets[0])), 0.005)
        along = np.linspace(-pitch, pitch, 21)
        across = along if flat else np.linspace(-0.018, 0.018, 25)
        at_the_ends = np.linspace(-0.009, 0.009, 7)
        reaches = pitch * np.array(CELL_REACHES) if flat else np.array(SLOT_REACHES)
        guesses = [grid.ravel() for grid in np.meshgrid(along, across, at_the_ends, reaches)]
        self._along, self._across, ends, self._reach_across = guesses
        self._turn = ends / max(float(np.abs(targets).max()), pitch)
        self._reach_along = self._reach_across if flat else np.full_like(ends, COLUMN_REACH * pitch)
        prior = np.prod([(1 + (error / USUAL_ERROR) ** 2 / 3) ** -2 for error in (*guesses[:2], 2 * ends)], axis=0)
        self._weights = self._prior = prior / prior.sum()

    def learn(self, aimed: int, shift: Shift, landed: int | None) -> None:
        """`landed` is the target that the chip went into, or None if it missed them all."""
        along, across = self._targets[aimed] + shift

        def chance(target: int) -> Array:
            ways = self._chances(target, np.array([along]), np.array([across]))
            both: Array = ways[0][0] * ways[1][0]
            return both

        if landed is None:
            fit = (1 - sum(map(chance, range(len(self._targets))), np.zeros(1))).clip(0) + FREAK
        else:
            fit = chance(landed) + FREAK / len(self._targets)
        weights = ((1 - NUDGE) * self._weights + NUDGE * self._prior) * fit
        self._weights = weights / weights.sum()

    def best(self, target: int, limit: float) -> Shift:
        """The shift, no longer than the limit, with which a chip is most likely to land."""
        steps = np.arange(-STEPS, STEPS + 1) * limit / STEPS
        along, across = self._chances(target, *(self._targets[target][:, None] + steps))
        lengths = np.hypot(steps[:, None], steps) / limit
        worth = np.where(lengths <= 1 + 1e-9, (along * self._weights) @ across.T - THRIFT * lengths, -1)
        first, second = np.unravel_index(worth.round(9).argmax(), worth.shape)
        return (float(steps[first]), float(steps[second]))

    def _chances(self, target: int, along: Array, across: Array) -> tuple[Array, Array]:
        """For each of these places and each guess, the chance of being within the target's opening that way."""
        x, y = self._targets[target]
        off_along = along[:, None] - (x + self._along - self._turn * y)
        off_across = across[:, None] - (y + self._across + self._turn * x)
        return _within(off_along, self._reach_along), _within(off_across, self._reach_across)


def _within(off: Array, reach: Array) -> Array:
    chance: Array = (1 + np.tanh((reach - np.abs(off)) / (2 * SCATTER))) / 2
    return chance
