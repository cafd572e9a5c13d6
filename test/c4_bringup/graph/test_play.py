"""Whole games from `c4 play`: pixels, the C search and physics, in separate processes."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from c4_graph.qos import LATCHED
from c4_interfaces.msg import GameState, Mood
from c4_interfaces.srv import NewGame
from c4_rules import GAMES, Board, Colour
from support.robot import Robot


def test_a_game_is_played_announced_recorded_and_replayed(probe, tmp_path):
    bags = tmp_path / "bags"
    options = ("--opponent", "random", "--level", "perfect", "--first", "robot", "--colour", "yellow", "--games", "1")
    robot = Robot(probe, tmp_path, *options, "--record", str(bags))
    moods = probe.listen(Mood, "mood", LATCHED)
    states = probe.listen(GameState, "game/state", LATCHED)
    diagnostics = probe.listen(DiagnosticArray, "/diagnostics")
    assert robot.wait_until_ready().startswith("http://127.0.0.1:")
    nodes = robot.nodes()
    robot.until(lambda: robot.state.phase == GameState.OVER, "the end of the game", timeout=240)
    robot.assert_sound()
    robot.until(lambda: robot.process.poll() is not None, "c4 play to exit")

    assert robot.process.returncode == 0
    word, winner, moves = robot.lines[1].split()
    rules = GAMES["connect4"]
    final = rules.position_after(moves, first=Colour.YELLOW)
    assert (word, winner, len(robot.lines)) == ("result", "robot", 2)
    assert rules.outcome(final).winner is Colour.YELLOW
    assert final.board == Board.of(robot.truth.board)
    assert {"", "aiming", "landed"} <= {state.stage for state in states}
    assert (moods[-1].face, moods[-1].sound) == (Mood.JOY, Mood.VICTORY)
    assert len({status.name for report in diagnostics for status in report.status}) == len(nodes) == 10

    (bag,) = (path for path in bags.iterdir() if path.is_dir())
    replay = subprocess.run([sys.executable, "-m", "c4_bringup", "replay", bag], capture_output=True, text=True)
    assert replay.returncode == 0, replay.stdout + replay.stderr


def test_another_game_is_chosen_while_running_and_ctrl_c_leaves_nothing(probe, tmp_path):
    robot = Robot(probe, tmp_path, "--opponent", "random")
    robot.wait_until_ready()
    assert robot.state.level == "medium"
    assert "ludo" in robot.call(NewGame, "game/new", game="ludo").problem.text
    for level, accepted in (("grandmaster", False), ("perfect", True)):
        change = Parameter("level", value=level).to_parameter_msg()
        assert robot.call(SetParameters, "game/set_parameters", parameters=[change]).results[0].successful is accepted

    assert not robot.call(NewGame, "game/new", game="tictactoe", first="robot").problem.code
    robot.until(lambda: robot.state.game == "tictactoe" and robot.state.result, "a game of tic-tac-toe", timeout=240)
    assert robot.state.level == "perfect"
    assert robot.state.result != GameState.OPPONENT
    robot.assert_sound()

    robot.until(lambda: robot.arm.busy and not robot.state.result, "the arm to move in the rematch")
    children = psutil.Process(robot.process.pid).children(recursive=True)
    memory = {Path(file.path) for node in robot.nodes().values() for file in node.open_files()}
    memory = {path for path in memory if path.match("/dev/shm/fastrtps_[0-9a-f]*")}
    robot.process.send_signal(signal.SIGINT)
    robot.process.send_signal(signal.SIGINT)
    assert robot.process.wait(60) == 0
    assert [child for child in children if child.is_running()] == []
    assert len(memory) >= len(children)
    assert [path for path in memory if path.exists()] == []
    assert "Traceback" not in robot.log
