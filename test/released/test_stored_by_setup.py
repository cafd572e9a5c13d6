"""What the set-up and the booth of release e4ca81f stored still opens whole. Mend the code, never the files.

They come from simulated SO-101s. Only the name of the arm's port has been changed, to that of a real one.
rigs_as_read.json holds what the release itself made of each rig.
"""

import json
import shutil
from dataclasses import asdict
from datetime import date
from pathlib import Path

import pytest

from c4_arm.moves.journal import ArmJournal, Entry
from c4_arm.rig import rig_file
from c4_bringup import graph
from c4_bringup.options import Options
from c4_graph.journal import Journal
from c4_interfaces.msg import GameState
from c4_ui.booth import Tally
from released.test_stored_files import without_additions

GAMES = ("connect4", "tictactoe")


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(Path(__file__).with_name("files") / "e4ca81f", tmp_path / "files")


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_rig_means_what_it_meant_and_still_drives_a_real_arm(files, game):
    path = files / f"{game}.yaml"
    released = json.loads((files / "rigs_as_read.json").read_text())[path.name]
    assert released["sections"]["arm"].pop(f"{game}.aim_range") == released["layouts"][game].pop("aim_range") > 0
    assert rig_file.load(path) == released["sections"]
    layouts = json.loads(json.dumps(asdict(rig_file.load_rig(path)), default=str))["layouts"]
    assert without_additions(layouts, released["layouts"]) == released["layouts"]
    nodes = graph.parameters(Options(game=game, rig=str(path)), files)
    assert (nodes["arm"]["feetech.port"], "sim" in nodes) == ("/dev/ttyACM0", False)


def test_the_arm_keeps_its_stop_and_its_chips(files):
    journal = ArmJournal(Journal(files / "arm.json"))
    assert journal.entry == Entry(stopped=True, chips={"connect4": 17, "tictactoe": 5})


@pytest.mark.parametrize(("day", "counts"), [(30, (1, 1, 0)), (31, (1, 2, 1))])
def test_the_booth_keeps_each_days_tally(files, day, counts):
    tally = Tally(str(files / "tally.json"), pytest.fail, lambda: date(2026, 12, day))
    counted = GameState(game_id=1798700000002, phase=GameState.OVER, result=GameState.ROBOT)
    assert tally.follow(counted) == dict(zip(("opponent", "robot", "draw"), counts, strict=True))
