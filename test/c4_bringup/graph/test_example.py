"""A game through examples/c4_example, as docs/ros.md tells a student to play one."""

from pathlib import Path

from c4_interfaces.msg import GameState
from c4_rules import GAMES, Position, Turn
from support.robot import Robot

EXAMPLE = Path(__file__).parents[3] / "examples" / "c4_example"


def test_the_examples_vision_and_brain_play_a_built_in_opponent(probe, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    from c4_example.brain_node import choose

    options = ("--nodes=-brain,-vision", "--opponent", "random", "--first", "robot", "--games", "1")
    robot = Robot(probe, tmp_path, *options, "--record", "none")
    probe.start("c4_example.vision_node", cwd=EXAMPLE)

    def only_the_brain_is_missing():
        text = robot.state.problem.text
        return "brain/state" in text and "vision" not in text and "arm" not in text

    robot.until(only_the_brain_is_missing, "the game to name the brain's topic")
    probe.start("c4_example.brain_node", cwd=EXAMPLE)
    robot.until(lambda: robot.state.phase == GameState.OVER, "the end of the game", timeout=240)
    robot.assert_sound()

    as_the_example = [
        turn.move == choose(GAMES["connect4"], Position(turn.before, turn.colour, ply))
        for ply, turn in enumerate(map(Turn.of, robot.state.history))
    ]
    assert all(as_the_example[::2]) and not all(as_the_example[1::2])
    assert robot.state.result == GameState.ROBOT
