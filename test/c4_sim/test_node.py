"""The simulator and the person as real nodes."""

import math
import signal
from random import Random

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Duration
from rclpy.qos import ReliabilityPolicy
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image, JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from c4_graph.messages import problem_message
from c4_graph.qos import EVENTS, LATCHED, NEWEST
from c4_interfaces.msg import Board, GameState, Move, RefereeState, SimState, Turn
from c4_interfaces.srv import InjectFault, MoveHand, Reload, SetBoard
from c4_language import Problem, say
from support.sim import PICK, cells, pointing_down


def board(*rows):
    return Board(rows=6, columns=7, cells=cells(*rows))


def shows(states, expected):
    return lambda: states and states[-1].board == expected and not states[-1].hand_busy


def send(probe, joints, controller, names, *positions):
    """Again and again until something moves, because the controller's topic is best effort."""
    publisher = probe.node.create_publisher(JointTrajectory, f"{controller}_controller/joint_trajectory", EVENTS)
    probe.until(lambda: joints and publisher.get_subscription_count(), "the controller")
    points = [JointTrajectoryPoint(positions=at, time_from_start=Duration(sec=n)) for n, at in enumerate(positions, 1)]
    before, message = joints[-1].position, JointTrajectory(joint_names=names, points=points)
    timer = probe.node.create_timer(0.2, lambda: publisher.publish(message))
    probe.until(lambda: joints[-1].position != before, "a motion")
    timer.cancel()


def test_a_killed_simulator_comes_back_as_it_was(probe, tmp_path):
    parameters = {"journal_dir": str(tmp_path), "camera": False}
    sim = probe.start("c4_sim.node", parameters)
    states, joints = probe.listen(SimState, "sim/state", LATCHED), probe.listen(JointState, "joint_states")
    assert not probe.call(SetBoard, "sim/set_board", game="popout", board=board("0012000")).problem.code
    assert not probe.call(MoveHand, "sim/hand", move=Move(kind=Move.DROP, column=2), colour=2).problem.code
    probe.call(Reload, "sim/reload", count=9)
    pick = pointing_down(*PICK)
    names = [f"joint_{number}" for number in range(1, 7)]
    send(probe, joints, "joint_trajectory", names, pointing_down(*PICK[:2], 0.27), pick)
    probe.until(lambda: joints and joints[-1].position[:6].tolist() == pytest.approx(pick), "the arm to arrive")
    send(probe, joints, "gripper", ["finger"], [0.0])
    probe.until(lambda: joints[-1].position[6] == 0.0065 and states[-1].dispenser_chips == 8, "a grip")
    sim.kill()
    sim.wait()
    killed = probe.node.get_clock().now().nanoseconds * 1e-9

    def since(heard):
        return [message for message in heard if message.header.stamp.sec + message.header.stamp.nanosec * 1e-9 > killed]

    sim = probe.start("c4_sim.node", parameters)
    probe.until(lambda: since(states) and since(joints), "the new simulator")
    state = since(states)[0]
    assert (state.game, state.board, state.dispenser_chips) == ("popout", board("0020000", "0012000"), 8)
    assert since(joints)[0].position.tolist() == pytest.approx([*pick, 0.0065])
    assert not state.collisions
    assert probe.node.count_publishers("camera/image_raw") == probe.node.count_publishers("/clock") == 0
    sim.send_signal(signal.SIGINT)
    assert sim.wait(60) == 0


def test_pictures_a_clock_and_refusals(probe):
    probe.start("c4_sim.node", {"publish_clock": True})
    frames = probe.listen(Image, "camera/image_raw", NEWEST)
    views = probe.listen(CompressedImage, "sim/view/compressed", NEWEST)
    clock = probe.listen(Clock, "/clock", EVENTS)
    probe.until(lambda: frames and views and len(clock) > 1, "pictures and the time")
    assert (frames[0].encoding, len(frames[0].data)) == ("bgr8", 640 * 480 * 3)
    assert cv2.imdecode(np.asarray(views[0].data), cv2.IMREAD_COLOR).shape == (480, 640, 3)
    assert clock[0] != clock[1]

    inject = probe.node.create_client(InjectFault, "sim/inject_fault")
    probe.until(inject.service_is_ready, "sim/inject_fault")
    reply = probe.result(inject.call_async(InjectFault.Request(name="gremlins")), "a refusal")
    assert reply.problem.code == "unknown_fault"
    assert probe.call(SetBoard, "sim/set_board", game="tictactoe", board=board()).problem.code == "bad_board"
    assert not probe.call(SetBoard, "sim/set_board", game="tictactoe").problem.code
    probe.until(lambda: np.mean(frames[-1].data) > np.mean(frames[0].data) + 30, "the white board in the picture")


def test_the_person_follows_a_referee(probe):
    reloads = []
    probe.node.create_service(Reload, "arm/reload", lambda request, response: reloads.append(request) or response)
    probe.start("c4_sim.node", {"camera": False})
    probe.start("c4_sim.person_node")
    states = probe.listen(SimState, "sim/state", LATCHED)
    probe.node.create_publisher(GameState, "game/state", LATCHED).publish(GameState(refereed=True))
    referee = probe.node.create_publisher(RefereeState, "referee/state", LATCHED)
    resumed, popped = board("0100000", "0210000"), board("0110000")
    told = {"game_id": 5, "game": "popout", "robot_colour": 1}

    referee.publish(RefereeState(phase="their_turn", board=resumed, ply=3, **told))
    probe.until(shows(states, resumed), "the resumed position")
    probe.until(lambda: reloads, "the arm to be told of the full dispenser")
    pop = Turn(before=resumed, colour=2, move=Move(kind=Move.POP, row=5, column=1))
    referee.publish(RefereeState(phase="our_turn", board=popped, ply=4, history=[pop], **told))
    probe.until(shows(states, popped), "the other machine's pop")
    assert len(reloads) == 1


def test_no_message_or_request_of_the_right_type_kills_it(probe):
    sim = probe.start("c4_sim.node", {"camera": False})
    states, joints = probe.listen(SimState, "sim/state", LATCHED), probe.listen(JointState, "joint_states")
    services = {MoveHand: "hand", SetBoard: "set_board", InjectFault: "inject_fault", Reload: "reload"}
    clients = {kind: probe.node.create_client(kind, f"sim/{name}") for kind, name in services.items()}
    topics = {"joint_trajectory": [f"joint_{number}" for number in range(1, 7)], "gripper": ["finger"]}
    topics = {f"{name}_controller/joint_trajectory": names for name, names in topics.items()}
    orders = {topic: probe.node.create_publisher(JointTrajectory, topic, EVENTS) for topic in topics}
    game = probe.node.create_publisher(GameState, "game/state", LATCHED)
    probe.until(lambda: states and all(client.service_is_ready() for client in clients.values()), "the simulator")
    probe.until(lambda: all(order.get_subscription_count() for order in orders.values()), "the controllers")
    for topic in topics:
        (heard,) = probe.node.get_subscriptions_info_by_topic(probe.node.resolve_topic_name(topic))
        assert heard.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT
    pick = Random(13).choice

    def byte():
        return pick([0, 1, 1, 2, 2, 3, 6, 255])

    def numbers(count):
        odd = pick([0.0, 9e5, 1e308, math.nan, math.inf])
        return [pick([0.01, -1.0, odd, -odd]) for _ in range(pick([count] * 6 + [0, 9]))]

    def odd_board():
        rows, columns = pick([(6, 7), (3, 3), (0, 0), (255, 1)])
        filling = pick([[0], [1, 2], [0, 1, 2], [255]])
        return Board(rows=rows, columns=columns, cells=[pick(filling) for _ in range(pick([rows * columns, 0, 5]))])

    for _ in range(60):
        for topic, names in topics.items():
            times = [Duration(sec=pick([-1, 0, 0, 0, 2**31 - 1]), nanosec=pick([0, 1, 2**32 - 1])) for _ in range(2)]
            points = [
                JointTrajectoryPoint(positions=numbers(len(names)), velocities=numbers(len(names)), time_from_start=at)
                for at in times[: pick([0, 1, 1, 2])]
            ]
            orders[topic].publish(JointTrajectory(joint_names=pick([names] * 4 + [[], names * 2]), points=points))
        phase = pick([GameState().phase, GameState.OPPONENT_TURN, GameState.MOVING])
        game.publish(GameState(phase=phase, board=pick([odd_board(), states[-1].board]), refereed=pick([True, False])))
        fault, duration = pick([*states[-1].faults, ""]), pick([0.0, -1.0, 1e-30, 3e38, math.nan, math.inf])
        name = pick(["", "connect4", "popout", "tictactoe", "?"])
        for kind, fields in {
            MoveHand: {"move": Move(kind=byte(), row=byte(), column=byte()), "colour": byte()},
            SetBoard: {"game": name, "board": odd_board(), "robot_colour": byte()},
            InjectFault: {"name": fault, "count": byte(), "duration": duration},
            Reload: {"count": byte()},
        }.items():
            reply = clients[kind].call_async(kind.Request(**fields))
            probe.until(lambda reply=reply: reply.done() or sim.poll() is not None, "a reply")
            assert sim.poll() is None
    seen = len(joints)
    probe.until(lambda: len(joints) > seen + 2, "more joint states")
    assert all(np.isfinite([*message.position, *message.velocity]).all() for message in joints)


def test_the_chess_table_turns_with_the_robots_colour_and_the_person_helps(probe):
    def game(colour, **fields):
        return GameState(game_id=1, game="chess", robot_colour=colour, to_move=colour, board=start, **fields)

    probe.start("c4_sim.node", {"game": "chess", "camera": False})
    probe.start("c4_sim.person_node", {"tidies": False})
    states, games = (
        probe.listen(SimState, "sim/state", LATCHED),
        probe.node.create_publisher(GameState, "game/state", LATCHED),
    )
    probe.until(lambda: states, "the simulator")
    start = states[-1].board
    assert list(start.kinds[:8]) == [4, 2, 3, 5, 6, 3, 2, 4]
    games.publish(game(2, phase=GameState.CLEARING))
    turned = Board(rows=8, columns=8, cells=start.cells[::-1], kinds=start.kinds[::-1])
    probe.until(shows(states, turned), "the cells to turn")
    asked = problem_message(Problem("need_help", say("arm-take-for-me", place="a8"), [0]))
    # Repeated, as the game's heartbeat is: the person may hear it before the simulator does.
    asking = probe.node.create_timer(0.25, lambda: games.publish(game(2, phase=GameState.MOVING, problem=asked)))
    probe.until(lambda: states[-1].hand_busy or not states[-1].board.cells[0], "the person to begin")
    asking.cancel()
    probe.until(lambda: not states[-1].board.cells[0] and not states[-1].hand_busy, "the person's help")
    move = Move(kind=Move.SHIFT, from_row=1, row=3)
    assert not probe.call(MoveHand, "sim/hand", move=move, colour=1).problem.code
    probe.until(lambda: states[-1].board.kinds[24] == 1, "a pawn's move")
