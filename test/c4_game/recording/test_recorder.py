"""What goes into a bag, and what is left of it when something goes wrong."""

import resource
from contextlib import contextmanager

import numpy as np
import pytest
import yaml
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from sensor_msgs.msg import JointState

from c4_game import events
from c4_game.recording.bag_reader import Bag
from c4_game.recording.folder import Folder
from c4_game.recording.topics import GAME_LIMIT, SECOND, stamp_of
from c4_game.state import Sight
from c4_interfaces.msg import GameState, SerialBytes
from support.recording import START, Studio, read, replay, stamped

WIN = "1212121"
GREY = np.full((48, 64, 3), 128, np.uint8)


@pytest.fixture
def studio(tmp_path):
    return Studio(Folder(tmp_path / "games"))


def on(topic, bag):
    return [message for name, _, message in read(bag) if name == topic]


def accepted(bag, topic="/game/events"):
    return "".join(words[-1] for event in on(topic, bag) for words in event.decisions if words.startswith("accept"))


def size(bag):
    return sum(file.stat().st_size for file in bag.iterdir())


@contextmanager
def room_for(size):
    """The kernel refuses to let a file of this process grow past the size, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_each_game_is_a_sealed_and_stamped_bag(studio, capsys):
    studio.play(WIN)
    studio.wait(4)
    (first,) = studio.bags
    about = yaml.safe_load((first / "metadata.yaml").read_text())["rosbag2_bagfile_information"]
    assert (about["storage_identifier"], about["custom_data"]) == ("mcap", {"c4_format": "3"})
    assert sorted(file.name for file in first.iterdir()) == [f"{first.name}.mcap", "metadata.yaml"]

    studio.show("")
    studio.play("44")
    studio.recorder.close()
    assert [accepted(bag) for bag in studio.bags] == [WIN, "44"]
    status, out, _ = replay(capsys, studio.folder.directory, "--stages", "logic")
    assert status == 0
    assert f"connect4 {WIN}, the robot lost" in out
    assert "connect4 44, unfinished" in out


def test_one_changed_bit_in_a_sealed_bag_is_called_damage(studio, capsys):
    studio.play(WIN)
    studio.recorder.close()
    (file,) = studio.bags[0].glob("*.mcap")
    data = bytearray(file.read_bytes())
    data[500] ^= 1
    file.write_bytes(data)
    status, _, said = replay(capsys, studio.bags[0])
    assert (status, "does not match its checksum" in said) == (2, True)


def test_a_game_with_no_move_leaves_no_bag(studio):
    studio.film(GREY, frames=20)
    studio.feed(events.NewGame(studio.state.settings))
    studio.wait()
    studio.recorder.close()
    assert studio.bags == []


def test_an_idle_hour_before_the_first_move_is_folded_away(studio, capsys):
    studio.feed(events.LevelChosen("hard"))
    for passer_by in range(360):
        studio.show("", Sight.COVERED, [passer_by % 42])
        studio.film(GREY, "covered", frames=5)
        studio.show("")
        studio.film(GREY)
        studio.wait(10)
    studio.play("43")
    studio.recorder.close()
    (bag,) = studio.bags
    messages = read(bag)
    assert len(messages) < 40
    assert messages[-1][1] - messages[0][1] < 21 * SECOND
    assert '"level":"hard"' in on("/game/events", bag)[0].fields
    assert on("/camera/image_raw/compressed", bag), "the empty board is still pictured"


def test_an_idle_hour_in_mid_game_adds_nothing(studio):
    def beat():
        studio.hear("game/state", GameState(header=stamped(studio.now), turn_elapsed=studio.now / SECOND % 1000))
        studio.hear("joint_states", JointState(name=["joint_1"], position=[0.5 + studio.now % 7 * 1e-5]))
        studio.hear("/diagnostics", DiagnosticArray(status=[DiagnosticStatus(name="/game", message="fine")]))
        studio.film(GREY)
        studio.wait(10)

    studio.play("43")
    beat()
    beat()
    before = read(studio.bags[0])
    assert {"/game/state", "/joint_states", "/diagnostics", "/board"} < {topic for topic, *_ in before}
    for _ in range(360):
        beat()
    assert len(read(studio.bags[0])) == len(before)

    studio.hear("game/state", GameState(ply=3))
    studio.hear("joint_states", JointState(name=["joint_1"], position=[0.6]))
    studio.hear("/diagnostics", DiagnosticArray(status=[DiagnosticStatus(name="/other/game", message="not ours")]))
    studio.wait()
    assert [topic for topic, *_ in read(studio.bags[0])[len(before) :]] == ["/game/state", "/joint_states"]


@pytest.mark.parametrize("view_first", [False, True])
def test_the_frames_kept_are_those_around_a_new_board_and_one_of_a_hand(studio, view_first):
    studio.play("4")
    for status, frames in (("settling", 3), ("steady", 30), ("covered", 30), ("steady", 30)):
        studio.film(GREY, status, frames, view_first)
    studio.recorder.close()
    (bag,) = studio.bags
    stamps = [stamp_of(picture) for picture in on("/camera/image_raw/compressed", bag)]
    assert [round((stamp - stamps[1]) * 15 / SECOND) for stamp in stamps] == [-2, 0, 8, 34, 60]
    said = {stamp_of(view): view.status for view in on("/board", bag)}
    assert [said[stamp] for stamp in stamps[1:]] == ["steady", "steady", "covered", "steady"]


def test_a_game_stays_under_ten_megabytes_and_loses_pictures_before_events(studio):
    random = np.random.default_rng(0)
    studio.play("4")
    for flicker in range(180):
        studio.show("4" if flicker % 2 else "43")
        studio.film(random.integers(0, 256, (240, 320, 3), np.uint8))
        studio.wait()
    studio.play("3")
    studio.recorder.close()
    (bag,) = studio.bags
    assert 0.85 * GAME_LIMIT < size(bag) < GAME_LIMIT
    assert studio.recorder.problem is None
    assert on("/game/events", bag)[-1].time == studio.state.now


def test_events_alone_cannot_pass_the_limit(studio):
    studio.play("4")
    for number in range(110):
        studio.feed(events.LevelChosen(np.random.default_rng(number).bytes(100_000).hex()))
        studio.wait()
    studio.recorder.close()
    assert size(studio.bags[0]) < GAME_LIMIT
    assert studio.recorder.problem.code == "game_too_long"


def test_a_bag_that_was_never_closed_is_whole(studio):
    for move in "4453":
        studio.play(move)
        studio.wait()
        assert accepted(studio.bags[0]) == studio.moves


def test_a_file_cut_anywhere_gives_what_came_before_the_cut(studio):
    studio.play("4453")
    studio.wait()
    (file,) = studio.bags[0].glob("*.mcap")
    whole, data = [event.fields for event in on("/game/events", file.parent)], file.read_bytes()
    counts = []
    for end in range(len(data) - 1, len(data) - 1500, -97):
        file.write_bytes(data[:end])
        with Bag(file.parent) as bag:
            kept = [event.fields for *_, event in bag.messages(["/game/events"])]
        assert bag.cut_off
        assert kept == whole[: len(kept)]
        counts.append(len(kept))
    assert counts[0] == len(whole) > counts[-1] >= len(whole) - 8


@pytest.mark.parametrize("end", ["wait", "close"])
def test_a_restarted_recorder_goes_on_in_the_same_bag(studio, end, capsys):
    studio.play("12")
    studio.wait() if end == "wait" else studio.recorder.close()
    studio.restart()
    studio.play("12")
    assert studio.recorder.lacks_checkpoint
    studio.checkpoint()
    studio.play("121")
    studio.wait(4)
    (bag,) = studio.bags
    assert accepted(bag) == "12121"
    status, out, _ = replay(capsys, bag, "--stages", "logic")
    assert (status, f"connect4 {WIN}, the robot lost" in out) == (0, True)


def test_the_byte_that_began_a_game_is_in_its_bag(studio):
    studio.hear("referee/rx", SerialBytes(data=b"x"))
    studio.wait(5)
    studio.hear("referee/rx", SerialBytes(data=b"N"))
    studio.feed(events.NewGame(studio.state.settings))
    studio.play("4")
    assert [bytes(each.data) for each in on("/referee/rx", studio.bags[0])] == [b"N"]


def test_a_full_disk_stops_the_recording_and_keeps_what_was_written(studio):
    studio.play("12")
    studio.wait()
    with room_for(next(studio.bags[0].glob("*.mcap")).stat().st_size + 100):
        studio.play("12121")
        studio.wait()
    assert studio.recorder.problem.code == "cannot_record"
    assert str(studio.folder.directory) in studio.recorder.problem.text
    assert accepted(studio.bags[0]) == "12"

    with room_for(100):
        studio.show("")
        studio.play("3")
    assert len(studio.bags) == 1

    studio.show("")
    studio.play("4")
    assert studio.recorder.problem is None
    assert accepted(studio.bags[1]) == "4"


def test_no_room_to_seal_leaves_the_bag_as_it_was(studio):
    studio.play(WIN)
    studio.wait()
    with room_for(500):
        studio.recorder.close()
    assert studio.recorder.problem.code == "not_sealed"
    assert accepted(studio.bags[0]) == WIN
    assert len(list(studio.bags[0].iterdir())) == 2


def test_a_directory_that_is_a_file_gives_a_warning(studio):
    studio.folder.directory.write_text("mine")
    studio.play("4")
    assert studio.recorder.problem.code == "cannot_record"
    assert studio.folder.directory.read_text() == "mine"


@pytest.mark.parametrize("delete", [False, True])
def test_at_the_folders_limit_nothing_is_deleted_unless_asked_for(tmp_path, delete):
    studio = Studio(Folder(tmp_path, limit=GAME_LIMIT + 15_000, delete_oldest=delete))
    theirs = tmp_path / "2001-01-01_000000_connect4-1"
    theirs.mkdir()
    (theirs / "metadata.yaml").write_text("not ours" * 10_000)
    ids = []
    for _ in range(8):
        ids.append(studio.state.game_id)
        studio.play(WIN)
        studio.wait(4)
        studio.show("")
    kept = [int(bag.name.rpartition("-")[2]) for bag in studio.bags if bag != theirs]
    assert theirs.exists()
    assert 1 < len(kept) < len(ids)
    assert kept == (ids[-len(kept) :] if delete else ids[: len(kept)])
    assert (studio.recorder.problem and studio.recorder.problem.code) == (None if delete else "folder_full")


def test_two_robots_share_a_folder_and_spare_each_others_open_bags(tmp_path, capsys):
    left, right, third = (
        Studio(Folder(tmp_path, namespace, 2 * GAME_LIMIT, delete_oldest=True)) for namespace in ("/a", "/hall/b", "/c")
    )
    for studio, moves in ((left, "12"), (right, "34"), (third, "56")):
        studio.play(moves)
        studio.wait()
    assert third.recorder.problem.code == "folder_full"
    assert [accepted(bag, f"{name}/game/events") for bag, name in zip(left.bags, ("/a", "/hall/b"), strict=True)] == [
        "12",
        "34",
    ]
    assert replay(capsys, tmp_path, "--stages", "logic")[1].count(": same") == 2


def test_a_clock_that_is_set_back_keeps_the_events_in_order(studio):
    studio.play("12")
    studio.now = START - 60 * SECOND
    studio.play("34")
    studio.recorder.close()
    assert accepted(studio.bags[0]) == "1234"
