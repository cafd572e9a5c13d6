"""`c4 arena` from its command line to its files."""

import argparse
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from c4_brain.arena import judge
from c4_brain.arena.entrants import named
from c4_brain.arena.records import Effort, Record, RecordWriter, Winner, read_records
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


LEFTMOST = "def choose(rules, position, rng, seconds):\n    return rules.moves(position)[0]\n"


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("x/a/player.py x/b/player.py x/b/other.py", "a/player b/player other"),
        ("a/src/p.py b/src/p.npz", "a/src/p b/src/p"),
        ("a/minimax.py minimax", "a/minimax minimax"),
        ("ann=p.py bob=p.py x/ann.py", "ann bob x/ann"),
        ("depth=4.py deep=depth=4.py", "depth=4 deep"),
    ],
)
def test_each_entrant_gets_a_name_of_its_own(words, names):
    Path("depth=4.py").touch()
    assert list(named(words.split(), taken=["minimax"])) == names.split()


def test_a_class_plays_on_while_its_broken_entries_forfeit(capsys, no_plot):
    for team, source in {"teamA": LEFTMOST, "teamB": "def choose(:", "teamC": "GAMES = 'popout'\n" + LEFTMOST}.items():
        Path(team).mkdir()
        Path(team, "player.py").write_text(source)
    Path("torn.npz").write_text("no weights")
    entrants = "teamA/player.py teamB/player.py Cy=teamC/player.py torn.npz random"
    assert arena(f"{entrants} --games 2 --move-time 60 --no-judge --jobs 1") == 0
    faults = {"teamB/player": "bad_player_file", "Cy": "wrong_game", "torn": "bad_player_file"}
    records = games("arena-1")
    assert len(records) == 20
    for record in records:
        loser = record.second if record.winner is Winner.FIRST else record.first
        assert record.forfeit == faults.get(loser, "")
        assert bool(record.forfeit) == (record.first in faults or record.second in faults)
    assert "teamB/player cannot play, and forfeits its games: player.py: SyntaxError" in capsys.readouterr().err


def test_an_accented_name_plays_and_is_reported_in_an_ascii_locale():
    Path("p.py").write_text(LEFTMOST)
    words = "-m c4_bringup arena Zoë=p.py random --games 2 --move-time 60 --no-judge --jobs 1"
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, *words.encode().split()], env=ascii_only, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    assert rb"Zo\xeb" in done.stdout
    assert [(record.first, record.forfeit) for record in games("arena-1")] == [("Zoë", ""), ("random", "")]


def test_a_large_field_is_ranked_whole_but_drawn_in_part(capsys, monkeypatch):
    def report_on(players):
        with Path("games.csv").open("w", newline="") as file:
            writer = RecordWriter(file)
            for number in range(1, players):
                writer.write(Record("connect4", number, 0, "champion", f"team{number}", Winner.FIRST, "", ""))
        return arena("--report games.csv")

    drawn = []
    monkeypatch.setattr("c4_brain.arena.plot.draw", lambda *arguments: drawn.extend(arguments))
    assert report_on(120) == 0
    _, ranking, cross_table = (part.splitlines() for part in capsys.readouterr().out.split("\n\n"))
    assert (len(ranking), len(cross_table)) == (121, 102)
    assert (len(drawn[0]), drawn[0][0].name) == (30, "champion")
    assert "strongest 30 of 120" in drawn[1]
    with pytest.raises(UsageError, match="at most 2,000 players"):
        report_on(2001)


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
    assert arena("pupil.npz twin=pupil.npz --game tictactoe --games 2 --move-time 60 --no-judge --jobs 1") == 0
    assert [(record.first, record.forfeit) for record in games("arena-1")] == [("pupil", ""), ("twin", "")]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("minimax", "at least two"),
        ("minimax minimax", "entered twice"),
        ("minimax nobody", "no player or level 'nobody'; choose from easy"),
        ("minimax newell-simon", "plays tictactoe, not connect4"),
        ("minimax absent.py", "no file absent.py"),
        ("minimax ann=absent.py", "no file absent.py"),
        ("minimax ann=random", "must be a .py or .npz file"),
        ("minimax =a.py", "needs a name"),
        ("minimax easy=a.py", "already a player called easy"),
        ("ann=a.py ann=b.py", "ann is entered twice"),
        ("a.py ./a.py", "a is entered twice"),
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
