import os

import pytest
from rcl_interfaces.msg import Log
from std_msgs.msg import String

from c4_graph.messages import problem_message
from c4_graph.qos import LATCHED
from c4_interfaces.msg import GameState
from c4_language import Problem, say


def test_a_problem_is_told_once_in_the_terminals_language_but_the_ready_line_is_not_translated(probe, tmp_path):
    out, err = tmp_path / "out", tmp_path / "err"
    with out.open("w") as stdout, err.open("w") as stderr:
        german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
        node = probe.start("c4_bringup.announcer_node", {"games": 1}, env=german, stdout=stdout, stderr=stderr)
    probe.node.create_publisher(String, "ui/address", LATCHED).publish(String(data="here"))
    game = probe.node.create_publisher(GameState, "game/state", LATCHED)
    state = GameState(ready=True, problem=problem_message(Problem("mine", say("common-or", first="a", rest="b"))))
    probe.until(lambda: game.publish(state) or err.read_text(), "the problem")
    state.phase, state.game_id, state.result, state.moves = GameState.OVER, 1, "draw", "44"
    probe.until(lambda: game.publish(state) or node.poll() is not None, "the end")
    assert (out.read_text(), err.read_text()) == ("ready here\nresult draw 44\n", "a oder b\n")


@pytest.mark.parametrize(("logger", "told"), [("camera", ""), ("left.camera", "No pictures.\n")])
def test_a_missing_camera_is_not_told_again_after_our_camera_node_has_said_why(probe, tmp_path, logger, told):
    with (tmp_path / "out").open("w") as stdout, (tmp_path / "err").open("w") as stderr:
        given = {"games": 1, "camera_here": True}
        node = probe.start("c4_bringup.announcer_node", given, stdout=stdout, stderr=stderr)
    log = probe.node.create_publisher(Log, "/rosout", LATCHED)
    log.publish(Log(name=logger))
    probe.until(log.get_subscription_count, "the announcer")
    probe.node.create_publisher(String, "ui/address", LATCHED).publish(String(data="here"))
    game = probe.node.create_publisher(GameState, "game/state", LATCHED)
    probe.until(lambda: game.publish(GameState(ready=True)) or (tmp_path / "out").read_text(), "the ready line")
    state = GameState(ready=True, problem=problem_message(Problem("camera_missing", "No pictures.")))
    state.phase, state.game_id = GameState.OVER, 1  # it exits as long after this as it takes to tell of a problem
    probe.until(lambda: game.publish(state) or node.poll() is not None, "the end")
    assert (tmp_path / "err").read_text() == told
