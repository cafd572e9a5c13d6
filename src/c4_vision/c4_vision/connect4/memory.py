"""What each hole looked like on earlier steady boards, and what that says of a new frame."""

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.appearance import ALIKE, changes, distances, looks_of, overlooked, plastic_of
from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.layers import log_softmax
from c4_vision.pixels import Floats, Mask, Picture, as_floats

HOLES = np.arange(ROWS * COLUMNS)
UNLIKE, UNKNOWN = 0.5, 0.18
"""No two looks count as further apart than the first. The second stands for a look that was never seen."""
NETWORK, LATELY, AT_FIRST, OTHER_HOLES, CHIPS, BIAS = 0.6, 5.0, 2.5, 2.0, 4.5, -5.0
"""Log odds of a chip: for each of the network's, and for each factor of e in a look's distance from this hole when
lately and first empty, from other empty holes, and (against) from settled chips. Rounded from a logistic regression
on generated games."""
IN_MID_AIR, PLAINLY_IN_MID_AIR, EACH_NEIGHBOUR = 5.0, 12.0, 2.0
"""The most log odds that a change of look gives to a chip with nothing under it, or to one of a plain chip's colour,
and what is taken off for each empty hole beside it that has changed too."""
SUREST = 9.0
"""The most log odds of a chip that are taken from the network, so that a person's "empty" outweighs it."""
NEW_SCENE = 0.2
"""When most holes have changed this much, the camera or the room has, and what is remembered counts for nothing."""
SAME_PLASTIC = 0.12
FEW = 4


def _log(distance: Floats) -> Floats:
    return as_floats(np.log(np.minimum(distance, UNLIKE) / ALIKE))


def _any_way_round(looks: Floats) -> Floats:
    """Looks with their samples sorted, because a chip with a sticker may land at any angle."""
    return np.sort(looks.reshape(len(HOLES), -1, 3), 1)


class Memory:
    """The network sees one frame. Beside the earlier ones, a faint chip is plain, and a red thing behind is no chip."""

    def __init__(self, window: Picture, cells: NDArray[np.intp]) -> None:
        """Begin with a steady board's window, and its 42 cells as 0, 1 or 2."""
        self._lately_empty = np.zeros_like(looks_of(window)).reshape(len(HOLES), -1)
        self._first_empty = self._lately_empty.copy()
        self._seen_empty = np.zeros(len(HOLES), bool)
        self.first_window = window
        self.learn(window, cells)

    def learn(self, window: Picture, cells: NDArray[np.intp]) -> None:
        """Take another steady board."""
        self._looks, self._window = looks_of(window).reshape(len(HOLES), -1), window
        self._cells, empty = cells, cells == 0
        self._lately_empty[empty] = self._looks[empty]
        self._first_empty[empty & ~self._seen_empty] = self._looks[empty & ~self._seen_empty]
        self._seen_empty |= empty

    def unchanged(self, looks: Floats) -> Mask:
        """Rows x columns: the holes that look as they did on the last steady board."""
        return np.asarray(changes(looks, self._looks) < 1.5 * ALIKE).reshape(ROWS, COLUMNS)

    def still_empty(self, looks: Floats) -> Mask:
        """Those of them that were empty."""
        return np.asarray(self.unchanged(looks) & (self._cells == 0).reshape(ROWS, COLUMNS))

    def is_bare(self, window: Picture, covered: Mask) -> bool:
        """Whether a few holes only seem covered: whatever is in front of a hole hides the plastic round it too."""
        if np.count_nonzero(covered) > FEW:
            return False
        change = plastic_of(window) - plastic_of(self._window)
        change -= np.median(change, (0, 1, 2))
        hidden = change[covered]
        return bool(np.abs(hidden - hidden.mean(-1, keepdims=True)).max(initial=0) < SAME_PLASTIC)

    def trust(self, looks: Floats) -> float:
        """From 1 in the scene that is remembered, to 0 in another."""
        change = np.sort(changes(looks, self._looks))[12:14] @ (0.7, 0.3)  # np.percentile(..., 30) is ten times slower.
        return min(max(3 - 3 * float(change) / NEW_SCENE, 0.0), 1.0)

    def weigh(self, looks: Floats, scores: Floats) -> Floats:
        """The network's `scores` for empty and each colour, weighed with what is remembered."""
        now = distances(looks, looks)
        np.fill_diagonal(now, np.inf)
        others = now[self._cells == 0].min(0, initial=UNLIKE)
        # A hole that was never seen empty goes by the others alone, and one of those may just have got a chip.
        if not self._seen_empty.all():
            others = np.where(self._seen_empty, others, now[self.still_empty(looks).ravel()].min(0, initial=UNLIKE))
        lately, at_first = (
            np.where(self._seen_empty, changes(looks, empty), np.minimum(others, UNKNOWN))
            for empty in (self._lately_empty, self._first_empty)
        )
        lately = np.minimum(lately, 1.5 * at_first)
        changed = LATELY * _log(lately) + AT_FIRST * _log(at_first) + OTHER_HOLES * _log(np.minimum(others, 2 * lately))

        odds = scores.reshape(-1, 3).copy()
        for_chip = np.logaddexp(odds[:, 1], odds[:, 2])
        odds[:, 1:] += (NETWORK * np.minimum(for_chip - odds[:, 0], SUREST) - for_chip + BIAS)[:, None]
        odds[:, 0] = 0
        before = np.full((len(HOLES), 1), UNKNOWN)
        if self._cells.any():
            turned = distances(_any_way_round(self._looks), _any_way_round(looks))
            before = np.minimum(distances(self._looks, looks), 1.4 * turned)
        for colour in (1, 2):
            chips = before[self._cells == colour]
            odds[:, colour] -= CHIPS * _log(chips.min(0, initial=UNLIKE if len(chips) else UNKNOWN))

        # Only a chip changes a hole where chips land. Higher up, it is more often something behind the board.
        filled = (np.maximum(odds[:, 1], odds[:, 2]) + changed > 0).reshape(ROWS, COLUMNS)
        resting = np.logical_and.accumulate(filled[::-1])[::-1]
        stirred = ((at_first > 2 * ALIKE).reshape(ROWS, COLUMNS) & ~resting).astype(np.float32)
        beside = cv2.boxFilter(stirred, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT) - stirred
        most = IN_MID_AIR - EACH_NEIGHBOUR * beside
        if (changed > most.ravel().clip(-2))[~resting.ravel()].any():  # Seldom, and `overlooked` is slow.
            most[overlooked(looks, scores, ~resting)] += PLAINLY_IN_MID_AIR - IN_MID_AIR
        odds[:, 1:] += np.minimum(changed, np.where(resting, np.inf, most.clip(-2)).ravel())[:, None]
        return log_softmax(odds).reshape(scores.shape)
