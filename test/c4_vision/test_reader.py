"""One picture in, one board or one refusal out."""

import csv
from collections import Counter
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.vision.photos import ALTERATIONS, turned, verdict
from c4_vision.camera.files import load_picture
from c4_vision.connect4.gravity import stack
from c4_vision.connect4.network import name_chips_carefully
from c4_vision.connect4.reader import ChipReader
from c4_vision.overlay import draw_overlay
from c4_vision.reading import Status
from training.vision.scenes.photo import Viewpoint, photograph

BOARD = "......./......./....R../.Y..Y../.RR.YR./YRYYRRY"
read = ChipReader().read


@cache
def plain(board=BOARD, colours="RY", **options):
    return photograph(1, board.split("/"), colours, plain=True, **options)[0]


@pytest.mark.parametrize("board", [BOARD, "/".join(["......."] * 6), "/".join(["RYRYRYR", "RYYRRYY"] * 3)])
def test_reads_an_empty_a_lopsided_and_a_full_board(board):
    reading = read(plain(board))
    assert (reading.status, reading.text) == (Status.OK, board)
    assert len(reading.confidence) == 42 and min(reading.confidence) > 0.9


@pytest.mark.parametrize(
    "viewpoint",
    [
        Viewpoint(from_side=40),
        Viewpoint(from_above=38, from_side=-15),
        Viewpoint(pitch=40, roll=32),
        Viewpoint(pitch=16, x=520, y=110),
        Viewpoint(pitch=62, fisheye=0.3),
    ],
    ids=["from the side", "from above", "rolled", "small", "fisheye"],
)
def test_reads_from_any_viewpoint(viewpoint):
    assert verdict(read(plain(viewpoint=viewpoint)), BOARD) == "right"


@pytest.mark.parametrize("how", ALTERATIONS)
def test_holds_when_the_picture_is_altered(how):
    assert verdict(read(ALTERATIONS[how](plain())), BOARD) == "right"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_gravity_shows_which_way_is_up(degrees):
    assert verdict(read(turned(plain(), degrees)), BOARD) == "right"


@pytest.mark.parametrize("colours", ["GO", "RK", "YG"])
def test_names_the_colours_of_other_sets(colours):
    board = BOARD.translate(str.maketrans("RY", colours))
    assert verdict(read(plain(board, colours)), board) == "right"


def test_finds_the_holes_where_they_are():
    centres = read(plain()).centres
    assert np.abs(centres[0, 0] - (320 - 3 * 45, 240 - 2.5 * 45)).max() < 6
    assert np.abs(centres[5, 6] - (320 + 3 * 45, 240 + 2.5 * 45)).max() < 6


def test_boards_of_any_make_in_any_room():
    verdicts = Counter(verdict(read(picture), board) for picture, board in map(photograph, range(500, 530)))
    assert verdicts["right"] >= 22 and verdicts["wrong"] <= 2


def test_refuses_a_hand_and_says_where_it_is():
    reading = read(plain(hand_at=(3, 3)))
    assert reading.status is Status.COVERED and "in front" in str(reading.reason)
    assert 0 < sum(reading.covered) < 30


@pytest.mark.parametrize("part", [np.s_[:, :430], np.s_[:, 210:], np.s_[150:], np.s_[:330]])
def test_refuses_a_board_with_a_row_or_column_cut_off(part):
    assert read(plain()[part]).status is Status.CUT_OFF


@pytest.mark.parametrize(("rows", "columns"), [(5, 5), (6, 6), (5, 7), (7, 8), (6, 8)])
def test_refuses_a_board_of_another_size(rows, columns):
    board = "/".join(["." * columns] * (rows - 1) + [("RY" * 4)[:columns]])
    assert read(plain(board, viewpoint=Viewpoint(pitch=38))).status is not Status.OK


@pytest.mark.parametrize(("row", "column", "letter"), [(0, 2, "R"), (0, 6, "Y"), (1, 0, "R"), (2, 3, "Y"), (3, 5, "R")])
def test_refuses_a_chip_in_mid_air_and_says_where(row, column, letter):
    rows = ["......."] * 5 + ["......Y"]
    rows[row] = "." * column + letter + "." * (6 - column)
    reading = read(plain("/".join(rows)))
    assert reading.status is Status.UNSURE and "hang" in str(reading.reason)
    assert f"column {column + 1}, row {6 - row}" in str(reading.reason)


def test_a_hole_of_a_chips_colour_is_in_doubt_whatever_the_network_says(monkeypatch):
    def blind_at_the_top(window):
        letters = name_chips_carefully(window)
        letters[0] = [0] + [-15] * 7
        return letters

    monkeypatch.setattr("c4_vision.connect4.reader.name_chips_carefully", blind_at_the_top)
    reading = read(plain("R..Y.../Y..R.../R..Y.../Y..R.../R..Y.../Y..R..."))
    assert reading.status is Status.UNSURE and "chip's colour" in str(reading.reason)
    assert [sure > 0.5 for sure in reading.confidence[:7]] == [False, True, True, False, True, True, True]


def test_the_simulators_chip_in_the_top_hole(shared_data):
    reading = read(load_picture(shared_data / "faults/chip_in_top_hole.jpg"))
    assert reading.status is Status.UNSURE and "column 3, row 6" in str(reading.reason)


def test_refuses_a_grey_picture():
    reading = read(plain()[..., [1, 1, 1]].copy())
    assert reading.status is Status.UNSURE and "no colour" in str(reading.reason)


@pytest.mark.parametrize(
    "picture",
    [
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((3, 1600, 3), np.uint8),
        np.full((480, 640, 3), 255, np.uint8),
        np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8),
        np.kron(np.indices((12, 14)).sum(0)[..., None] % 2 * 255, np.ones((30, 30, 3))).astype(np.uint8),
    ],
    ids=["a pixel", "a strip", "white", "noise", "chessboard"],
)
def test_finds_no_board_where_there_is_none(picture):
    reading = read(picture)
    assert reading.status is Status.NO_BOARD
    assert draw_overlay(picture, reading).size >= picture.size


def test_gravity_overrules_a_doubtful_chip_but_not_a_plain_one():
    scores = np.tile(np.float32([0, -12, -12]), (6, 7, 1))
    scores[2, 0], scores[2, 6] = (-1, -0.5, -12), (-9, -12, 0)
    board = stack(scores, "RY", gap_cost=3)
    assert board.rows[2] == "......Y" and not board.at_rest


def test_overlay_marks_chips_and_leaves_the_picture_alone():
    picture = plain().copy()
    reading = read(picture)
    overlay = draw_overlay(picture, reading)
    assert np.array_equal(picture, plain())
    (x, y), changed = reading.centres[5, 0].astype(int), cv2.absdiff(overlay, picture).max(-1) > 40
    assert changed[y - 22 : y + 22, x - 22 : x + 22].sum() > 300
    assert not changed[420:].any()


def test_real_photographs(shared_data):
    folder = shared_data / "photos"
    with (folder / "labels.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["game"] == "connect4"]
    verdicts = [verdict(read(load_picture(folder / row["file"])), row["board"]) for row in rows]
    counts = Counter((row["subset"], found) for row, found in zip(rows, verdicts, strict=True))
    assert counts["standard", "right"] >= 27 and counts["standard", "wrong"] == 0  # as in docs/benchmarks.md
    assert counts["other", "right"] >= 14 and counts["other", "wrong"] <= 1
    assert counts["unreadable", "wrong"] == 0
    for row, found in zip(rows, verdicts, strict=True):
        assert found == "right" or not (row["subset"] == "standard" and row["notes"].startswith("easy")), row["file"]
