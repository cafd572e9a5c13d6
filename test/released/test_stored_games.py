"""A game of tic-tac-toe that release e4ca81f recorded in its simulator, in format 2. Mend the code, never the files.

game.json is the game node's journal from the middle of that game.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from rosbags.highlevel import AnyReader

from c4_game import events, stored
from c4_game.machine import after_restart
from c4_game.machine.checks import check_state
from c4_game.recording.bag_reader import Bag
from c4_game.recording.cdr import message_class
from c4_game.recording.folder import Folder
from c4_game.recording.topics import BOARD, PICTURES, STATE, TOPICS
from c4_graph.journal import Journal
from c4_interfaces.msg import GameState
from c4_language import Problem, say
from c4_replay.publish_node import as_todays
from c4_replay.recording import recordings_in
from c4_vision.camera.frames import to_picture
from released.test_stored_files import without_additions
from support.recording import Studio, read, replay, write

FILES = Path(__file__).with_name("files") / "e4ca81f"
BAG = FILES / "bag"


def as_released(today):
    """A view's reason was plain text."""
    if isinstance(today, dict):
        return {key: value["text"] if key == "reason" else as_released(value) for key, value in today.items()}
    return [as_released(each) for each in today] if isinstance(today, list) else today


def assert_whole(today, released):
    """Sets are stored in any order."""
    for entry in (today := as_released(today), released):
        for holder in (entry, entry.get("state", {})):
            for key in {"silent", "parts", "excused", "swept", "hand"} & set(holder):
                holder[key].sort()
            for part, key in (("view", "covered"), ("arm", "hidden")):
                holder.get(part, {}).get(key, []).sort()
    assert without_additions(today, released) == released


def test_every_message_becomes_todays_and_every_picture_opens():
    with Bag(BAG) as bag:
        (recording,) = recordings_in(bag)
        assert set(bag.topics) - set(recording.topics.values()) == {"/vision/colours"}
        for topic, _, message in recording.read(*(topic for topic in recording.topics if TOPICS[topic].live)):
            assert as_todays(message, message_class(TOPICS[topic].type))
        pictures = [to_picture(message) for *_, message in recording.read(PICTURES)]
    assert len(pictures) == sum(topic == f"/{PICTURES}" for topic, *_ in read(BAG)) > 0


def test_the_game_replays(capsys):
    """Vision is left out, because the release itself does not find one of the boards again in these small pictures."""
    status, out, err = replay(capsys, BAG, "--stages", "rules,logic,brain")
    assert (status, ": same" in out, "the robot won" in out) == (0, True, True), out + err


def test_every_event_keeps_its_stored_names_and_values():
    recorded = [event for topic, _, event in read(BAG) if topic == "/game/events"]
    assert {"Checkpoint", "Saw", "ArmSaid", "Answered", "ArmFinished"} <= {event.kind for event in recorded}
    for event in recorded:
        kind, fields = stored.encode(stored.decode(event.kind, event.fields))
        assert kind == event.kind
        assert_whole(json.loads(fields), json.loads(event.fields))


def test_every_event_has_a_stored_name():
    assert all(stored.NAMES[kind][0] for kind in events.Event.__subclasses__())


def test_the_journal_gives_the_game_and_the_move_in_hand():
    entry = Journal(FILES / "game.json").read()
    state = stored.load_state(entry)
    check_state(after_restart(state))
    assert (state.settings.game, len(state.history), state.plan is not None) == ("tictactoe", 2, True)
    assert_whole(json.loads(json.dumps(stored.save_state(state))), entry)


@pytest.mark.parametrize("later", [{}, {"sentences": [{"code": "game-forgotten", "facts": "{}"}]}])
def test_a_problem_with_no_known_sentences_keeps_its_text(later):
    entry = Journal(FILES / "game.json").read() | {"remark": {"code": "x", "text": "Oops.", "cells": [4], **later}}
    assert stored.load_state(entry).remark == Problem("x", "Oops.", [4])


def test_a_problem_of_today_keeps_its_sentences():
    event = events.Answered(1, 0, None, Problem("hand", say("guard-hand"), [1]))
    assert stored.decode(*stored.encode(event)) == event


def test_the_colours_move_from_their_own_topic_into_views_and_states(tmp_path):
    messages = read(BAG)
    _, _, named = next(each for each in messages if each[0] == "/vision/colours")
    messages.append(("/vision/colours", messages[len(messages) // 2][1], replace(named, data="green orange")))
    with AnyReader([BAG]) as reader:
        path = write(tmp_path / "bag", sorted(messages, key=lambda each: each[1]), reader.typestore)
    with Bag(path) as bag:
        (recording,) = recordings_in(bag)
        assert (bag.format, recording.colours()) == (2, ("green", "orange"))
        for topic in (BOARD, STATE):
            *earlier, last = (message for *_, message in recording.read(topic))
            assert ["red", "yellow"] in [each.colours for each in earlier]
            assert last.colours == ["green", "orange"]
    assert as_todays(last, GameState).colours == ["green", "orange"]


def test_a_recorder_that_is_upgraded_in_mid_game_leaves_the_older_bag_as_it_is(tmp_path):
    old = shutil.copytree(BAG, tmp_path / "2001-01-01_000000_connect4-1")
    next(old.glob("*.mcap")).rename(old / "kept.mcap")
    (old / "metadata.yaml").unlink()
    before = (old / "kept.mcap").read_bytes()
    studio = Studio(Folder(tmp_path))
    studio.play("4")
    studio.recorder.close()
    assert len(studio.bags) == 2
    assert [file.read_bytes() for file in old.iterdir()] == [before]
