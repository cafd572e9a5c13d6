"""Turns the network's opinion of each hole into a board, by what any board guarantees.

Chips lie on other chips, and a set has two colours.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from c4_vision.connect4.lattice import ROWS
from c4_vision.connect4.network import LETTERS
from c4_vision.pixels import Floats
from c4_vision.reading import EMPTY

FILLINGS = np.array(list(product((0.0, 1.0), repeat=ROWS)))
"""Every way for a column to be filled, top row first."""
GAPS = (FILLINGS[:, :-1] > FILLINGS[:, 1:]).sum(1)
"""For each, how many chips have nothing under them."""
MISTAKEN_FOR = {"R": "O", "Y": "O", "O": "RY", "G": "", "B": "", "K": "", "W": ""}
USUAL_SET, USUAL_ODDS = "RY", 2.0
"""Most sets are red and yellow, by these log odds more than the network already expects."""


@dataclass(frozen=True)
class Stack:
    """The likeliest board."""

    rows: tuple[str, ...]
    confidence: NDArray[np.float64]
    at_rest: bool
    evidence: float
    """The log likelihood of the picture, for comparing one set of colours or one way up with another."""


def for_set(letters: Floats, colours: str) -> Floats:
    """Rows x columns x 3: the log likelihoods of empty and of a set's two colours."""
    scores = letters[..., [LETTERS.index(letter) for letter in EMPTY + colours]]
    for place, colour in enumerate(colours, 1):
        for other in MISTAKEN_FOR[colour]:
            if other not in colours:
                scores[..., place] = np.logaddexp(scores[..., place], letters[..., LETTERS.index(other)] - 2.0)
    return scores


def stack(scores: Floats, colours: str, gap_cost: float) -> Stack:
    """The board for one set's scores. A chip in mid-air must outweigh `gap_cost`, in log odds."""
    empty, filled = scores[..., 0], np.logaddexp(scores[..., 1], scores[..., 2])
    columns = FILLINGS @ filled + (1 - FILLINGS) @ empty - gap_cost * GAPS[:, None]
    best, top = columns.argmax(0), columns.max(0)
    weights = np.exp(columns - top)
    total = weights.sum(0)
    chance_filled = FILLINGS.T @ weights / total
    has_chip = FILLINGS[best].T > 0
    one, two = scores[..., 1], scores[..., 2]
    cells = has_chip * (1 + (two > one))
    confidence = np.where(has_chip, chance_filled * np.exp(np.maximum(one, two) - filled), 1 - chance_filled)
    letters = EMPTY + colours
    rows = tuple(["".join([letters[cell] for cell in row]) for row in cells.tolist()])
    evidence = (top + np.log(total)).sum()
    return Stack(rows, confidence.clip(0, 1), not GAPS[best].any(), float(evidence))


def likeliest_set(letters: Floats, gap_cost: float) -> str:
    """The two colours that explain the board best."""
    sets = ["".join(pair) for pair in combinations(LETTERS[1:], 2)]
    evidence = {colours: stack(for_set(letters, colours), colours, gap_cost).evidence for colours in sets}
    return max(sets, key=lambda colours: evidence[colours] + USUAL_ODDS * (colours == USUAL_SET))
