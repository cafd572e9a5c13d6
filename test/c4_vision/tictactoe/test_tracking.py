"""Watching tic-tac-toe frame by frame, on generated boards and through the simulator's camera."""

from itertools import count

import cv2
import numpy as np
import pytest

from c4_sim.rendering.painter import Painter
from c4_vision.reading import Status
from c4_vision.tictactoe import reader
from c4_vision.watcher import Watcher
from support.sim import DrivenWorld
from training.vision.scenes.tictactoe import Style, Table


def numbers(board):
    return tuple(".XO".index(letter) for letter in board.replace("/", ""))


@pytest.fixture
def watch():
    """Shows a picture for some frames at 15 Hz, and returns their views."""
    watcher, clock = Watcher.for_game("tictactoe", frozen_after=0), count()
    return lambda picture, frames=4: [watcher.see(picture, next(clock) / 15) for _ in range(frames)]


@pytest.fixture(scope="module")
def table():
    return Table(3, Style.PIECES, roll=5, harshness=0.3)


@pytest.fixture(scope="module")
def simulated():
    painter = Painter()
    yield lambda board: painter.camera(DrivenWorld("tictactoe", numbers(board)).scene())
    painter.close()


def test_the_simulators_pieces_are_read_in_every_cell(watch, simulated):
    for board in (".../.../...", "XOX/OXO/OXO", "OXO/XOX/XOX", "X../.O./..."):
        view = watch(simulated(board))[-1]
        assert (view.status, view.cells) == (Status.OK, numbers(board))


@pytest.mark.parametrize(
    ("seed", "game"),
    [(0, ("X../.../...", "X../.O./...")), (0, (".../.O./...", "X../.O./...")), (1, ("X../.../...", "X../.O./..X"))],
    ids=["black first", "white first", "red first"],
)
def test_a_game_with_counters_is_followed_from_the_first(watch, seed, game):
    table = Table(seed, Style.COUNTERS, harshness=0.3)
    for board in (".../.../...", *game):
        view = watch(table.shoot(board).picture, 8)[-1]
        assert (view.status, view.cells) == (Status.OK, numbers(board))


@pytest.mark.parametrize(("to_move", "ply"), [(2, 0), (1, 1)], ids=["before the game has heard of it", "after"])
def test_a_black_counter_that_opens_against_red_is_a_nought(to_move, ply):
    black = Table(0, Style.COUNTERS, harshness=0.3).shoot("X../.../...").picture
    watcher = Watcher.for_game("tictactoe", frozen_after=0)
    watcher.expect(to_move, ply)
    views = [watcher.see(black, frame / 15) for frame in range(8)]
    assert (views[-1].status, views[-1].cells) == (Status.OK, numbers("O../.../..."))


def test_a_hand_is_covered_cells_and_the_move_shows_when_it_has_gone(watch, table):
    watch(table.shoot("X../.../...").picture)
    for view in watch(table.shoot("X../.../..O", hand_over=8).picture, 12):
        assert (view.status, view.cells) == (Status.COVERED, numbers("X../.../..."))
        assert view.covered[8]
    view = watch(table.shoot("X../.../..O").picture)[-1]
    assert (view.status, view.cells) == (Status.OK, numbers("X../.../..O"))


def test_an_arm_as_white_as_the_board_is_not_an_empty_cell(watch, simulated):
    picture = simulated("X../.O./...")
    watch(picture)
    hidden = cv2.rectangle(picture.copy(), (246, 167), (293, 213), picture[240, 277].tolist(), -1)
    for view in watch(hidden, 12):
        assert (view.status, view.cells) == (Status.COVERED, numbers("X../.O./..."))
        assert view.covered[0]
        assert not view.covered[8]


def test_a_knocked_camera_finds_the_board_again(watch, table):
    picture = table.shoot("X../.O./..X").picture
    watch(picture)
    knock = cv2.getRotationMatrix2D((320, 240), 7, 0.85)
    views = watch(cv2.warpAffine(picture, knock, (640, 480), borderMode=cv2.BORDER_REPLICATE), 10)
    assert {view.cells for view in views} == {numbers("X../.O./..X")}
    assert (views[0].status, views[-1].status) == (Status.COVERED, Status.OK)


def test_a_board_pushed_out_of_view_is_cut_off_until_it_is_back(watch, simulated):
    picture = simulated("X../.../...")
    watch(picture)
    pushed = cv2.warpAffine(picture, np.float32([[1, 0, 285], [0, 1, 0]]), (640, 480), borderMode=cv2.BORDER_REPLICATE)
    assert watch(pushed, 12)[-1].status is Status.CUT_OFF
    assert watch(picture, 10)[-1].status is Status.OK


def test_the_camera_may_change_its_size(watch, table):
    picture = table.shoot(".X./.../O..").picture
    watch(picture)
    view = watch(cv2.resize(picture, (960, 720)))[-1]
    assert (view.status, view.cells) == (Status.OK, numbers(".X./.../O.."))


def test_the_grid_is_searched_for_once_and_noise_is_not_read_again(watch, table, monkeypatch):
    calls = []
    for name in ("attempts", "read_cells"):
        real = getattr(reader, name)
        monkeypatch.setattr(reader, name, lambda *given, name=name, real=real: calls.append(name) or real(*given))
    for frame, board in enumerate(["X../.../..."] * 3 + ["X../.O./..."] * 3):
        watch(table.shoot(board, frame=frame).picture, 1)
    assert calls == ["attempts", "read_cells", "read_cells"]
