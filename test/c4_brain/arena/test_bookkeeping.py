"""The schedule, the ratings, the standings and the CSV file."""

import csv
from collections import Counter

import numpy as np
import pytest

from c4_brain.arena.ratings import rate
from c4_brain.arena.records import Effort, Record, RecordWriter, Winner, read_records
from c4_brain.arena.report import cross_table, ranking
from c4_brain.arena.schedule import longest_opening, schedule
from c4_brain.arena.standings import standings
from c4_graph.errors import UsageError
from c4_rules import GAMES

CONNECT4 = GAMES["connect4"]
FORMAT_1 = """\
format,game,number,seed,first,second,winner,opening,moves,forfeit,detail,\
first_moves,first_seconds,first_judged,first_kept_result,first_kept_score,\
second_moves,second_seconds,second_judged,second_kept_result,second_kept_score
1,connect4,1,5,ann,bob,first,12,1212121,,,3,0.006000,3,3,2,2,0.001000,2,1,0
1,connect4,2,6,bob,ann,second,12,12,player_timeout,too slow,0,0.000000,0,0,0,0,0.000000,0,0,0
"""


def test_each_opening_is_played_from_both_seats_and_none_repeats_early():
    pairings = list(schedule(CONNECT4, ["a", "b", "c"], 40, 2, seed=0))
    assert [pairing.number for pairing in pairings] == list(range(1, 121))
    games = Counter((pairing.first, pairing.second, pairing.opening) for pairing in pairings)
    assert set(games.values()) == {1}
    assert all((second, first, opening) in games for first, second, opening in games)


def test_a_pairs_games_depend_on_the_seed_and_not_on_the_field():
    def games(players, seed):
        pairings = schedule(CONNECT4, players, 6, 2, seed)
        return [(one.first, one.opening, one.seed) for one in pairings if "c" not in (one.first, one.second)]

    assert games("ab", 0) == games("cba", 0) != games("ab", 1)


@pytest.mark.parametrize("game", ["connect4", "popout", "tictactoe", "chess"])
def test_openings_never_end_the_game_or_run_out(game):
    rules = GAMES[game]
    for plies in (0, longest_opening(rules)):
        for pairing in schedule(rules, "ab", 100, plies, 0):
            assert rules.position_after(pairing.opening).ply == plies
            assert rules.outcome(rules.position_after(pairing.opening)) is None


def test_three_wins_to_one_is_191_points():
    strong, weak = rate(np.array([[0, 75_000.0], [25_000, 0]]))
    assert strong.elo == pytest.approx(191 / 2, abs=0.2)
    assert weak.elo == pytest.approx(-strong.elo)


def test_clean_sweeps_have_finite_ratings_in_order():
    elos = [rating.elo for rating in rate(np.triu(np.full((6, 6), 1000.0), 1))]
    assert np.isfinite(elos).all()
    assert elos == sorted(elos, reverse=True)


def test_the_intervals_cover_the_truth_nineteen_times_in_twenty():
    truth, rng, covered = np.array([250, 50, -100, -200]), np.random.default_rng(0), []
    for _ in range(300):
        wins = rng.binomial(40, 1 / (1 + 10 ** ((truth[None, :] - truth[:, None]) / 400)))
        ratings = rate(np.triu(wins, 1) + np.tril(40.0 - wins.T, -1))
        covered += [abs(rating.elo - elo) <= rating.margin for rating, elo in zip(ratings, truth, strict=True)]
    assert 0.93 < np.mean(covered) < 0.975


@pytest.mark.parametrize(
    "text",
    [FORMAT_1, "\ufeff" + FORMAT_1.replace("\n", "\r\n\r\n"), FORMAT_1.replace(",", ";").replace(".", ",")],
    ids=["as written", "windows", "semicolons"],
)
def test_a_file_of_format_1_gives_these_tables(tmp_path, text):
    (tmp_path / "games.csv").write_bytes(text.encode())
    table = standings(read_records(tmp_path / "games.csv"))
    ann, bob = (line.split() for line in ranking(table).splitlines()[1:])
    assert ann == ["ann", "140", "+-264", "2", "0", "0", "0", "2.00", "100.0%", "66.6%", "100.0%"]
    assert bob == ["bob", "-140", "+-264", "0", "0", "2", "1", "0.50", "50.0%", "0.0%", "100.0%"]
    assert cross_table(table).splitlines()[2].split() == ["2", "bob", "0-0-2", "."]


def test_a_record_is_on_disk_at_once_and_its_text_stays_text(tmp_path):
    efforts = (Effort(3, 0.25, 2, 1, 0), Effort())
    record = Record("popout", 1, 2, "=1+1", "'é,\"", Winner.DRAW, "", "44d", "player_crashed", "@x\ny", efforts)
    path = tmp_path / "games.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        RecordWriter(file).write(record)
        assert read_records(path) == [record]
    header, row = csv.reader(path.read_text(encoding="utf-8").splitlines(keepends=True))
    assert ",".join(header) == FORMAT_1.splitlines()[0]
    assert not any(cell.startswith(("=", "@")) for cell in row)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("1,connect4,2", "2,connect4,2", "line 3: its format is '2'"),
        ("bob,first", "bob,ann", "line 2: the winner is 'ann'"),
        ("ann,bob", "ann,ann", "two different players"),
        (",3,3,2,", ",3,4,2,", "impossible"),
        (",too slow,0,", ",", "line 3: it has 19 fields"),
        (",3,3,2,", ",3,n/a,2,", "line 2: .*_kept_result is 'n/a'"),
        ("1,connect4,2", "1,connect4,2.000", "line 3: number is '2.000'"),
        ("format,", "", "no column format"),
        ("format,", FORMAT_1.splitlines()[1] + "\nformat,", "line 1: a game stands above the header"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(tmp_path, old, new, complaint):
    (tmp_path / "games.csv").write_text(FORMAT_1.replace(old, new))
    with pytest.raises(UsageError, match=complaint):
        read_records(tmp_path / "games.csv")


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + FORMAT_1.replace(",", ";"),
        FORMAT_1.replace("1,connect4,2", "1.0,connect4,2.0"),
        '"Class 2b, first round\n\n' + FORMAT_1,
        "Ann, Bob, and nobody else" + ";" * 20 + "\n" + FORMAT_1.replace(",", ";"),
    ],
    ids=["Excel's separator line", "pandas' whole numbers", "title", "title from a spreadsheet"],
)
def test_what_other_programs_add_changes_nothing(tmp_path, text):
    (tmp_path / "ours.csv").write_text(FORMAT_1)
    (tmp_path / "theirs.csv").write_text(text)
    assert read_records(tmp_path / "theirs.csv") == read_records(tmp_path / "ours.csv")
