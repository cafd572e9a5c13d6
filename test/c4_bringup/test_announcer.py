import os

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
