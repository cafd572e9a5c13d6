"""`c4 replay` with a stated truth, with chosen stages, and with a CSV file of grades."""

import csv
import shutil
from dataclasses import replace

import cv2
import pytest

from c4_game.machine import act
from c4_replay.stages.brain import TodaysBrain
from c4_replay.truth import truth_beside
from support.recording import SHIPPED, replay, shipped, types_in, write

PICTURES = "/camera/image_raw/compressed"
EMPTY = "/".join(6 * ["......."])


@pytest.fixture
def misread(tmp_path):
    """Without its truth."""
    return shutil.copytree(SHIPPED / "misread", tmp_path / "misread", ignore=shutil.ignore_patterns("truth.yaml"))


def pictures_of(name):
    return [each for each in shipped(name) if each[0] == PICTURES]


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_wrong_recording_differs_at_a_named_frame_and_its_truth_passes(misread, capsys):
    status, out, _ = replay(capsys, misread)
    assert (status, "..RY..." in out, "..YY..." in out) == (1, True, True)
    seconds, frame = float(out.split("when:")[1].split()[0]), int(out.split("at frame ")[1].split(",")[0])
    assert (pictures_of("misread")[frame - 1][1] - shipped("misread")[0][1]) / 1e9 == pytest.approx(seconds, abs=0.01)
    status, out, _ = replay(capsys, misread, "--expect", "4435")
    assert (status, "as stated (5 boards)" in out) == (0, True)


@pytest.mark.parametrize(("moves", "words"), [("44", "at move 3"), ("44351", "at move 5"), ("4435,1", "no moves")])
def test_any_other_game_fails(moves, words, capsys):
    status, out, _ = replay(capsys, SHIPPED / "misread", "--expect", moves)
    assert (status, words in out, "stated:" in out) == (1, True, True)


def test_a_bags_only_file_has_the_truth_of_its_folder():
    assert truth_beside(next((SHIPPED / "misread").glob("*.mcap"))).moves == "4435"


def test_a_stated_board_must_stand_at_its_time(misread, capsys):
    (misread / "truth.yaml").write_text(f"boards: {{0.5: {EMPTY}, 3.5: {EMPTY}}}")
    status, out, _ = replay(capsys, misread)
    assert (status, "3.50 s into the bag" in out) == (1, True)


def test_an_illegal_board_fails_unless_it_is_stated(capsys, tmp_path):
    bag = shutil.copytree(SHIPPED / "cheat", tmp_path / "cheat")
    status, out, _ = replay(capsys, bag, "--expect", "4624")
    assert (status, "No legal move led to" in out) == (1, True)
    seconds, board = out.split("when:")[1].split()[0], out.split("led to ")[1][: len(EMPTY)]
    (bag / "truth.yaml").write_text(f"moves: 4624\nboards: {{{seconds}: {board}}}")
    assert replay(capsys, bag)[0] == 0


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "must state"),
        ("moves: [", "cannot be used"),
        ("moves: 44\nbords: x", "'bords' is not one of"),
        ("moves: 48", "move 2"),
        ("moves: 4\ngame: go", "`game` must be"),
        ("boards: {soon: ...}", "number of seconds"),
        ("boards: {1: .../...}", "6 rows of 7"),
        (f"boards: {{nan: {EMPTY}}}", "0 or more"),
        (f"boards: {{1e300: {EMPTY}}}", "the pictures end at"),
    ],
)
def test_a_truth_that_cannot_be_used_gets_a_sentence(text, complaint, misread, capsys):
    (misread / "truth.yaml").write_text(text)
    status, _, err = replay(capsys, misread)
    assert (status, complaint in err) == (2, True), err


def test_a_video_with_its_truth_beside_it(capsys, tmp_path):
    frames = [cv2.imdecode(picture.data, cv2.IMREAD_COLOR) for *_, picture in pictures_of("misread")]
    video = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 3, frames[0].shape[1::-1])
    for frame in frames:
        video.write(frame)
    video.release()
    (tmp_path / "film.avi.truth.yaml").write_text("moves: 4436")
    status, out, _ = replay(capsys, tmp_path / "film.avi")
    assert (status, "s into the video, at frame " in out, "at move 4" in out) == (1, True, True)
    assert replay(capsys, tmp_path / "film.avi", "--expect", "4435")[0] == 0


def test_stamps_that_stick_still_settle(capsys, tmp_path):
    pictures = pictures_of("miss")
    stuck = [(topic, time, replace(picture, header=pictures[0][2].header)) for topic, time, picture in pictures]
    assert replay(capsys, write(tmp_path / "stuck", stuck, types_in("miss")), "--expect", "4435")[0] == 0


def test_only_the_chosen_stages_are_compared(capsys, monkeypatch):
    def statuses(*choices):
        return [replay(capsys, SHIPPED / "miss", "--stages", stages)[0] for stages in choices]

    monkeypatch.setattr(TodaysBrain, "compare", lambda *_: ("play 4", "play 1"))
    assert statuses("brain", "rules,logic") == [1, 0]
    monkeypatch.setattr(act, "_confirm", lambda state: (state, ()))
    assert statuses("logic", "rules") == [1, 0]
    assert replay(capsys, SHIPPED / "misread", "--stages", "logic")[1].endswith("connect4 44, unfinished\n")


def test_grades_cover_whole_games_and_broken_bags(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(TodaysBrain, "compare", lambda *_: ("play 4", "play 1"))
    monkeypatch.chdir(tmp_path)
    assert replay(capsys, SHIPPED / "miss", SHIPPED / "cheat", "=1+1", "--stages", "brain", "--csv", "a.csv")[0] == 2
    miss, cheat, absent = rows_in(tmp_path / "a.csv")
    wanted = {"replay": "DIFFERENT", "moves": "4435", "first": "opponent", "result": "unfinished", "misses": "1"}
    # The robot was perfect, and the person gave away the first player's win with their second move.
    wanted |= {"robot_judged": "2", "robot_kept_score": "2", "opponent_judged": "2", "opponent_kept_result": "1"}
    assert {column: miss[column] for column in wanted} == wanted
    assert float(miss["robot_longest_turn_s"]) > 3 > float(cheat["robot_longest_turn_s"]) > 0
    assert (cheat["misses"], cheat["problems"]) == ("0", "played_twice x1")
    assert (absent["bag"], absent["replay"], "no such file" in absent["error"]) == ("'=1+1", "error", True)


def test_grades_never_overwrite_a_bag(misread, capsys):
    file = next(misread.glob("*.mcap"))
    before = file.read_bytes()
    assert (replay(capsys, "--csv", file, misread)[0], file.read_bytes()) == (2, before)
