"""Calling the board empty never leaves vision blind to real chips."""

from functools import cache
from itertools import count

import pytest

from c4_rules import Board
from c4_vision.watcher import Watcher
from training.vision.scenes.photo import photograph

EMPTY, ONE, TWO, STACKED = ".......", ".R.....", ".R..R..", ".Y...../.R....."


def rows(bottom):
    return ([EMPTY] * 6 + bottom.split("/"))[-6:]


@cache
def picture(bottom):
    return photograph(1, rows(bottom), plain=True)[0]


@pytest.fixture
def watcher():
    return Watcher.for_game("connect4")


@pytest.fixture
def reads(watcher):
    """Shows a board's bottom rows for two seconds, and says whether they were read as such, or as `seen`."""
    clock = count()

    def reads(bottom, seen=None):
        views = [watcher.see(picture(bottom), next(clock) / 15) for _ in range(30)]
        return views[-1].cells == Board.parse("/".join(rows(seen or bottom))).cells

    return reads


@pytest.mark.parametrize("boards", [(EMPTY, TWO), (EMPTY, ONE), (TWO,), (STACKED,)])
def test_plain_chips_cannot_be_called_empty(watcher, reads, boards):
    assert all(map(reads, boards))
    assert not watcher.call_empty()
    assert watcher.sees_chips and reads(boards[-1])
    assert reads(EMPTY) and watcher.call_empty()


def test_a_chip_that_was_called_empty_is_seen_once_another_rests_on_it(watcher, reads):
    assert reads(ONE) and watcher.call_empty() and reads(ONE, EMPTY)
    assert reads(STACKED)


def test_a_chip_that_was_called_empty_is_seen_when_it_is_played_again(watcher, reads):
    assert reads(ONE) and watcher.call_empty() and reads(ONE, EMPTY)
    assert reads(EMPTY)
    assert reads(ONE)
