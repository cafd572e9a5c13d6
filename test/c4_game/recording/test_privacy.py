"""Whatever holds pictures of a room is its owner's alone, and no game is deleted in vain."""

import os
import stat

import cv2
import pytest

from c4_bringup.cli import COMMANDS, dispatch
from c4_game.recording.folder import Folder
from c4_game.recording.topics import GAME_LIMIT
from support.recording import SHIPPED, Studio, replay, shipped

WIN = "1212121"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    inside = list(folder.rglob("*"))
    assert inside
    return [path.name for path in inside if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_a_bag_is_private_while_it_is_written_and_when_it_is_sealed(tmp_path):
    studio = Studio(Folder(tmp_path))
    studio.play("12")
    studio.wait()
    assert open_to_others(tmp_path) == []
    studio.recorder.close()
    assert open_to_others(tmp_path) == []


def test_an_export_is_private_and_says_where_it_is(tmp_path, capsys):
    _, _, said = replay(capsys, SHIPPED / "miss", "--export", tmp_path, "--stages", "logic")
    assert open_to_others(tmp_path) == []
    assert str(tmp_path / "index.html") in said


def test_an_overlay_is_private(tmp_path, capfd):
    jpeg = next(message.data for topic, _, message in shipped("win") if topic.endswith("image_raw/compressed"))
    cv2.imwrite(str(tmp_path / "board.png"), cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    dispatch("c4", COMMANDS, ["see", str(tmp_path / "board.png"), "--overlay", str(tmp_path / "out")])
    assert open_to_others(tmp_path / "out") == []


def test_nothing_is_deleted_if_that_cannot_make_enough_room(tmp_path):
    limit = GAME_LIMIT + 100_000
    first = Studio(Folder(tmp_path, "/a", limit, delete_oldest=True))
    first.play(WIN)
    first.wait(4)
    (finished,) = first.bags
    first.show("")
    first.play("12")
    first.wait()
    second = Studio(Folder(tmp_path, "/b", limit, delete_oldest=True))
    second.play("34")
    assert second.recorder.problem.code == "folder_full"
    assert finished.exists()
