"""Reading tic-tac-toe from one picture, and refusing what cannot be read."""

import argparse
import csv

import cv2
import numpy as np
import pytest

from benchmarks.vision import tictactoe as bench
from benchmarks.vision.photos import ALTERATIONS, verdict
from c4_bringup.commands import see
from c4_vision.camera.files import load_picture
from c4_vision.overlay import GOOD, INKS, draw_overlay
from c4_vision.reading import Status
from c4_vision.tictactoe.reader import MarkReader
from c4_vision.tictactoe.search import Crossings
from training.vision.scenes.optics import jpeg
from training.vision.scenes.tictactoe import Style, Table

BOARD = "XO./.OX/X.."
BLACK, WHITE, RED, YELLOW, BLUE = (30, 30, 30), (250, 250, 250), (30, 30, 200), (40, 210, 230), (200, 60, 30)
read = MarkReader().read


def ruled(lines=range(190, 291, 100), ends=(90, 390), paper=220):
    """Paper with the same lines down and across: by default an open grid, whose middle is at 240, 240."""
    picture = np.full((480, 640, 3), paper, np.uint8)
    for at in lines:
        cv2.line(picture, (at, ends[0]), (at, ends[1]), BLACK, 3)
        cv2.line(picture, (ends[0], at), (ends[1], at), BLACK, 3)
    return picture


def cross(picture, middle, colour=BLACK, size=50, width=4):
    return cv2.drawMarker(picture, middle, colour, cv2.MARKER_TILTED_CROSS, size, width)


def run(command, *arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(list(map(str, arguments))))


HARD = (Style.SHADOW, Style.GLOSSY, Style.COUNTERS)


@pytest.mark.parametrize("style", HARD)
def test_shadows_and_reflections_are_mostly_read_and_never_misread(style):
    shots = [Table(seed, style, harshness=0.4).shoot() for seed in (2, 3, 4)]
    verdicts = [verdict(read(shot.picture), shot.board) for shot in shots]
    assert verdicts.count("right") >= 2
    assert "wrong" not in verdicts


@pytest.mark.parametrize("seed", [41026, 50056, 50238])
def test_a_shadows_edge_is_no_nought(seed):
    shot = Table(seed, Style.SHADOW).shoot()
    assert verdict(read(shot.picture), shot.board) != "wrong"


@pytest.mark.parametrize("seed", [42136, 50186])
def test_a_mark_that_is_all_but_burnt_out_is_no_empty_cell(seed):
    shot = Table(seed, Style.SHADOW).shoot()
    assert verdict(read(shot.picture), shot.board) != "wrong"


@pytest.mark.parametrize("palest", [0, 190])
def test_overexposed_paper_is_read_though_a_shadow_reaches_into_its_cells(palest):
    picture = np.maximum(cross(ruled(paper=255), (140, 140)), palest)
    picture[200:310] = 0.85 * picture[200:310]
    assert verdict(read(jpeg(picture, 80)), "X../.../...") == "right"


def test_a_counter_does_not_take_its_neighbours_colour():
    shot = Table(50469, Style.COUNTERS).shoot()
    assert verdict(read(shot.picture), shot.board) == "right"


@pytest.mark.parametrize("style", [style for style in Style if style not in HARD])
def test_every_style_of_board_is_read(style):
    shots = [Table(seed, style, harshness=0.4).shoot() for seed in (1, 2)]
    assert [verdict(read(shot.picture), shot.board) for shot in shots] == ["right", "right"]


def test_turning_scaling_exposure_and_noise_change_nothing():
    picture = Table(4, Style.PEN, roll=0, harshness=0.3).shoot(BOARD).picture
    readings = {name: read(alter(picture)) for name, alter in ALTERATIONS.items()}
    assert {name: verdict(each, BOARD) for name, each in readings.items()} == dict.fromkeys(ALTERATIONS, "right")


def test_a_crossing_is_as_plain_wherever_it_is_and_none_wraps_round_the_edge():
    ink = np.zeros((480, 640), np.uint8)
    places = {(30 + 40 * step, 55 + 61 * row + step) for step in range(15) for row in range(7)}
    for place in places:
        cv2.drawMarker(ink, place, 100, cv2.MARKER_CROSS, 26, 2)
    ink[20:23, :20] = ink[20:23, -20:] = ink[5:38, :2] = 100
    found = Crossings.of(ink).sizes[0]
    assert {(x, y) for x, y in found[:, :2].tolist()} == places
    assert np.ptp(found[:, 2]) < 0.01


def test_a_struck_through_row_is_read():
    reading = read(Table(1, Style.PEN).shoot("XO./.OX/XO.", struck=(1, 7)).picture)
    assert verdict(reading, "XO./.OX/XO.") == "right"


def test_a_small_ring_that_is_struck_through_is_no_cross():
    shot = Table(70277, Style.OVERSHOT).shoot("XO./.OX/XO.", struck=(1, 7))
    assert verdict(read(shot.picture), shot.board) != "wrong"


def test_pieces_paler_than_the_board_are_read():
    picture = cross(ruled(paper=120), (140, 140), (250, 250, 250), width=12)
    cv2.circle(picture, (340, 240), 25, (250, 250, 250), 12)
    assert verdict(read(picture), "X../..O/...") == "right"


def test_a_mark_beyond_the_ends_of_short_lines_is_read():
    assert verdict(read(cross(ruled(ends=(130, 350)), (400, 240), size=36)), ".../..X/...") == "right"


def test_counters_are_noughts_only_beside_crosses():
    picture = ruled()
    cv2.circle(picture, (140, 140), 28, (30, 30, 200), -1)
    cv2.circle(picture, (240, 240), 28, (200, 30, 30), -1)
    assert verdict(read(picture), "X../.O./...") == "right"
    assert verdict(read(cross(picture, (340, 340))), "O../.O./..X") == "right"


def counters(*colours):
    picture = ruled(paper=170)
    for middle, colour in zip([(140, 140), (240, 240), (340, 240)], colours, strict=False):
        cv2.circle(picture, middle, 32, colour, -1)
    return picture


@pytest.mark.parametrize(("x", "o"), [(BLACK, WHITE), (RED, YELLOW), (RED, BLACK), (BLUE, YELLOW)])
def test_the_red_or_else_the_darker_counters_are_crosses(x, o):
    assert verdict(read(counters(o, x, o)), "O../.XO/...") == "right"


def test_counters_that_look_alike_are_refused():
    assert read(counters(RED, (30, 30, 170))).status is Status.UNSURE


def test_a_lone_counter_keeps_the_side_that_it_had_in_the_last_game():
    reader = MarkReader()
    assert reader.track(counters(BLACK, RED)).text == "O../.X./..."
    reader.learn()
    assert reader.track(counters(BLACK)).text == "O../.../..."
    assert reader.read(counters(BLACK)).text == "X../.../..."


@pytest.mark.parametrize(
    ("colour", "sides"),
    [
        pytest.param(RED, "XXX", id="red"),
        pytest.param(WHITE, "OOO", id="white"),
        pytest.param(YELLOW, "OOO", id="yellow"),
        pytest.param((30, 115, 195), "OOO", id="yellow under a warm lamp"),
        pytest.param(BLACK, "XXO", id="black"),
        pytest.param((20, 50, 20), "OXO", id="dark green"),
        pytest.param((110, 40, 20), "OXO", id="dark blue"),
    ],
)
def test_a_lone_counter_is_the_openers_unless_its_colour_tells(colour, sides):
    """With no game, then with X to open, then with O."""
    _, after_x, after_o = readers = MarkReader(), MarkReader(), MarkReader()
    after_x.opened_by(1)
    after_o.opened_by(2)
    assert "".join(reader.track(counters(colour)).text[0] for reader in readers) == sides


def test_several_games_on_a_page_are_refused():
    page = np.hstack([cross(ruled(), (140, 140))[:, :440], cross(ruled(), (240, 240))[:, 40:]])
    reader = MarkReader()
    reader.track(page)
    for reading in (read(page), reader.track(page)):
        assert reading.status is Status.UNSURE
        assert str(reading.reason).startswith("More than one tic-tac-toe grid")
    assert verdict(read(page[:, :600]), "X../.../...") == "right"


@pytest.mark.parametrize(
    ("style", "seeds"),
    [
        pytest.param(Style.PEN, (42020, 42030), id="pen"),
        pytest.param(Style.PENCIL, (42021, 42031), id="pencil"),
        pytest.param(Style.CHALK, (42053, 42063), id="chalk"),
        pytest.param(Style.OVERSHOT, (41057, 41067), id="far paler, on other paper"),
        pytest.param(Style.OVERSHOT, (42137, 42147), id="small"),
        pytest.param(Style.COUNTERS, (42149, 42159), id="small counters"),
    ],
)
def test_a_second_game_is_noticed_though_it_is_paler_smaller_or_amid_clutter(style, seeds):
    page = np.hstack([Table(seed, style).shoot().picture for seed in seeds])
    assert str(read(page).reason).startswith("More than one tic-tac-toe grid")


def test_a_small_second_game_is_noticed_above_the_first():
    page = np.vstack([Table(seed, Style.OVERSHOT).shoot().picture.swapaxes(0, 1) for seed in (42137, 42147)])
    assert str(read(page).reason).startswith("More than one tic-tac-toe grid")


@pytest.mark.parametrize(("shade", "marked"), [(200, True), (165, False)])
def test_a_game_on_the_back_of_the_page_or_pale_ruling_is_no_second_game(shade, marked):
    other = cross(ruled(), (240, 240)) if marked else ruled()
    pale = np.where(other < 220, np.uint8(shade), other)
    assert verdict(read(np.hstack([cross(ruled(), (140, 140))[:, :440], pale[:, 40:]])), "X../.../...") == "right"


@pytest.mark.parametrize("letter", "/T7=")
def test_another_sign_is_refused_by_its_cell(letter):
    reading = read(cv2.putText(ruled(), letter, (318, 260), cv2.FONT_HERSHEY_SIMPLEX, 2, BLACK, 3))
    assert (reading.status, str(reading.reason)) == (Status.UNSURE, "What is in cell 6 is not clearly an X or an O.")


@pytest.mark.parametrize("cell", [0, 4, 7])
def test_a_hand_over_the_board_is_refused(cell):
    table = Table(2, Style.PEN)
    assert read(table.shoot(BOARD).picture).status is Status.OK
    assert read(table.shoot(BOARD, hand_over=cell).picture).status in (Status.COVERED, Status.NO_BOARD)


def test_something_on_a_corner_that_hides_no_line_is_refused():
    reading = read(cv2.line(ruled(), (0, 0), (140, 140), (110, 140, 200), 70))
    assert (reading.status, str(reading.reason)) == (Status.COVERED, "Something is in front of cell 1.")


def test_a_board_that_is_cut_off_is_refused():
    for picture in (ruled()[:, :345], ruled()[:, 135:], ruled()[135:], ruled()[:345]):
        assert read(picture).status is Status.CUT_OFF


def test_a_grid_on_its_corner_is_refused():
    turn = cv2.getRotationMatrix2D((240, 240), 45, 1)
    reading = read(cv2.warpAffine(ruled(), turn, (640, 480), borderMode=cv2.BORDER_REPLICATE))
    assert reading.status is Status.UNSURE
    assert "upright" in str(reading.reason)


@pytest.mark.parametrize(
    "picture",
    [
        ruled(()),
        ruled(range(0, 640, 50), (0, 640)),
        ruled(range(40, 441, 100), (40, 440)),
        ruled(range(140, 341, 100), (40, 440)),
        np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8),
        ruled() // 20,
        np.full((1, 1, 3), 200, np.uint8),
        np.full((2, 1600, 3), 200, np.uint8),
    ],
    ids=["blank", "squared paper", "boxed 4x4", "open 4x4", "noise", "dark", "one pixel", "sliver"],
)
def test_a_picture_without_a_board_is_refused(picture):
    assert read(picture).status is not Status.OK


def test_c4_see_prints_the_board_and_draws_an_overlay(tmp_path, capfd):
    cv2.imwrite(str(tmp_path / "game.png"), cross(ruled(), (340, 140)))
    assert run(see, "--game", "tictactoe", "--overlay", tmp_path, tmp_path / "game.png") == 0
    assert capfd.readouterr().out == f"{tmp_path / 'game.png'}\t..X/.../...\n"
    blue, green, red = cv2.imread(str(tmp_path / "game.overlay.jpg"))[135:146, 165].min(axis=0)
    assert green > max(blue, red) + 10  # The lattice, between the middles of cells 1 and 2.


def test_the_benchmark_counts_and_times(capsys):
    bench.report([0])
    printed = capsys.readouterr().out
    assert "pen on paper\t1\t1\t0\t0\n" in printed
    assert "a frame with no change\t1\t" in printed


def test_photographs_of_real_boards(shared_data):
    with (shared_data / "photos/labels.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["game"] == "tictactoe"]
    verdicts = [verdict(read(load_picture(shared_data / "photos" / row["file"])), row["board"]) for row in rows]
    assert verdicts.count("right") >= 21  # of 23, as in docs/benchmarks.md
    assert "wrong" not in verdicts
    assert verdict(read(load_picture(shared_data / "faults/counters.jpg")), "XXO/XXO/XOO") == "right"


def test_the_overlay_does_not_take_an_o_for_orange():
    picture = cv2.circle(cross(ruled(), (140, 140)), (240, 240), 25, BLACK, 4)
    reading = read(picture)
    assert reading.text == "X../.O./..."
    cell = draw_overlay(picture, reading)[190:236, 190:236]  # a quarter of the middle, between the lattice's lines
    assert (cell == GOOD).all(-1).any()
    assert not (cell == INKS["O"]).all(-1).any()
