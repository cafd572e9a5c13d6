"""Poses that cannot be right move no arm, and poses that nobody taught move no real one, whatever asks."""

from contextlib import ExitStack, closing, nullcontext

import pytest

from c4_arm.moves.goals import Step
from c4_arm.moves.runner import GoalRunner
from c4_arm.rig import rig_file, schema
from c4_arm.rig.layouts import is_pose
from c4_arm.ros import remote
from c4_bringup import graph
from c4_bringup.cli import COMMANDS, dispatch
from c4_bringup.options import Options
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from support.emulated import CONFIG, SteppedRig, example

RELEASED = CONFIG.parent / "test/released/files"
SWAPPED = {"connect4__column_2__at": [-0.15, -0.07], "connect4__column_3__at": [-0.115, -0.07]}
# From the home switches: home, no dispenser, then column 1 and column 7 with their `over`, just as in the example.
JOGS = [
    *("1 -99", "yes", "2 -9", "", "skip", "1 20", "2 -60", "", "2 60", ""),
    *("1 -100", "1 -100", "1 -10", "2 -60", "", "2 60", "", "skip"),
]


@pytest.fixture
def bench(domain, tmp_path, monkeypatch):
    """Plugs in a machine, and writes its rig. A `real` one is an emulator that does not say so."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(remote, "SEARCH", 0.0)
    with ExitStack() as stack:

        def plug(sections, real=True):
            with monkeypatch.context() as patch:
                if real:
                    patch.setattr("c4_arm.emulators.cable.announced", lambda address: nullcontext())
                machine = stack.enter_context(SteppedRig(sections, monkeypatch))
            machine.path = tmp_path / "rig.yaml"
            rig_file.save(machine.path, machine.sections)
            return machine

        yield plug


def c4(*words):
    return dispatch("c4", COMMANDS, list(map(str, words)))


def teach(monkeypatch, answers, *words):
    """All that c4 said."""
    left, heard = list(answers), []

    class Typist:
        say = staticmethod(heard.append)

        def ask(self, prompt, meanwhile):
            meanwhile()
            return left.pop(0) if left else "quit"

    monkeypatch.setattr("c4_bringup.commands.teach.Console", Typist)
    c4("teach", *words)
    return "\n".join(heard)


def refusal(values, tmp_path, game="connect4"):
    """What `c4 play` and the launch file say of this arm; empty if they start."""
    rig_file.save(tmp_path / "play.yaml", {"arm": values})
    try:
        graph.describe(Options(rig=str(tmp_path / "play.yaml"), game=game, camera="page"), tmp_path)
    except UsageError as error:
        return str(error)
    return ""


def measured(values, *prefixes):
    """With these poses a little elsewhere, as on a real table."""
    values = schema.with_poses(values, {})
    keys = [key for key in values if key.startswith(prefixes) and is_pose(key)]
    return values | {key: [values[key][0] + 0.002, *values[key][1:]] for key in keys}


def as_real(path):
    values = rig_file.load(path)["arm"]
    return values | {"simulated": False} | ({"feetech.port": "/dev/ttyACM0"} if "feetech.port" in values else {})


@pytest.mark.parametrize(
    ("changes", "real", "said"), [(SWAPPED, False, "does not lie between"), ({}, True, "nobody taught")]
)
def test_no_command_and_no_goal_moves_the_arm(bench, tmp_path, capsys, changes, real, said):
    machine = bench(example("grbl", **changes), real)
    for words in (["arm", "fetch", "go_to", "2"], ["doctor", "columns", "--move"]):
        assert c4(*words, "--rig", machine.path) != 0
        text = "".join(capsys.readouterr())
        assert said in text and "c4 teach" in text
    assert said in refusal(machine.sections["arm"], tmp_path)
    assert machine.seen == []
    with closing(GoalRunner(machine.rig, Journal(None))) as arm:  # the node's, however that was started
        arm.start()
        assert arm.reset() is None
        machine.seen.clear()
        for step in ("go_to", "release", "retract"):
            assert said in arm.do(Step(step, "connect4", 0, 1)).problem.text
    assert machine.seen == []


def test_an_arm_is_not_laid_down_in_a_made_up_rest_pose(bench):
    machine = bench({"arm": as_real(CONFIG / "so101.yaml")})
    before = machine.arm.device.position
    assert c4("arm", "reset", "--rig", machine.path) == 0
    assert machine.arm.device.position == pytest.approx(before, abs=0.05)


@pytest.mark.parametrize("name", ["grbl", "epson"])
def test_an_example_drives_its_emulator(bench, name):
    machine = bench(example(name), real=False)
    assert c4("arm", "go_to", "2", "--rig", machine.path) == 0
    assert machine.rig.near(machine.arm.device.position, machine.rig.layouts["connect4"].stations["column_2"].at)


def test_only_a_running_emulator_of_the_arm_itself_counts(bench, tmp_path, monkeypatch):
    assert "nobody taught" in refusal(bench(example("epson")).sections["arm"], tmp_path), "it is on 127.0.0.1"
    with SteppedRig(example("epson"), monkeypatch) as emulated:
        values = emulated.sections["arm"]
        assert refusal(values, tmp_path) == ""
        assert "nobody taught" in refusal(values | {"epson.host": "192.0.2.1"}, tmp_path), "only its gripper is one"
    assert "nobody taught" in refusal(values, tmp_path)


EXAMPLES = [
    path
    for folder in (CONFIG, RELEASED, RELEASED / "config")
    for path in sorted(folder.glob("*.yaml"))
    if "\n    home" in path.read_text()
]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: str(path.relative_to(CONFIG.parent)))
def test_every_pose_of_every_example_is_known_however_it_is_written(path):
    values = as_real(path)
    poses = {key for key in values if is_pose(key)}
    in_joints = schema.with_poses(values, {})
    longer = [one | {"tool.length": 0.1101} for one in (values, in_joints) if "tool.length" in values]
    for written in (values, in_joints, *longer):
        assert schema.parse(written).made_up == poses


@pytest.mark.parametrize("name", ["epson", "grbl", "owi"])
def test_a_board_is_played_only_once_all_its_poses_are_taught(tmp_path, name):
    values = as_real(RELEASED / f"config/{name}.yaml")
    assert "home" in refusal(measured(values, "connect4"), tmp_path)
    taught = measured(values, "home", "connect4")
    assert refusal(taught, tmp_path) == ""
    kept = {"connect4.column_7.over": schema.with_poses(values, {})["connect4.column_7.over"]}
    assert "column_7.over" in refusal(taught | kept, tmp_path)
    if "tictactoe.chips" in values:
        assert "nobody taught" in refusal(taught, tmp_path, "tictactoe")


@pytest.mark.parametrize("game", ["connect4", "tictactoe"])
def test_a_rig_that_the_released_set_up_wrote_is_taught(tmp_path, game):
    assert refusal(as_real(RELEASED / f"e4ca81f/{game}.yaml"), tmp_path, game) == ""


def test_set_up_starts_without_an_examples_poses_and_keeps_a_taught_boards():
    values = example("epson")["arm"] | example("epson", "tictactoe")["arm"]
    assert not any(map(is_pose, schema.without_made_up(values)))
    rig = schema.parse(schema.without_made_up(measured(values, "home", "connect4")))
    assert rig.layout_for("connect4") and not rig.layout_for("tictactoe")


def test_a_taught_row_may_cross_the_examples(tmp_path):
    values = measured(example("grbl")["arm"], "home", "connect4.pop")
    for number in range(1, 8):
        across = round(-0.185 + 0.034 * (4 - number), 6)
        values |= {f"connect4.column_{number}.at": [across, -0.07], f"connect4.column_{number}.over": [across, -0.01]}
    assert refusal(values, tmp_path) == ""


def test_teach_neither_visits_nor_keeps_an_examples_pose(bench, monkeypatch):
    machine = bench(example("grbl"))
    assert teach(monkeypatch, ["go", "keep"], machine.path).count("home is made up") == 2
    assert machine.seen == []


def test_teach_makes_an_example_real_even_where_the_arm_stands_just_as_in_it(bench, monkeypatch):
    machine = bench(example("grbl"))
    teach(monkeypatch, [*JOGS, "try", "", "save", "skip"], machine.path)
    assert c4("arm", "go_to", "2", "--rig", machine.path) == 0
    assert machine.arm.device.position == pytest.approx((-0.115, -0.07), abs=2e-4)


def test_practice_counts_for_nothing_until_the_real_arm_is_taught(bench, tmp_path, monkeypatch):
    elsewhere = ["1 -90", "yes", "2 -5", *JOGS[3:], "save", "skip"]
    machine = bench(example("grbl"), real=False)
    teach(monkeypatch, elsewhere, machine.path)
    machine = bench(rig_file.load(machine.path))
    assert "nobody taught" in refusal(machine.sections["arm"], tmp_path)
    teach(monkeypatch, elsewhere, machine.path)
    assert refusal(rig_file.load(machine.path)["arm"], tmp_path) == ""


def test_what_a_rehearsal_of_set_up_writes_stays_made_up(tmp_path):
    values = rig_file.load(CONFIG / "so101.yaml")["arm"]
    shown = {key: pose for key, pose in measured(values, "").items() if pose != values[key]}
    real = {"simulated": False, "feetech.port": "/dev/ttyACM0"}
    rehearsed = schema.with_poses(values, shown) | real
    assert "nobody taught" in refusal(rehearsed, tmp_path)
    assert refusal(schema.with_poses(rehearsed, shown), tmp_path) == ""
