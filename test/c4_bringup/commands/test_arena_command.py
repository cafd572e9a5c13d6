"""`c4 arena` from its command line to its files."""

import argparse
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from c4_brain.arena import judge
from c4_brain.arena.records import Effort, Winner, read_records
from c4_bringup.commands import arena as arena_command
from c4_graph.errors import UsageError
from c4_rules import GAMES, Colour


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def arena(words):
    parser = argparse.ArgumentParser()
    arena_command.add_arguments(parser)
    return arena_command.run(parser.parse_args(words.split()))


def games(folder):
    return sorted(read_records(Path(folder, "games.csv")), key=lambda record: record.number)


def test_a_run_gives_tables_a_plot_and_a_csv_that_reports_the_same(capsys):
    before = set(psutil.Process().children())
    assert arena("perfect random --game tictactoe --games 18 --move-time 60 --jobs 1") == 0
    assert set(psutil.Process().children()) <= before
    output = capsys.readouterr()
    assert "18/18" in output.err
    perfect, random = (line.split() for line in output.out.splitlines()[3:5])
    assert (perfect[0], perfect[5], perfect[-3:]) == ("perfect", "0", ["100.0%"] * 3)
    assert float(random[-3].rstrip("%")) < 90
    assert {record.opening for record in games("arena-1")} == set("123456789")
    assert Path("arena-1/arena.png").read_bytes().startswith(b"\x89PNG")
    assert arena("--report arena-1/games.csv") == 0
    assert capsys.readouterr().out == output.out


@pytest.fixture
def no_plot(monkeypatch):
    monkeypatch.setattr("c4_brain.arena.plot.draw", lambda *_: None)


def test_games_are_legal_and_the_same_on_any_number_of_cores(no_plot):
    for jobs in (1, 2):
        arena(f"density random --game popout --games 8 --move-time 60 --no-judge --jobs {jobs}")
    one, two = ([replace(record, efforts=None) for record in games(folder)] for folder in ("arena-1", "arena-2"))
    assert one == two
    rules = GAMES["popout"]
    for record in one:
        winner = rules.outcome(rules.position_after(record.moves)).winner
        assert winner == {Winner.FIRST: Colour.RED, Winner.SECOND: Colour.YELLOW, Winner.DRAW: None}[record.winner]


def test_the_judge_tells_a_lost_value_from_a_slower_win():
    _, judgement = judge.load("tictactoe")
    # O's 2 loses a drawn game, and its 3 hastens the loss. X's 4 keeps the win, but 9 would have won at once.
    first, second = judgement(("12534", 1))
    assert first == Effort(judged=2, kept_result=2, kept_score=1)
    assert second == Effort(judged=2, kept_result=1, kept_score=0)


@pytest.mark.parametrize(
    ("body", "seconds", "code"),
    [
        ("import os; os._exit(1)", 60, "player_crashed"),
        ("import time; time.sleep(600)", 0.1, "player_timeout"),
        ("return 0", 60, "player_illegal_move"),
    ],
)
def test_a_bad_player_forfeits_each_game_and_the_run_goes_on(capsys, no_plot, body, seconds, code):
    Path("$bad$.py").write_text(f"def choose(rules, position, rng, seconds):\n    {body}\n")
    assert arena(f"$bad$.py random --games 2 --move-time {seconds} --no-judge --jobs 1") == 0
    assert [(record.winner, record.forfeit) for record in games("arena-1")] == [("second", code), ("first", code)]
    assert f"$bad$ forfeited 2 ({code})" in capsys.readouterr().out


def test_ctrl_c_keeps_and_reports_the_games_so_far():
    Path("crier.py").write_text(
        "from itertools import count\ncalls = count()\n"
        "def choose(rules, position, rng, seconds):\n"
        "    if next(calls) == 50: print('well under way')\n"
        "    return rules.moves(position)[0]\n"
    )
    words = "-m c4_bringup arena crier.py random --games 1000000 --move-time 60 --no-judge --jobs 1"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        assert any("well under way" in line for line in process.stderr)
        assert len(Path("arena-1/games.csv").read_text().splitlines()) > 2
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert process.returncode == 130
    assert "Traceback" not in err
    assert out.startswith(f"connect4: {len(games('arena-1')):,} games")


def test_trained_weights_enter_the_arena(capsys, no_plot):
    assert arena("--train pupil.npz --game tictactoe --games 200") == 0
    assert "200/200" in capsys.readouterr().err
    assert arena("pupil.npz random --game tictactoe --games 2 --move-time 60 --no-judge --jobs 1") == 0
    assert [(record.first, record.forfeit) for record in games("arena-1")] == [("pupil", ""), ("random", "")]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("minimax", "at least two"),
        ("minimax minimax", "entered twice"),
        ("minimax nobody", "no player or level 'nobody'; choose from easy"),
        ("minimax newell-simon", "plays tictactoe, not connect4"),
        ("minimax absent.py", "no file absent.py"),
        ("--games 3", "must be even"),
        ("--opening 7", "from 0 to 6"),
        ("--out old", "earlier run"),
        ("--report absent.csv", "cannot read"),
        ("--train weights.txt", "ends in .npz"),
        ("--train old/pupil.npz", "File exists"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(words, complaint):
    Path("old").mkdir()
    kept = [Path("old/games.csv"), Path("old/pupil.npz")]
    for path in kept:
        path.write_text("precious")
    with pytest.raises(UsageError, match=complaint):
        arena(words)
    assert [path.read_text() for path in kept] == ["precious"] * 2
    assert list(Path().iterdir()) == [Path("old")]
