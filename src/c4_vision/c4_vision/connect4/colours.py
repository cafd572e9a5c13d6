"""Learns a set's two colours from the chips that go in."""

import numpy as np

from c4_vision.connect4.network import LETTERS
from c4_vision.pixels import Floats

NAMED = LETTERS[1:]
KEEP_ODDS = 2.5
"""Log odds in favour of the colour that a player already has."""
TURN_ODDS = 0.2
"""The same for a new colour being that of the player to move. It only breaks a tie."""
SIMILAR = {"R": "O", "Y": "OW", "O": "RY", "G": "KB", "B": "KG", "K": "GB", "W": "Y"}
"""What a colour may turn out to be, once there are more chips to judge by."""


def likeliest_colours(chips: Floats, colours: str, in_play: str, to_move: int) -> str:
    """The letters of players 1 and 2, given each chip's log probability of each of `LETTERS`.

    They were `colours` until now. Those that are `in_play`, on the board, stay with their players.
    """
    one, two = (chips[:, 1:] + TURN_ODDS * (to_move == player) for player in (1, 2))
    evidence = np.logaddexp(one[:, :, None], two[:, None, :]).sum(0)
    np.fill_diagonal(evidence, -np.inf)
    for colour, choices in zip(colours, (evidence, evidence.T), strict=True):
        choices[NAMED.index(colour)] += KEEP_ODDS
        if colour in in_play:
            choices[[other not in colour + SIMILAR[colour] for other in NAMED]] = -np.inf
    first, second = divmod(int(evidence.argmax()), len(NAMED))
    return NAMED[first] + NAMED[second]
