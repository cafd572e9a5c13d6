"""Frames in; steady boards and named troubles out."""

from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.vision.games import Tally
from c4_rules import Board
from c4_vision.reading import Status
from c4_vision.watcher import Watcher
from training.vision.scenes.film import Film
from training.vision.scenes.optics import jpeg, to_bytes
from training.vision.scenes.photo import Viewpoint, photograph

EMPTY = "/".join(["......."] * 6)
FIRST = EMPTY[:-7] + ".R....."
BEFORE = "......./......./......./......./.Y...../.RR.Y.."
AFTER = "......./......./......./......./.Y..R../.RR.Y.."
FLOATING = "......./......./....R../......./.Y...../.RR.Y.."
POPPED = "......./......./......./......./......./.YR.Y.."
REMOVED = "......./......./......./......./.Y...../.RR...."


@cache
def frame(board, colours="RY", **options):
    return photograph(1, board.translate(str.maketrans("RY", colours)).split("/"), colours, plain=True, **options)[0]


def cells(board):
    return Board.parse(board).cells


class Feed:
    """A camera at 15 frames a second."""

    def __init__(self, **options):
        self.watcher, self.stamp = Watcher.for_game("connect4", **options), 100.0

    def show(self, picture, frames=1):
        for _ in range(frames):
            self.stamp += 1 / 15
            view = self.watcher.see(picture, self.stamp)
        return view


@pytest.fixture
def feed():
    feed = Feed()
    assert feed.show(frame(BEFORE), 3).cells == cells(BEFORE)
    return feed


@pytest.mark.parametrize("board", [AFTER, POPPED, REMOVED])
def test_a_change_is_published_once_it_is_steady(feed, board):
    view = feed.show(frame(board), 2)
    assert (view.status, view.cells) == (Status.SETTLING, cells(BEFORE))
    view = feed.show(frame(board))
    assert (view.status, view.cells) == (Status.OK, cells(board))


def test_a_falling_chip_is_no_move_but_a_stuck_one_is_reported(feed):
    assert feed.show(frame(FLOATING), 6).cells == cells(BEFORE)
    view = feed.show(frame(FLOATING), 4)
    assert (view.status, view.cells) == (Status.OK, cells(FLOATING))


def test_a_hand_is_reported_at_once_with_the_cells_that_it_covers(feed):
    picture = frame(BEFORE, hand_at=(3, 3))
    view = feed.show(picture)
    assert (view.status, view.cells) == (Status.COVERED, cells(BEFORE))
    x, y = feed.watcher.reading.centres.reshape(-1, 2).astype(int).T
    changed = np.abs(picture[y, x].astype(int) - frame(BEFORE)[y, x]).max(-1) > 25
    assert changed[list(view.covered)].mean() > 0.7 and sum(view.covered) >= 3
    assert feed.show(frame(BEFORE)).status is Status.OK


def test_a_board_that_vanishes_is_hidden_at_first_and_then_gone(feed):
    sheet = np.full((480, 640, 3), 180, np.uint8)
    view = feed.show(sheet)
    assert view.status is Status.COVERED and all(view.covered)
    assert feed.show(sheet, 50).status is Status.NO_BOARD
    assert feed.show(frame(BEFORE)).status is Status.OK


@pytest.mark.parametrize(
    "knock", [Viewpoint(x=328), Viewpoint(x=342), Viewpoint(x=365), Viewpoint(y=195), Viewpoint(pitch=30, roll=15)]
)
def test_finds_the_board_again_after_a_knock(feed, knock):
    view = feed.show(frame(BEFORE, viewpoint=knock))
    assert (view.status, view.cells) == (Status.OK, cells(BEFORE))


def test_a_board_pushed_out_of_the_picture_is_cut_off(feed):
    assert feed.show(frame(BEFORE, viewpoint=Viewpoint(x=530))).status is Status.CUT_OFF


def test_a_camera_that_changes_its_resolution(feed):
    assert feed.show(frame(AFTER)[::2, ::2], 3).cells == cells(AFTER)


def test_a_mirrored_picture():
    view = Feed(mirrored=True).show(frame(BEFORE), 3)
    assert view.cells == Board.parse(BEFORE).mirrored().cells


def test_the_named_colours_become_one_and_two():
    assert Feed(colours=["green", "orange"]).show(frame(BEFORE, "GO"), 3).cells == cells(BEFORE)
    swapped = BEFORE.translate(str.maketrans("RY", "YR"))
    assert Feed(colours=["yellow", "red"]).show(frame(BEFORE), 3).cells == cells(swapped)


def test_chips_of_a_colour_that_was_not_named_are_explained():
    view = Feed(colours=["red", "yellow"]).show(frame(BEFORE, "RG"), 30)
    assert view.status is Status.UNSURE and "looks green" in str(view.reason) and not view.cells
    assert "parece verde:" in view.reason.text("es") and "sieht grün aus:" in view.reason.text("de")


@pytest.mark.parametrize("colours", [["red"], ["red", "red"], ["red", "mauve"], ["red", "green", "blue"]])
def test_bad_colours_are_refused(colours):
    with pytest.raises(ValueError, match="two different ones"):
        Watcher.for_game("connect4", colours)


def test_a_dark_camera(feed):
    view = feed.show(frame(BEFORE) // 20)
    assert (view.status, view.cells) == (Status.DARK, cells(BEFORE))
    assert feed.show(frame(BEFORE) // 3).status is Status.OK


def test_a_camera_with_noise_that_repeats_itself_is_frozen(feed):
    for flicker in range(8):
        feed.show(frame(BEFORE) ^ np.uint8(flicker % 2))
    assert feed.show(frame(BEFORE), 25).status is Status.OK
    assert feed.show(frame(BEFORE), 10).status is Status.FROZEN
    assert feed.show(frame(BEFORE) ^ np.uint8(1)).status is Status.OK


def test_a_still_picture_is_not_frozen_unless_its_stamp_is(feed):
    assert feed.show(frame(BEFORE), 45).status is Status.OK
    assert [feed.watcher.see(frame(BEFORE), feed.stamp) for _ in range(3)][-1].status is Status.FROZEN


def test_a_silent_camera(feed):
    assert feed.watcher.wait(1.0).status is Status.OK
    view = feed.watcher.wait(2.0)
    assert (view.status, view.cells) == (Status.NO_CAMERA, cells(BEFORE))
    assert feed.show(frame(BEFORE)).status is Status.OK


def test_two_compressed_frames_a_move_are_enough_and_time_may_jump():
    watcher = Watcher.for_game("connect4")
    for stamp, board in ((50, BEFORE), (900, AFTER), (3, POPPED)):
        assert watcher.see(jpeg(frame(board), 60), stamp).status is Status.SETTLING
        assert watcher.see(jpeg(frame(board), 61), stamp + 0.15).cells == cells(board)


@pytest.mark.parametrize(
    ("colours", "starter", "names"),
    [
        ("RY", 1, ("red", "yellow")),
        ("GO", 1, ("green", "orange")),
        ("GO", 2, ("orange", "green")),
        ("KR", 2, ("red", "black")),
    ],
)
def test_colours_are_learnt_from_the_first_chips(colours, starter, names):
    feed = Feed()
    feed.show(frame(EMPTY, colours), 3)
    for board, mover in ((FIRST, starter), (BEFORE, 3 - starter)):
        feed.watcher.expect(mover)
        view = feed.show(frame(board, colours), 3)
        assert view.cells == cells(board if starter == 1 else board.translate(str.maketrans("RY", "YR")))
    assert feed.watcher.colours == names


def test_yellow_stays_two_out_of_turn():
    feed = Feed()
    feed.watcher.expect(1)
    assert feed.show(frame(FIRST.replace("R", "Y")), 3).cells == cells(FIRST.replace("R", "Y"))
    assert feed.watcher.colours == ("red", "yellow")


def test_a_grey_camera_is_named():
    view = Feed().show(frame(BEFORE)[..., [1, 1, 1]].copy(), 30)
    assert view.status is Status.UNSURE and "no colour" in str(view.reason) and not view.cells


def test_what_is_behind_a_board_that_was_called_empty_is_no_chip():
    feed = Feed()
    assert not feed.watcher.call_empty()
    assert feed.show(frame(FIRST), 3).cells == cells(FIRST)  # Nothing could look more like a chip.
    assert feed.watcher.call_empty()
    view = feed.show(cv2.convertScaleAbs(frame(FIRST), alpha=0.8), 10)
    assert (view.status, view.cells) == (Status.OK, cells(EMPTY))
    assert feed.show(frame(EMPTY[:-7] + ".R..R.Y"), 3).cells == cells(EMPTY[:-7] + "....R.Y")
    feed.show(frame(FIRST, hand_at=(3, 3)))
    assert not feed.watcher.call_empty()


@pytest.mark.parametrize("row", range(5))
def test_a_first_chip_that_sticks_is_published_where_it_is(row):
    feed, stuck = Feed(), EMPTY[: 8 * row + 2] + "R" + EMPTY[8 * row + 3 :]
    feed.show(frame(EMPTY), 3)
    view = feed.show(frame(stuck), 10)
    assert (view.status, view.cells) == (Status.OK, cells(stuck))


def test_no_move_is_missed_in_a_dim_warm_noisy_room():
    feed, noise = Feed(), np.random.default_rng(0).normal(0, 8, (520, 640, 3)).astype(np.float32)
    for board in (EMPTY, FIRST, BEFORE, AFTER):
        dim = photograph(3, board.split("/"), plain=True)[0] * np.float32([0.11, 0.19, 0.25])
        views = [feed.show(to_bytes(dim + noise[shift : shift + 480])) for shift in range(0, 35, 7)]
        assert views[-1].cells == cells(board)
    assert feed.watcher.colours == ("red", "yellow")


@pytest.mark.parametrize(
    ("seed", "game", "plain"), [(0, "connect4", True), (14, "popout", True), (5, "connect4", False)]
)
def test_no_move_is_invented_or_missed_in_a_filmed_game(seed, game, plain):
    film, tally = Film(seed, game, "RY", plain=plain), Tally()
    tally.watch(Watcher.for_game(game), film.shots(most_moves=14))
    assert tally.boards >= 8 and tally.hands >= 3
    assert (tally.false, tally.missed, tally.hands_late, tally.phantom_hands) == (0, 0, 0, 0)
    assert max(tally.delays) < 0.3  # By the frames' stamps.


def test_an_arm_behind_a_shadows_edge_is_no_chip():
    tally = Tally()
    tally.watch(Watcher.for_game("popout"), Film(6, "popout", "RY", plain=True).shots(most_moves=3))
    assert (tally.boards, tally.false) == (4, 0)


def test_the_tally_notices_a_watcher_that_is_wrong():
    tally = Tally()
    tally.watch(Watcher.for_game("connect4", ["yellow", "red"]), Film(0, colours="RY", plain=True).shots(2))
    assert (tally.false, tally.missed) == (2, 2)


def test_the_same_frames_give_the_same_views():
    shots = list(Film(3, colours="RY").shots(2))
    first, second = (
        [watcher.see(shot.frame, shot.stamp) for shot in shots] for watcher in map(Watcher.for_game, ["connect4"] * 2)
    )
    assert first == second
