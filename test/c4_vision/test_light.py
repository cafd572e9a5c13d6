"""A change of light never changes the board, and hides no move."""

import cv2
import numpy as np
import pytest

from c4_rules import Board
from c4_vision.reading import Status
from c4_vision.watcher import Watcher
from training.vision.scenes.optics import Shadow, changing_light
from training.vision.scenes.photo import photograph
from training.vision.scenes.tictactoe import Style, Table

BEFORE = "......./......./......./..R..../.YY..R./YRR.YRY"
AFTER = "......./......./......./..R..../.YYR.R./YRRYYRY"


def boards(game, pictures):
    """Every board that is published, when each picture stays for long enough to be believed."""
    watcher = Watcher.for_game(game, frozen_after=0)
    views = [watcher.see(each, 2 * index + late) for index, each in enumerate(pictures) for late in (0, 0.6, 1.2)]
    return list(dict.fromkeys(view.cells for view in views if view.cells)), views[-1].status


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 8, 13])
def test_changing_light_gives_no_other_board(seed):
    picture, _ = photograph(seed, BEFORE.split("/"))
    assert boards("connect4", [picture, *changing_light(picture, seed, 10)])[0] == [Board.parse(BEFORE).cells]


@pytest.mark.parametrize("seed", [4])
def test_changing_light_gives_no_other_tictactoe_board(seed):
    picture = Table(seed, list(Style)[seed % len(Style)]).shoot("X../.O./..X").picture
    seen, _ = boards("tictactoe", [picture, *changing_light(picture, seed, 6)])
    assert seen == [(1, 0, 0, 0, 2, 0, 0, 0, 1)]


@pytest.mark.parametrize("seed", range(3))
def test_moves_are_seen_under_a_shadow_that_comes_with_them(seed):
    before, after = (photograph(seed, board.split("/"), plain=True)[0] for board in (BEFORE, AFTER))
    shaded = Shadow(np.random.default_rng(seed)).cast(after, 0.1)
    assert boards("connect4", [before, shaded]) == ([Board.parse(BEFORE).cells, Board.parse(AFTER).cells], Status.OK)


@pytest.mark.parametrize("style", Style)
def test_a_mark_is_seen_under_a_shadow_that_comes_with_it(style):
    table = Table(3, style, harshness=0.3)
    before, after = (table.shoot(board).picture for board in ("X../.../..O", "X../.X./..O"))
    after[:, 300:] //= 2
    assert boards("tictactoe", [before, before, after, after])[0] == [
        (1, 0, 0, 0, 0, 0, 0, 0, 2),
        (1, 0, 0, 0, 1, 0, 0, 0, 2),
    ]


def test_a_shadow_passes_over_a_real_board(shared_data):
    film, watcher, seen = (
        cv2.VideoCapture(str(shared_data / "faults/shadow_passes.mp4")),
        Watcher.for_game("connect4"),
        [],
    )
    while (frame := film.read()[1]) is not None:
        seen.append(watcher.see(frame, len(seen) / 20))
    assert {view.cells for view in seen} == {(), Board.parse("......./" * 3 + "YY...RY/RR...YR/YR...YR").cells}
    assert all(view.status is Status.OK for view in seen[50:])
