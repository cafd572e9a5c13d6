"""Brackets for any number of teams, and results that outlive the host."""

import io
import json
from collections import Counter
from random import Random

import pytest

from c4_graph.errors import UsageError
from c4_referee.codec import Frame
from c4_referee.host import results_file
from c4_referee.host.contests import enter, run_tournament
from c4_referee.host.game import Reason
from c4_referee.host.players import KeyboardPlayer
from c4_referee.host.screen import Screen
from c4_referee.host.tournament import Played, Tournament
from c4_referee.host.umpire import Umpire
from c4_rules import rules_for

VERSION_1 = """{"format": "c4-tournament", "version": 1, "game": "connect4",
  "seeding": ["Émus", "Owls", "Bats"], "games": [
  {"red": "Owls", "yellow": "Bats", "starter": "Bats", "winner": "Bats", "reason": "four", "moves": "1212121"}]}"""


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7, 8, 9, 33])
def test_all_but_the_champion_lose_once_and_byes_come_first(count):
    rng = Random(count)
    tournament = Tournament.drawn("connect4", [f"team {n}" for n in range(count)], rng)
    while (match := tournament.matches()[-1]).winner is None:
        tournament = tournament.after(
            Played(*match.teams, match.starter(rng), rng.choice([*match.teams, None]), "four", "")
        )
    matches = tournament.matches()
    losers = [team for each in matches for team in each.teams if team != each.winner]
    assert sorted([*losers, match.winner]) == sorted(tournament.seeding)
    assert [each.round for each in matches if len(each.teams) == 1] == [1] * (2**match.round - count)
    assert Counter(each.round for each in matches) == {n: 2 ** (match.round - n) for n in range(1, match.round + 1)}


def test_any_of_seven_teams_may_get_the_one_bye():
    byes = [Tournament.drawn("connect4", "abcdefg", Random(seed)).matches()[:-1] for seed in range(60)]
    assert {match.winner for (match,) in byes} == set("abcdefg")


def hold(path, typed, game="connect4", teams=("Owls", "Bats", "Émus")):
    """Both seats read their moves from one string."""
    screen, keys, rng = Screen(io.StringIO()), io.StringIO("".join(f"{key}\n" for key in typed)), Random(1)
    table = Umpire(rules_for(game), Frame(), 20.0, screen, lambda: None)
    sides = [KeyboardPlayer(place, keys, screen) for place in ("left", "right")]
    run_tournament(table, sides, enter(path, game, teams, rng), path, rng, shared=True)
    return results_file.load(path)


def test_a_draw_is_replayed_with_the_other_team_starting(tmp_path, capsys):
    drawn, won = hold(tmp_path / "cup.json", "12ab" * 21 + "1212121", "popout", ("Owls", "Bats")).games
    assert (drawn.winner, drawn.reason, won.winner) == (None, Reason.DRAW, won.starter)
    assert drawn.starter != won.starter
    first, second, last = capsys.readouterr().out.splitlines()
    assert (first.endswith(" draw"), second.endswith("(four)"), last) == (True, True, f"champion {won.winner}")


def test_an_interrupted_tournament_carries_on(tmp_path, capsys):
    path = tmp_path / "new folder" / "cup.json"
    with pytest.raises(UsageError, match="input ended"):
        hold(path, "1212121" + "33")
    before, printed = results_file.load(path), capsys.readouterr().out
    after = hold(path, "q", teams=("Émus", "Owls", "Bats"))
    assert (after.seeding, after.games[:1], after.games[1].reason) == (before.seeding, before.games, Reason.RESIGNED)
    assert (after.games[1].moves, after.games[1].starter, after.unfinished) == ("33", before.unfinished.starter, None)
    assert capsys.readouterr().out.startswith(printed)
    assert hold(path, "") == after


def begun(starter, moves, yellow="Bats"):
    game = {"red": "Émus", "yellow": yellow, "starter": starter, "moves": moves}
    return json.dumps(json.loads(VERSION_1) | {"unfinished": game})


@pytest.mark.parametrize("starter", ["Émus", "Bats"])
@pytest.mark.parametrize("moves", ["", "1212"])
def test_a_kept_starter_is_not_drawn_again(tmp_path, starter, moves):
    (tmp_path / "cup.json").write_text(begun(starter, moves))
    final = hold(tmp_path / "cup.json", "1212121".removeprefix(moves)).games[-1]
    assert (final.starter, final.winner, final.moves) == (starter, starter, "1212121")


def test_an_overruled_result_does_not_hand_its_moves_to_another_team(tmp_path):
    (tmp_path / "cup.json").write_text(begun("Owls", "44", yellow="Owls"))
    final = hold(tmp_path / "cup.json", "q").games[-1]
    assert (final.yellow, final.moves) == ("Bats", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_version_1_is_read_and_written(tmp_path, encoding):
    path = tmp_path / "cup.json"
    path.write_text(VERSION_1, encoding, newline="\r\n")
    tournament = results_file.load(path)
    assert str(tournament.matches()[-1]) == "round 2: Émus and Bats are to play"
    results_file.save(path, tournament)
    assert json.loads(path.read_bytes()) == json.loads(VERSION_1)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "cup.json").write_text(VERSION_1, encoding)
    with pytest.raises(UsageError, match="save it as UTF-8"):
        hold(tmp_path / "cup.json", "qq")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[1, 2]", "some other file"),
        (begun("Cats", "4"), "does not play"),
        (begun("Bats", "448"), "unfinished game, .*move 3"),
        (begun("Bats", 44), "Expected `str`.*unfinished.moves"),
        (begun("Bats", "1212121"), "is over"),
        (VERSION_1[:90], "line 2"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "version 2"),
        (VERSION_1.replace('"winner": "Bats"', '"winner": "Cats"'), "does not fit"),
        (VERSION_1.replace('"seeding"', '"teams"'), "missing .*`seeding`"),
        (VERSION_1.replace('"games"', '"played"'), "games"),
        (VERSION_1.replace("Émus", "Cats"), "same game and teams"),
        (VERSION_1.replace("connect4", "popout"), "same game and teams"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, text, why):
    path = tmp_path / "cup.json"
    path.write_bytes(text.encode())
    with pytest.raises(UsageError, match=why):
        hold(path, "qq")
    assert path.read_bytes() == text.encode()
