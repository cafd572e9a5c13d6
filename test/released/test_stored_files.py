"""What release 2f771f9 wrote or shipped still opens whole. Mend the code, never the files.

rigs_as_read.json holds what the release itself made of each rig. greedy.py is the player in its manual.
"""

import hashlib
import json
import shutil
from dataclasses import asdict, astuple
from pathlib import Path

import pytest

from c4_arm.moves.journal import ArmJournal, Entry, Grasp, Stage
from c4_arm.rig import rig_file
from c4_brain.arena.records import Effort, Record, Winner, read_records
from c4_brain.players.learner import Network
from c4_brain.players.roster import Roster
from c4_bringup import cli
from c4_graph.journal import Journal
from c4_referee.host import results_file
from c4_rules import rules_for

FILES = Path(__file__).with_name("files")
RIGS = json.loads((FILES / "rigs_as_read.json").read_text())
CUP = [
    ("Émus", "Bats", "Bats", "Émus", "four", "453223131363"),
    ("Owls", "Émus", "Owls", "Émus", "four", "676677277665254525"),
]


def without_additions(today, released):
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: without_additions(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(without_additions, today, released))
    return pytest.approx(today, abs=1e-9) if isinstance(today, float) else today


def test_the_released_bags_are_unchanged():
    """The replay tests open these bags, and prove the promise only while nobody records them anew."""
    sums = [line.split() for line in (FILES / "bags.sha256").read_text().splitlines()]
    assert len(sums) == 12
    for digest, name in sums:
        assert hashlib.sha256((FILES.parents[1] / "bags" / name).read_bytes()).hexdigest() == digest, name


@pytest.mark.parametrize("name", RIGS)
def test_a_rig_means_what_it_meant(name):
    assert rig_file.load(FILES / name) == RIGS[name]["sections"]
    rig = json.loads(json.dumps(asdict(rig_file.load_rig(FILES / name)), default=str))
    released = RIGS[name]["rig"]
    if model := released["model"]:  # its own lengths are now in the URDF, and the solved poses show them
        released = released | {"model": {key: model[key] for key in model if key.startswith(("joints", "tool", "fin"))}}
    assert without_additions(rig, released) == released


def test_the_arms_journal_keeps_its_stop_chips_and_move(tmp_path):
    journal = ArmJournal(Journal(Path(shutil.copy(FILES / "arm.json", tmp_path))))
    assert journal.entry == Entry(
        stopped=True,
        grasp=Grasp.RELEASING,
        source="connect4",
        colour=2,
        chips={"connect4": 17},
        move=(1798180727037, 7, 1),
        stage=Stage.RELEASED,
        past_games=(1798180700001,),
    )


@pytest.mark.parametrize(("name", "games"), [("cup_finished.json", CUP), ("cup_interrupted.json", CUP[:1])])
def test_a_tournament_opens(name, games):
    cup = results_file.load(FILES / name)
    assert (cup.game, cup.seeding) == ("connect4", ("Owls", "Émus", "Bats"))
    assert [astuple(game)[:6] for game in cup.games] == games


def test_an_interrupted_tournament_carries_on(tmp_path):
    path = Path(shutil.copy(FILES / "cup_interrupted.json", tmp_path))
    sides = [f"{team}=player:random" for team in ("Owls", "Bats", "Émus")]
    assert cli.dispatch("c4", cli.COMMANDS, ["host", *sides, "--tournament", str(path), "--pause=0", "--seed=1"]) == 0
    first, *_, final = results_file.load(path).games
    assert astuple(first)[:6] == CUP[0]
    assert {final.red, final.yellow} == {"Owls", "Émus"}


def test_arena_results_open():
    records = read_records(FILES / "games.csv")
    efforts = (Effort(4, 0.001154), Effort(3, 0.001269))
    assert records[0] == Record(
        "connect4", 1, 1427042813, "density", "greedy", Winner.FIRST, "23", "231213171", efforts=efforts
    )
    assert [getattr(record, record.winner) for record in records] == [*["density"] * 4, "greedy", "random"]


def test_a_trained_learner_keeps_its_weights():
    network = Network.load(FILES / "pupil.npz")
    assert network.grid.rules.name == "tictactoe"
    assert abs(network.weights).sum() == pytest.approx(11.5508, abs=0.001)


@pytest.mark.parametrize(
    ("file", "game", "moves", "win"),
    [("greedy.py", "connect4", "717172", "7"), ("pupil.npz", "tictactoe", "1425", "3")],
)
def test_a_users_player_takes_its_win(file, game, moves, win):
    rules, roster = rules_for(game), Roster([FILES / file])
    position = rules.position_after(moves)
    try:
        choice = roster.choose(Path(file).stem, rules, position)
    finally:
        roster.close()
    assert rules.play(position, choice.move) == rules.position_after(moves + win)
