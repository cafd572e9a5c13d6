"""The seconds around a doubt, an objection or a press of "That was wrong"."""

import weakref

import numpy as np
import pytest

from c4_game.recording.evidence import MEMORY, Evidence
from c4_game.recording.folder import Folder
from c4_game.recording.frames import Frame
from c4_game.recording.topics import EVIDENCE, GAME_LIMIT, PICTURES, SECOND, stamp_of
from c4_interfaces.msg import GameState, Problem
from c4_language import Refused
from support.recording import START, Studio, read, replay

GREY = np.full((48, 64, 3), 128, np.uint8)
RANDOM = np.random.default_rng(0)


@pytest.fixture
def studio(tmp_path):
    return Studio(Folder(tmp_path / "games"))


def noise():
    return RANDOM.integers(0, 256, (240, 320, 3), np.uint8)


def film(studio, seconds, status="steady", picture=GREY):
    for _ in range(round(seconds * 5)):
        studio.film(picture() if callable(picture) else picture, status, frames=3)
        studio.wait(0)


def kept(studio, topic=EVIDENCE):
    """The stamps of the topic's pictures in the sealed bag."""
    studio.recorder.close()
    pictures = [(time, stamp_of(each)) for name, time, each in read(studio.bags[0]) if name == f"/{topic}"]
    assert pictures == sorted(pictures)
    assert all(time == stamp for time, stamp in pictures)
    return [stamp for _, stamp in pictures]


def assert_covers(stamps, moment, before):
    assert [(stamps[0] - moment) / SECOND, (stamps[-1] - moment) / SECOND] == pytest.approx([-before, 1], abs=0.3)
    assert np.diff(stamps) / SECOND == pytest.approx(0.2, abs=0.07)


@pytest.mark.parametrize("status", ["settling", "unreadable"])
def test_a_lasting_doubt_is_kept_once(studio, status):
    studio.play("4")
    film(studio, 5)
    began = studio.now
    film(studio, 8, status)
    assert_covers(kept(studio), began + SECOND, before=2)


@pytest.mark.parametrize(
    "state",
    [GameState(problem=Problem(code="wrong_colour", cells=[38])), GameState(notice=Problem(code="retrying"))],
)
def test_an_objection_is_kept_once(studio, state):
    studio.play("4")
    film(studio, 5)
    began = studio.now
    for _ in range(4):
        studio.hear("game/state", state)
        film(studio, 1)
    assert_covers(kept(studio), began, before=2)


def test_ordinary_play_keeps_none(studio):
    studio.play("4")
    studio.hear("game/state", GameState(problem=Problem(code="hand", cells=[3])))
    for status, seconds in (("covered", 3), ("settling", 0.4), ("steady", 3), ("settling", 0.8), ("steady", 2)):
        film(studio, seconds, status)
    assert kept(studio) == []


@pytest.mark.parametrize("moves", ["", "44", "1212121"])
def test_a_press_is_kept_before_during_and_after_a_game_and_replay_is_the_same(studio, moves, capsys):
    studio.play(moves)
    film(studio, 6, "dark", GREY * 0)
    pressed = studio.now
    assert [studio.recorder.keep_evidence(pressed)] == studio.bags
    film(studio, 3, "dark", GREY * 0)
    assert_covers(kept(studio), pressed, before=4)
    _, out, _ = replay(capsys, studio.bags[0])
    assert ("DIFFERENT" in out, "vision checked nothing" in out) == (False, True), out  # all its pictures are dark
    status, out, _ = replay(capsys, studio.bags[0], "--stages", "logic")
    assert (status, ": same" in out) == ((0, True) if moves else (2, False)), out


def test_a_press_that_keeps_nothing_says_why(studio):
    with pytest.raises(Refused, match="no pictures"):
        studio.recorder.keep_evidence(studio.now)
    film(studio, 1)
    studio.folder.directory.write_text("mine")
    with pytest.raises(Refused, match="cannot be written"):
        studio.recorder.keep_evidence(studio.now)


def test_evidence_saves_room_for_the_operator_and_gives_way_to_the_boards(studio):
    studio.play("4")
    for _ in range(5):
        film(studio, 1, picture=noise)
        film(studio, 2, "settling", noise)
    for _ in range(2):
        studio.recorder.keep_evidence(studio.now)
        film(studio, 5, picture=noise)
    with pytest.raises(Refused, match="no room"):
        studio.recorder.keep_evidence(studio.now)

    boards = []
    for flicker in range(130):
        studio.show("4" if flicker % 2 else "43")
        studio.film(noise())
        boards.append(studio.now)
        studio.wait()
    assert set(boards) <= set(kept(studio, PICTURES))
    assert kept(studio)
    assert 0.9 * GAME_LIMIT < sum(file.stat().st_size for file in studio.bags[0].iterdir()) < GAME_LIMIT


@pytest.mark.parametrize(("size", "held"), [(1000, 20), (MEMORY // 3, 3)])
def test_while_nothing_is_wrong_few_frames_are_held_and_none_is_unpacked(size, held):
    evidence, alive = Evidence(60_000), weakref.WeakSet()
    for time in range(START, START + 60 * SECOND, SECOND // 30):
        frame = Frame(time, time, pytest.fail, size)
        alive.add(frame)
        evidence.frame(frame)
        assert evidence.take(0) == []
    del frame
    assert len(alive) == held
