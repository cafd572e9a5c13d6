"""The real arm node, with the simulator's rig, makes every move that there is through the controller's topics."""

import itertools
from pathlib import Path

from rclpy.action import ActionClient

from c4_arm.rig import rig_file
from c4_graph.qos import LATCHED
from c4_interfaces.action import ArmStep, PlayMove
from c4_interfaces.msg import ArmState, Move, SimState
from c4_interfaces.srv import Reload, SetBoard

RIG = Path(__file__).parents[2] / "config" / "sim.yaml"
QUICK = {"speed": 1.0, "acceleration": 1.0}  # the same paths as at the rig's own pace


def test_every_drop_pop_and_cell_with_no_collision(probe):
    probe.start("c4_sim.node", {"camera": False})
    probe.start("c4_arm.node", {**rig_file.load(RIG)["arm"], **QUICK})
    sim, arm = probe.listen(SimState, "sim/state", LATCHED), probe.listen(ArmState, "arm/state", LATCHED)
    moves, steps = ActionClient(probe.node, PlayMove, "arm/play_move"), ActionClient(probe.node, ArmStep, "arm/step")
    probe.until(lambda: sim and arm and not arm[-1].problem.code, "the arm and the simulator")
    probe.until(lambda: moves.server_is_ready() and steps.server_is_ready(), "the arm's actions")

    def do(client, goal):
        handle = probe.result(client.send_goal_async(goal), "the arm to take a goal")
        assert probe.result(handle.get_result_async(), "the arm to finish").result.problem.text == ""

    def play(game, kind, row, column, colour):
        expected = sim[-1].board.cells.tolist()
        expected[row * sim[-1].board.columns + column] = colour
        do(moves, PlayMove.Goal(game=game, move=Move(kind=kind, row=row, column=column), colour=1))
        probe.until(lambda: sim[-1].board.cells.tolist() == expected or sim[-1].stray_chips, f"{game} {row} {column}")
        assert (sim[-1].stray_chips, sim[-1].collisions) == (0, [])

    for column in range(7):
        play("connect4", Move.DROP, 5, column, 1)
    do(steps, ArmStep.Goal(step="prepare", game="popout"))  # this chip must be put back before the first pop
    for column in range(7):
        play("popout", Move.POP, 5, column, 0)
    assert sim[-1].dispenser_chips == 14

    do(steps, ArmStep.Goal(step="prepare", game="connect4"))  # and this one before the first X is fetched
    probe.call(SetBoard, "sim/set_board", game="tictactoe")
    probe.until(lambda: sim[-1].game == "tictactoe", "the flat board")
    for row, column in itertools.product(range(3), repeat=2):
        probe.call(Reload, "arm/reload")
        play("tictactoe", Move.PLACE, row, column, 1)

    do(steps, ArmStep.Goal(step="prepare", game="tictactoe"))  # an X goes back past the upright board
    probe.call(SetBoard, "sim/set_board", game="connect4")
    probe.until(lambda: sim[-1].game == "connect4", "the upright board")
    play("connect4", Move.DROP, 5, 0, 1)
