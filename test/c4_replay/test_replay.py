"""`c4 replay` on the shipped bags, on code that is broken on purpose, and on bags from elsewhere."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, replace

import cv2
import numpy as np
import pytest
from rosbags.rosbag2 import StoragePlugin
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from c4_brain.brain import Brain
from c4_game import machine
from c4_game.events import Answered
from c4_game.machine import act
from c4_game.machine import partial as partial_moves
from c4_game.recording.bag_reader import find_bags
from c4_replay.report import Report
from c4_replay.stages.brain import TodaysBrain
from c4_rules import GAMES, LineRules
from c4_vision import watcher
from c4_vision.connect4.reader import ChipReader
from c4_vision.reading import Reading, Status
from support.recording import SHIPPED, read, replay, shipped, types_in, write
from training.vision.scenes.tictactoe import Style, Table

PICTURES = "/camera/image_raw/compressed"
STATED = [truth.with_name(truth.name.removesuffix(".truth.yaml")) for truth in sorted(SHIPPED.glob("*.truth.yaml"))]
VIDEOS = [path for path in STATED if path not in find_bags(SHIPPED)]


def copied(name, folder, edit, storage=StoragePlugin.MCAP):
    return write(folder / name, edit(shipped(name)), types_in(name), storage)


def only(*topics):
    return lambda messages: [each for each in messages if each[0] in topics]


def moves_of(name):
    decisions = [words for *_, event in only("/game/events")(shipped(name)) for words in event.decisions]
    return "".join(words[-1] for words in decisions if words.startswith("accept"))


def assert_different(capsys, bag, part, *words):
    status, out, _ = replay(capsys, bag)
    assert (status, out.splitlines()[0]) == (1, f"{bag}: DIFFERENT")
    assert out.splitlines()[1].endswith(f"in {part}"), out
    for word in ("s into the bag", "recorded:", "now:", *words):
        assert word in out
    return out


@pytest.mark.parametrize("bag", [*find_bags(SHIPPED), *VIDEOS], ids=lambda bag: bag.name)
def test_every_bag_in_test_bags(bag, capsys):
    status, out, err = replay(capsys, bag)
    assert status == 0, out + err


@pytest.mark.parametrize(
    ("name", "decision"),
    [
        ("win", "result robot"),
        ("loss", "result opponent"),
        ("miss", "attempt 2"),
        ("cheat", "object played_twice"),
        ("resume", "report"),
        ("popout", "accept d"),
    ],
)
def test_each_shipped_bag_shows_what_its_name_says(name, decision):
    events = only("/game/events")(shipped(name))
    assert any(decision in words for *_, event in events for words in event.decisions)


def test_everything_is_compared_and_every_run_says_the_same(capsys):
    status, out, _ = replay(capsys, SHIPPED / "miss", SHIPPED / "miss")
    lines = [
        f"{SHIPPED / 'miss'}: same (5 boards, 8 decisions, 2 searches)",
        f"  connect4 {moves_of('miss')}, unfinished",
    ]
    assert (status, out.splitlines()) == (0, 2 * lines)


@pytest.mark.parametrize(("opener", "status"), [(2, 0), (1, 1)])
def test_vision_is_told_whose_turn_it_was(opener, status, tmp_path, capsys):
    """Vision took a lone black counter for an O, which is right only if O opened."""
    topics = ("/game/state", "/board", PICTURES)
    (_, time, state), (*_, view), (*_, picture) = (only(topic)(shipped("miss"))[0] for topic in topics)
    black = Table(0, Style.COUNTERS, harshness=0.3).shoot("X../.../...").picture
    board = replace(view.board, rows=3, columns=3, cells=np.array([2, *[0] * 8], np.uint8))
    messages = (
        replace(state, game="tictactoe", to_move=opener, ply=0),
        replace(view, header=picture.header, game="tictactoe", status="steady", board=board),
        replace(picture, data=cv2.imencode(".png", black)[1].ravel()),
    )
    bag = write(tmp_path / "lone", zip(topics, range(time, time + 3), messages, strict=True), types_in("miss"))
    assert replay(capsys, bag)[0] == status


class TestBrokenOnPurpose:
    @pytest.fixture(autouse=True)
    def forget_answers(self):
        """The machine remembers what the rules last said, and these tests change the rules."""
        partial_moves.move_shown.cache_clear()
        yield
        partial_moves.move_shown.cache_clear()

    def test_vision_that_swaps_the_colours(self, capsys, monkeypatch):
        track, swap = ChipReader.track, str.maketrans("RY", "YR")

        def swapped(reader, frame):
            reading = track(reader, frame)
            return replace(reading, rows=tuple(row.translate(swap) for row in reading.rows))

        monkeypatch.setattr(ChipReader, "track", swapped)
        rows = [line[-7:] for line in assert_different(capsys, SHIPPED / "miss", "vision").splitlines()[2:]]
        assert [row.translate(swap) for row in rows[:6]] == rows[6:] != rows[:6]

    def test_vision_that_is_blind(self, capsys, monkeypatch):
        monkeypatch.setattr(ChipReader, "track", lambda *_: Reading(Status.NO_BOARD, "I see nothing."))
        assert_different(capsys, SHIPPED / "win", "vision", "I see nothing.")

    def test_vision_that_misses_only_the_last_chip(self, capsys, monkeypatch):
        track = ChipReader.track

        def unsure(reader, frame):
            reading = track(reader, frame)
            return replace(reading, status=Status.UNSURE) if reading.text.count(".") == 38 else reading

        monkeypatch.setattr(ChipReader, "track", unsure)
        assert_different(capsys, SHIPPED / "miss", "vision")

    @pytest.mark.parametrize("name", ["win", "loss", "resume"])
    def test_rules_that_see_no_win(self, name, capsys, monkeypatch, tmp_path):
        monkeypatch.setattr(LineRules, "outcome", lambda *_: None)
        monkeypatch.setattr(TodaysBrain, "compare", lambda *_: None)
        assert_different(capsys, copied(name, tmp_path, only("/game/events")), "game logic", "recorded: result")

    def test_rules_whose_pop_leaves_the_column_hanging(self, capsys, monkeypatch, tmp_path):
        def apply(_, board, colour, move):
            return board.with_cell(move.row, move.column, 0 if board.at(move.row, move.column) else colour)

        monkeypatch.setattr(type(GAMES["popout"]), "apply", apply)
        monkeypatch.setattr(TodaysBrain, "compare", lambda *_: None)
        assert_different(capsys, copied("popout", tmp_path, only("/game/events")), "game logic", "recorded: accept d")

    def test_rules_that_disagree_with_the_referees_positions(self, capsys, monkeypatch):
        monkeypatch.setattr(LineRules, "apply", lambda _, board, colour, move: board.with_cell(0, move.column, colour))
        assert_different(capsys, SHIPPED / "resume", "rules", "move 1 (4) gave")

    def test_rules_that_disagree_with_a_checkpoint(self, capsys, tmp_path):
        def wrongly_drawn(messages):
            topic, time, checkpoint = only("/game/events")(messages)[0]
            state = json.loads(checkpoint.fields)["state"] | {"begun": True, "outcome": {"winner": None}}
            return [(topic, time, replace(checkpoint, fields=json.dumps({"state": state})))]

        assert_different(capsys, copied("win", tmp_path, wrongly_drawn), "rules", "a draw", "the game goes on")

    def test_logic_that_never_retries(self, capsys, monkeypatch, tmp_path):
        monkeypatch.setattr(act, "_confirm", lambda state: (state, ()))
        assert_different(capsys, copied("miss", tmp_path, only("/game/events")), "game logic", "attempt 2")

    def test_logic_that_crashes(self, capsys, monkeypatch, tmp_path):
        monkeypatch.setattr(machine, "_answered", lambda *_: 1 / 0)
        assert_different(capsys, copied("miss", tmp_path, only("/game/events")), "game logic", "ZeroDivisionError")

    def test_a_brain_that_blunders(self, capsys, monkeypatch, tmp_path):
        monkeypatch.setattr("c4_brain.proving.pick", lambda rules, moves, *_: rules.moves(rules.start())[0])
        assert_different(
            capsys, copied("win", tmp_path, only("/game/events")), "brain", "at move 1", "now:      play 1"
        )


class TestNoDifference:
    def test_slower_vision_and_quicker_logic(self, capsys, monkeypatch):
        monkeypatch.setattr(watcher, "STEADY_S", 0.8)
        confirm = act._confirm

        def hasty(state):
            decided, commands = confirm(replace(state, settings=replace(state.settings, confirm_time=0.5)))
            return replace(decided, settings=state.settings), commands

        monkeypatch.setattr(act, "_confirm", hasty)
        assert replay(capsys, SHIPPED / "miss")[0] == 0

    def test_a_move_of_equal_value_but_not_a_worse_one(self):
        rules, findings = GAMES["connect4"], Report("")
        position = rules.position_after("445566")  # 3 and 7 both win
        today = TodaysBrain(Brain(), findings)

        def recorded(move):
            return Answered(1, 6, rules.parse_move(position, move), level="medium", seed=1, nodes=10**5)

        assert [today.compare(rules, position, recorded(move)) for move in "37"] == [None, None]
        assert len(findings.notes) == 1
        assert "as good as" in findings.notes[0]
        assert today.compare(rules, position, recorded("1"))[0].startswith("play 1, worth")

    def test_another_popout_guess_or_a_slower_proof_but_not_another_result(self):
        rules, findings = GAMES["popout"], Report("")
        today = TodaysBrain(Brain(book=False), findings)

        def difference(moves, move, **answer):
            position = rules.position_after(moves)
            then = Answered(1, position.ply, rules.parse_move(position, move), level="perfect", nodes=9000, **answer)
            return today.compare(rules, position, then)

        assert difference("1", "7") is None
        assert "only a guess" in findings.notes[0]
        assert [difference("3344", move, score=30, proven=True) for move in "25"] == [None, None]
        assert all(difference("3344", move, score=-30, proven=True) for move in "25")

    def test_the_replay_goes_on_from_the_recorded_move(self, capsys, monkeypatch, tmp_path):
        answer = Brain.answer

        def first_column(brain, position, *args, **options):
            return replace(answer(brain, position, *args, **options), move=GAMES["connect4"].moves(position)[0])

        monkeypatch.setattr(Brain, "answer", first_column)
        monkeypatch.setattr(TodaysBrain, "_values", lambda *_: [0, 0])
        status, out, _ = replay(capsys, copied("win", tmp_path, only("/game/events")))
        assert (status, f"{moves_of('win')}, the robot won" in out, "would now be 1" in out) == (0, True, True)

    def test_searches_get_the_recorded_seed_and_nodes_and_no_clock(self, capsys, monkeypatch, tmp_path):
        asked, answer = [], Brain.answer
        monkeypatch.setattr(Brain, "answer", lambda *args, **options: asked.append(options) or answer(*args, **options))
        bag = copied("loss", tmp_path, only("/game/events"))
        replay(capsys, bag)
        answers = [json.loads(event.fields) for *_, event in read(bag) if event.kind == "Answered"]
        assert asked == [{"game": "connect4", "seed": each["seed"], "node_limit": each["nodes"]} for each in answers]


def with_another_field(store, *kinds):
    """The types, as they would be with a field put in after the header."""
    definitions = dict(store.fielddefs)
    for kind in kinds:
        constants, members = definitions[kind]
        _, novelty = get_types_from_msg("string novelty", kind)[kind]
        definitions[kind] = (constants, [members[0], *novelty, *members[1:]])
    grown = get_typestore(Stores.EMPTY)
    grown.register(definitions)
    return grown


def test_bags_are_decoded_by_their_own_definitions(capsys, tmp_path):
    kinds = ("c4_interfaces/msg/GameEvent", "c4_interfaces/msg/BoardView")
    store = with_another_field(types_in("miss"), *kinds)

    def grown(message):
        if message.__msgtype__ not in kinds:
            return message
        values = {each.name: getattr(message, each.name) for each in fields(message)}
        return store.types[message.__msgtype__](**values, novelty="shifts every later field")

    bag = write(tmp_path / "miss", [(*each[:2], grown(each[2])) for each in shipped("miss")], store)
    assert replay(capsys, bag)[1].replace(str(bag), "") == replay(capsys, SHIPPED / "miss")[1].replace(
        str(SHIPPED / "miss"), ""
    )
    assert only("/board")(read(bag))[0][2].novelty


class TestBagsFromElsewhere:
    def filmed(self, folder, name, storage, topics=("/usb_cam/image_raw",), flip=False):
        """A camera's raw frames alone: each kept picture is held for three."""
        store = get_typestore(Stores.ROS2_JAZZY)
        frames = []
        for *_, picture in only(PICTURES)(shipped(name)):
            pixels = cv2.imdecode(picture.data, cv2.IMREAD_COLOR)[:, :: -1 if flip else 1, ::-1]
            height, width = pixels.shape[:2]
            header = replace(picture.header, stamp=replace(picture.header.stamp, sec=0, nanosec=0))
            frames += 3 * [
                store.types["sensor_msgs/msg/Image"](header, height, width, "rgb8", 0, 3 * width, pixels.ravel())
            ]
        messages = [(topic, 10**9 + number * 10**8, frame) for number, frame in enumerate(frames) for topic in topics]
        return write(folder / "film", messages, store, storage)

    @pytest.mark.parametrize(
        ("name", "storage", "game", "ending"),
        [
            ("win", StoragePlugin.MCAP, "connect4", "the red chips won"),
            ("cheat", StoragePlugin.SQLITE3, "connect4", "unfinished"),
            ("popout", StoragePlugin.SQLITE3, "popout", "unfinished"),
        ],
    )
    def test_a_camera_alone_gives_the_game(self, name, storage, game, ending, capsys, tmp_path):
        status, out, _ = replay(capsys, self.filmed(tmp_path, name, storage), "--game", game)
        assert (status, "No legal move led to" in out) == ((1, True) if name == "cheat" else (0, False))
        assert f"  {game} {moves_of(name)}, {ending}\n" in out

    def test_an_old_sqlite_bag_with_no_definitions_and_a_mirrored_camera(self, capsys, tmp_path):
        bag = self.filmed(tmp_path, "miss", StoragePlugin.SQLITE3, flip=True)
        with closing(sqlite3.connect(bag / "film.db3")) as database, database:
            database.execute("DELETE FROM message_definitions")
        assert f"connect4 {moves_of('miss')}," in replay(capsys, bag / "film.db3", "--mirrored")[1]

    def test_two_cameras_need_a_choice(self, capsys, tmp_path):
        bag = self.filmed(tmp_path, "miss", StoragePlugin.MCAP, ("/a/image", "/b/image"))
        status, _, err = replay(capsys, bag)
        assert (status, "choose /a/image or /b/image with --camera" in err) == (2, True)
        assert replay(capsys, bag, "--camera", "b/image")[0] == 0

    def test_two_robots_in_one_sqlite_bag(self, capsys, tmp_path):
        messages = [(f"/{name}{each[0]}", *each[1:]) for name in ("cheat", "miss") for each in shipped(name)]
        bag = write(tmp_path / "both", messages, types_in("miss"), StoragePlugin.SQLITE3)
        status, out, _ = replay(capsys, bag)
        assert status == 0
        assert f"{bag} /cheat: same" in out
        assert f"{bag} /miss: same (5 boards" in out

    def test_a_killed_recorders_file_with_no_metadata(self, capsys, tmp_path):
        (tmp_path / "cut").mkdir()
        (tmp_path / "cut/cut_0.mcap").write_bytes(next((SHIPPED / "miss").glob("*.mcap")).read_bytes()[:-200])
        status, out, _ = replay(capsys, tmp_path / "cut")
        assert (status, "cut off" in out, "same (5 boards" in out) == (0, True, True)


def test_visions_parameters_come_from_the_bag_unless_given(capsys, tmp_path):
    def mirrored(messages):
        for topic, time, message in messages:
            if topic == PICTURES:
                pixels = cv2.imdecode(message.data, cv2.IMREAD_COLOR)[:, ::-1]
                message = replace(message, data=cv2.imencode(".png", pixels)[1].ravel())
            elif topic == "/recorder/notes":
                message = replace(message, data=json.dumps(json.loads(message.data) | {"mirrored": True}))
            yield topic, time, message

    bag = copied("miss", tmp_path, mirrored)
    assert [replay(capsys, bag, *flags)[0] for flags in ([], ["--no-mirrored"], ["--colours", "yellow,red"])] == [
        0,
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("files", "bags"),
    [
        ("ann/win/a.mcap bob/metadata.yaml cy.db3 dee.zip notes.txt", "ann/win bob cy.db3 dee.zip"),
        ("ann.mcap bob.mcap", "ann.mcap bob.mcap"),
        ("ann.mcap bob/a_0.db3.zstd", "bob/a_0.db3.zstd ann.mcap"),
        ("team_1.mcap team_2.mcap", "team_1.mcap team_2.mcap"),
        ("long_0.mcap long_1.mcap ._long_0.mcap", "."),
        ("win/a.mcap win.tar.gz __MACOSX/win/._a.mcap episodes/1/a.mcap", "win"),
        ("ann.mcap bob/a/b/c/d/e/f/g/win/a.mcap", "bob/a/b/c/d/e/f/g/win ann.mcap"),
    ],
)
def test_bags_are_found_as_people_hand_them_in(files, bags, tmp_path):
    for file in (tmp_path / name for name in files.split()):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    (tmp_path / "loop").symlink_to(tmp_path)
    assert find_bags(tmp_path) == [tmp_path / name for name in bags.split()]


@pytest.mark.parametrize("name", ["team #1", "why?", "100%41"])
def test_a_database_is_read_whatever_its_folder_is_called(name, capsys, tmp_path):
    bag = copied("miss", tmp_path, list, StoragePlugin.SQLITE3).rename(tmp_path / name)
    assert replay(capsys, bag)[1].startswith(f"{bag}: same (5 boards, 8 decisions, 2 searches)")


def test_what_a_killed_recorder_left_in_the_databases_log_is_replayed_too(capsys, tmp_path):
    whole = copied("miss", tmp_path, list, StoragePlugin.SQLITE3)
    with closing(sqlite3.connect(whole / "miss.db3")) as database:
        database.executescript(
            """CREATE TEMP TABLE late AS SELECT * FROM messages WHERE id > (SELECT count(*) / 2 FROM messages);
            DELETE FROM messages WHERE id IN (SELECT id FROM late);
            PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
            INSERT INTO messages SELECT * FROM late;"""
        )
        bag = shutil.copytree(whole, tmp_path / "killed")
    before = {file: file.read_bytes() for file in bag.iterdir()}
    assert replay(capsys, bag)[1].startswith(f"{bag}: same (5 boards, 8 decisions, 2 searches)")
    assert {file: file.read_bytes() for file in bag.iterdir()} == before


def test_bad_input_gets_a_sentence_and_the_other_bags_are_still_replayed(capsys, tmp_path):
    def edited(topic, **changes):
        return lambda messages: [(*each[:2], replace(each[2], **changes)) for each in only(topic)(messages)]

    newer = shutil.copytree(SHIPPED / "miss", tmp_path / "newer")
    (newer / "metadata.yaml").write_text((newer / "metadata.yaml").read_text().replace("format: '1'", "format: '4'"))
    damaged = shutil.copytree(SHIPPED / "miss", tmp_path / "damaged")
    with next(damaged.glob("*.mcap")).open("r+b") as file:
        file.seek(90)
        file.write(bytes(64))
    (tmp_path / "empty").mkdir()
    for name in ("text.mcap", "text.db3", "text.txt"):
        (tmp_path / name).write_text("a shopping list")
    (tmp_path / "half.mcap").write_bytes(next((SHIPPED / "miss").glob("*.mcap")).read_bytes()[:2000])
    (tmp_path / "miss.zip").touch()
    black = cv2.imencode(".png", np.zeros((48, 64, 3), np.uint8))[1].ravel()
    complaints = {
        tmp_path / "absent": "no such file",
        tmp_path / "empty": "not a bag",
        tmp_path / "text.txt": "not a bag",
        tmp_path / "text.mcap": "not an MCAP file",
        tmp_path / "half.mcap": "cut off",
        tmp_path / "miss.zip": "unpack it",
        tmp_path / "text.db3": "cannot be read",
        damaged: "cannot be read",
        newer: "format 4",
        copied("win", tmp_path, only("/mood")): "nothing to replay",
        copied("loss", tmp_path, edited("/game/events", kind="Prophecy")): "newer c4",
        copied("cheat", tmp_path, edited(PICTURES, data=black)): "dark",
        copied("resume", tmp_path, edited("/game/events", kind="Tick")): "no checkpoint",
    }
    status, out, err = replay(capsys, *complaints, SHIPPED / "miss")
    assert (status, out.count(": same")) == (2, 1)
    for line, (path, complaint) in zip(err.splitlines(), complaints.items(), strict=True):
        assert line.startswith(f"c4 replay: {path}: ")
        assert complaint in line
