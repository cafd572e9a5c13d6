"""`c4 host` as a person runs it, over real pseudo-terminals."""

import argparse
import io
import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
import serial

from c4_brain import host_players
from c4_brain.brain import Brain
from c4_bringup.commands import host as host_command
from c4_graph.errors import UsageError
from support.cable import PATIENCE, Cable


def host(*words):
    parser = argparse.ArgumentParser()
    host_command.add_arguments(parser)
    return host_command.run(parser.parse_args(map(str, words)))


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def start(stack):
    def process(*words):
        command = [sys.executable, "-m", "c4_bringup", "host", "--turn-limit", "60", *map(str, words)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
        stack.callback(started.kill)
        return started

    return process


def plug_into(process):
    word, path = process.stdout.readline().split()
    assert word == "port"
    return serial.Serial(path, timeout=PATIENCE)


def test_a_port_against_a_pseudo_terminal_of_the_hosts_own(start, stack, tmp_path):
    cable, link = stack.enter_context(Cable(tmp_path / "cable")), tmp_path / "robot"
    link.symlink_to("/dev/pts/999999")  # as a killed host leaves it
    process = start(f"Owls={cable.path}", f"Bats=pty:{link}", "--resume", "12 12", "--first", "red")
    with plug_into(process) as bats:
        assert (cable.read(7), bats.read(7)) == (b"Rs7272S", b"Rw7272W")
        cable.send(b"7")
        assert bats.read() == b"7"
        bats.write(b"3\n")
        assert cable.read() == b"3"
        cable.send(b"7")
        assert process.stdout.readline() == "result red 1212131 four red\n"
        assert bats.read() == b"7"  # the host has waited for this
    assert "Owls wins" in process.communicate()[1]
    assert (process.returncode, link.is_symlink()) == (0, False)


def test_stopping_says_how_to_resume_and_removes_the_link(start, tmp_path):
    process = start(f"pty:{tmp_path / 'robot'}", "player:easy", "--first", "red")
    with plug_into(process) as machine:
        assert machine.read(2) == b"NS"
        machine.write(b"2")
        reply = machine.read().decode()
        process.terminate()
        errors = process.communicate()[1]
    assert f"--resume 6{reply} --first red" in errors
    assert (process.returncode, "Traceback" in errors, list(tmp_path.iterdir())) == (130, False, [])


def test_one_side_plays_the_keyboard_and_lots_decide_who_starts(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("q\n" * 8))
    assert host("player:random", "--games", 8, "--seed", 1) == 0
    results = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [(words[1], words[3]) for words in results] == [("red", "resigned")] * 8
    assert {words[4] for words in results} == {"red", "yellow"}


def test_the_built_in_player_knows_popout(capsys):
    only_a_pop_wins = "--game", "popout", "--resume", "1112233447", "--first", "red"
    assert host("player:perfect", "player:random", *only_a_pop_wins) == 0
    assert capsys.readouterr().out == "result red 1112233447a four red\n"


def test_the_exit_status_follows_the_report_card(capsys):
    assert host("player:perfect", "--tests", "complete-diagonal", "complete-gapped") == 0
    assert capsys.readouterr().out.endswith("passed 8 of 8\n")
    assert host("player:random", "--tests", "--seed", 1) == 1


def test_a_tournament_of_built_in_players(tmp_path, capsys):
    path = tmp_path / "cup.json"
    assert host("player:random", "player:random", "The Owls=player:easy", "--tournament", path, "--seed", 2) == 0
    stored, lines = json.loads(path.read_text()), capsys.readouterr().out.splitlines()
    assert sorted(stored["seeding"]) == ["The Owls", "player:random", "player:random 2"]
    assert (lines[0], lines[-1]) == (
        f"round 1: {stored['seeding'][0]} has a bye",
        f"champion {stored['games'][-1]['winner']}",
    )


def test_built_in_teams_share_one_brain(tmp_path, monkeypatch):
    brains = []
    monkeypatch.setattr(host_players, "Brain", lambda **options: brains.append(Brain(**options)) or brains[-1])
    assert host("player:easy", "player:random", "player:random", "--tournament", tmp_path / "cup.json") == 0
    assert len(brains) == 1


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_an_interrupted_tournament_game_is_resumed_with_r(start, tmp_path, stop):
    path = tmp_path / "cup.json"
    drawn = {"format": "c4-tournament", "version": 1, "game": "connect4", "seeding": ["Owls", "Bats"], "games": []}
    path.write_text(json.dumps(drawn))
    command = "Owls=pty", "Bats=pty", "--tournament", path, "--seed"
    process = start(*command, 1)
    with plug_into(process) as owls, plug_into(process) as bats:
        assert (owls.read(2), bats.read(2)) == (b"NS", b"NW")
        for mover, other, byte in ((owls, bats, b"1"), (bats, owls, b"2"), (owls, bats, b"3")):
            mover.write(byte)
            assert other.read() == byte
        getattr(process, stop)()
        assert "--resume" not in process.communicate()[1]
    process = start(*command, 0)  # this lot would fall to Bats
    with plug_into(process) as owls, plug_into(process) as bats:
        assert (owls.read(6), bats.read(6)) == (b"Rs123W", b"Rw123S")


def player_file(path, line):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"def choose(rules, position, rng, seconds):\n    {line}\n")
    return f"player:{path}"


@pytest.mark.parametrize("file", ["player.py", "minimax.py"])  # the second is a built-in player's name too
def test_two_files_of_one_name_play_their_own_moves(tmp_path, capsys, file):
    one, two = (player_file(tmp_path / f"team{n}" / file, f"return {n}") for n in (1, 2))
    assert host(one, f"Bats={two}", "--first", "yellow") == 0
    out, errors = capsys.readouterr()
    assert (out, "Bats wins" in errors) == ("result yellow 2121212 four yellow\n", True)


def test_broken_files_forfeit_and_the_tournament_goes_on(tmp_path, capsys):
    lines = {"Typo": "return (", "Crash": "1 / 0", "Nine": "return 9", "Good": "return rules.moves(position)[0]"}
    sides = [f"{team}={player_file(tmp_path / team / 'player.py', line)}" for team, line in lines.items()]
    assert host(*sides, "--tournament", tmp_path / "cup.json", "--seed", 1) == 0
    out, errors = capsys.readouterr()
    assert out.endswith("champion Good\n")
    for loss in ("Typo (broken)", "Crash (broken)", "Nine (illegal)"):
        assert f"beats {loss}" in out
    assert "Typo/player.py forfeits its games" in errors
    assert "player.py, line 2: ZeroDivisionError" in errors


def test_a_file_that_hangs_loses_on_time(tmp_path, capsys):
    sleeper = player_file(tmp_path / "sleeper.py", "import time; time.sleep(600)")
    assert host(sleeper, "keyboard", "--first", "red", "--turn-limit", 0.05) == 0
    assert capsys.readouterr().out == "result yellow - overtime red\n"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("./absent", "no serial port ./absent"),
        ("pty:notes", "cannot make the link notes"),
        ("pty:a pty:a", "named twice"),
        ("A=pty A=pty", "two sides are called"),
        ("A=", "not a side"),
        ("player:nobody", "nobody"),
        ("player:absent.py", "absent.py: there is no such file"),
        ("player:~no-such-user/a.py", "a.py: there is no such file"),
        ("pty pty pty", "--tournament"),
        ("pty --resume 448", "move 3"),
        ("pty --resume 1212121", "game is over"),
        ("pty --to-move red", "needs --resume"),
        ("pty --tests gapped", "no test gapped"),
        ("pty pty --tests", "one side"),
        ("pty --tests --games 2", "choose one"),
        ("pty --games 0", "1 or more"),
        ("pty --turn-limit nan", "above 0"),
        ("pty --pause -1", "from 0"),
        ("pty --tournament cup", "at least two"),
        ("pty pty --teams a b", "needs --tournament"),
        ("pty pty --tournament cup --teams a b a", "two teams are called"),
        ("pty pty --tournament notes", "cannot carry on"),
        ("pty pty --tournament notes/cup", "cannot save"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").write_text("kept")
    with pytest.raises(UsageError, match=why):
        host(*words.split())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]
