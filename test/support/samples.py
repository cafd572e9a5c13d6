"""Sound messages of the types that the nodes take."""

import cv2
import numpy as np
from rcl_interfaces.srv import DescribeParameters, GetParameters, GetParameterTypes, SetParameters
from rcl_interfaces.srv import SetParametersAtomically as SetAtomically
from rclpy.duration import Duration
from rclpy.parameter import Parameter
from sensor_msgs.msg import CameraInfo, CompressedImage, JointState
from std_msgs.msg import String
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from c4_description import urdf_path
from c4_game.ros.outputs import game_state
from c4_graph.messages import board_message, move_message, turn_message
from c4_interfaces.action import ArmStep, PlayMove
from c4_interfaces.msg import ArmState, BoardView, BrainState, Level, Mood, Move, MoveReport, RefereeState, SimState
from c4_interfaces.srv import ComputeMove, InjectFault, MoveHand, NewGame, Reload, SetBoard
from c4_rules import GAMES
from c4_sim.world.faults import Fault
from support.recording import START, Script, image, stamped

DROP = Move(kind=Move.DROP, row=5, column=3)
BLUE = np.full((48, 64, 3), (200, 40, 40), np.uint8)
ARM = ArmState(games=list(GAMES), armed=True, clear=True, holding=True, chips_left=21)
BRAIN = BrainState(levels=[Level(name=name, games=list(GAMES)) for name in ("easy", "medium")])


def played(moves, game_id=1):
    """The game's state after these moves. The person starts."""
    script = Script(lambda _: None, game_id)
    script.play(moves)
    return script.state


def view(state):
    return BoardView(header=stamped(START), game="connect4", status="steady", board=board_message(state.position.board))


def refereed(state):
    return RefereeState(
        game_id=state.game_id,
        game="connect4",
        robot_colour=1,
        phase="over" if state.outcome else "our_turn" if state.robots_turn else "their_turn",
        board=board_message(state.position.board),
        to_move=int(state.position.to_move),
        ply=state.position.ply,
        history=[turn_message(turn) for turn in state.history],
        turn_limit=20.0,
    )


def truth(state):
    return SimState(game="connect4", board=board_message(state.position.board), dispenser_chips=21)


def samples(joints):
    """By type. `joints` names the simulated arm's."""
    states = [played(moves) for moves in ("", "4", "45", "1212121")]
    found = [make(state) for state in states for make in (game_state, view, refereed, truth)]
    Script(found.append).play("45")
    names = ["level", "use_sim_time", "game"]
    for values in ([Parameter("level", value="easy")], [Parameter("use_sim_time", value=False)]):
        found += [kind.Request(parameters=[values[0].to_parameter_msg()]) for kind in (SetParameters, SetAtomically)]
    for each in (joints[:-1], joints[-1:]):
        rest = [0.1] * len(each)
        point = JointTrajectoryPoint(positions=rest, velocities=rest, time_from_start=Duration(seconds=0.2).to_msg())
        found.append(JointTrajectory(joint_names=each, points=[point]))
    board = board_message(states[2].position.board)
    found += [
        *(kind.Request(names=names) for kind in (GetParameters, GetParameterTypes, DescribeParameters)),
        *(InjectFault.Request(name=fault.value, duration=0.1) for fault in Fault),
        *(NewGame.Request(game=game, level="easy", first="robot") for game in GAMES),
        *(ArmStep.Goal(step=step, column=3) for step in ("fetch", "go_to", "release", "pop", "retract", "prepare")),
        PlayMove.Goal(game_id=1, move=DROP, colour=1),
        ARM,
        BRAIN,
        Mood(game_id=1, face=2),
        MoveReport(game_id=1, move=move_message(states[1].history[0].move)),
        JointState(name=joints, position=[0.0] * len(joints), velocity=[0.0] * len(joints)),
        image(BLUE, START),
        CameraInfo(height=48, width=64),
        String(data=urdf_path("epson_c3").read_text()),
        CompressedImage(header=stamped(START), format="jpeg", data=cv2.imencode(".jpg", BLUE)[1].tobytes()),
        ComputeMove.Request(board=board, ply=2, time_budget=0.01),
        MoveHand.Request(move=DROP, colour=2),
        SetBoard.Request(game="connect4", board=board, robot_colour=1),
        Reload.Request(count=5),
    ]
    return {kind: [each for each in found if type(each) is kind] for kind in set(map(type, found))}
