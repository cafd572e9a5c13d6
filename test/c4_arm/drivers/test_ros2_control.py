"""The runner and the ros2_control driver against the emulator, by topics and, with control_msgs, by actions."""

import time
from contextlib import ExitStack

import pytest
from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from rclpy.action import ActionClient

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.drivers.ros2_control.controller import control_actions, trajectory_message
from c4_arm.drivers.timing import Point
from c4_arm.emulators.ros2_control import Ros2ControlEmulator
from c4_arm.motion.hardware import Hardware
from c4_arm.moves.goals import Outcome, PlayMove, Step
from c4_arm.moves.runner import GoalRunner
from c4_graph.journal import Journal
from c4_rules import Kind
from support.small_rig import taught_rig

USUAL = "joint_trajectory_controller"
needs_actions = pytest.mark.skipif(control_actions() is None, reason="control_msgs comes only with a ROS install")
ACTIONS = [pytest.param(kind, marks=needs_actions) for kind in ("GripperCommand", "ParallelGripperCommand")]
every_interface = pytest.mark.parametrize("action", [pytest.param("", id="topics"), *ACTIONS])


@pytest.fixture
def start(domain):
    with ExitStack() as stack:

        def start(action="", piece=0.0065, **changes):
            interface = "auto" if action else "topic"
            rig = taught_rig(ros2_control__interface=interface, ros2_control__gripper_interface=interface, **changes)
            emulator = stack.enter_context(Ros2ControlEmulator(rig, action, piece))
            runner = GoalRunner(rig, Journal(None))
            stack.callback(runner.close)
            runner.start()
            assert runner.reset() is None
            return emulator, runner

        yield start


@pytest.fixture
def wired(domain):
    with ExitStack() as stack:

        def start(action="", rate=100, scaled=False, enable=True, **changes):
            interface = "auto" if action else "topic"
            rig = taught_rig(ros2_control__interface=interface, ros2_control__gripper_interface=interface, **changes)
            emulator = stack.enter_context(Ros2ControlEmulator(rig, action, rate=rate, scaled=scaled))
            hardware = Hardware(rig)
            stack.callback(hardware.close)
            hardware.connect()
            if enable:
                hardware.enable()
            return emulator, hardware

        yield start


def polled(hardware, condition):
    until(lambda: hardware.poll() or condition())


def halt(hardware):
    hardware.stop()
    polled(hardware, lambda: not (hardware.arm_status.moving or hardware.gripper_status.moving))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def drop(column, ply=0):
    return PlayMove(1, ply, 0, "connect4", Kind.DROP, 5, column)


@every_interface
def test_taught_joint_poses_play_a_game_with_no_model(start, action):
    emulator, runner = start(action)
    columns = [0, 6, 2, 2]
    for ply, column in enumerate(columns):
        assert runner.do(drop(column, 2 * ply)) == Outcome(released=True)
        assert runner.state.clear
    assert emulator.drops == [(0.1 * column, 1, 0) for column in columns]
    assert runner.state.chips_left == emulator.chips == 17
    assert bool(emulator.goals) == bool(action)
    emulator.chips = 0
    assert runner.do(drop(3, 8)).problem.code == "gripper_empty"


def test_a_prepared_chip_has_the_colour_that_the_game_then_gave(start):
    emulator, runner = start()
    runner.follow_game("connect4", 1)
    assert runner.do(Step("prepare")) == Outcome()
    runner.follow_game("connect4", 2)
    assert "changed colour" in runner.do(drop(3)).problem.text
    assert (runner.state.chips_left, emulator.chips, emulator.drops) == (0, 21, [])


@pytest.mark.parametrize("width", [0.01, 0.04])
def test_pieces_from_one_to_four_centimetres_are_placed(start, width):
    emulator, runner = start(piece=width)
    assert runner.do(Step("fetch", "tictactoe")) == Outcome()
    assert runner.state.holding and not runner.state.hidden_cells
    assert runner.do(Step("go_to", "tictactoe", 1, 2)) == Outcome()
    assert runner.state.hidden_cells == tuple(range(9))
    assert runner.do(Step("release", "tictactoe")).released
    assert emulator.drops == [(0.5, -1, 0.5)]


@every_interface
def test_a_stop_halts_the_arm_on_its_way_and_latches(start, action):
    emulator, runner = start(action, speed=0.01)  # five seconds to the column
    going = runner.submit(Step("go_to"))
    until(lambda: emulator.position[1] > 0.02)
    assert runner.do(Step("retract")).problem.code == "busy"
    runner.stop()
    assert going.result().problem.code == runner.do(Step("retract")).problem.code == "stopped"
    until(lambda: not emulator.moving)
    assert emulator.position[1] < 0.9
    assert runner.reset() is None
    assert runner.do(Step("retract")) == Outcome()
    assert emulator.position == pytest.approx((0, 0, 0), abs=0.005)


@pytest.mark.parametrize(
    ("action", "fault", "words"),
    [
        ("", "silence", "No joint positions"),
        ("", "corrupt", "No joint positions"),
        ("", "stall", "stopped short"),
        pytest.param("GripperCommand", "stall", "stopped short", marks=needs_actions),
        pytest.param("GripperCommand", "refuse", "refused", marks=needs_actions),
        pytest.param("GripperCommand", "abort", "path tolerance", marks=needs_actions),
    ],
)
def test_a_fault_keeps_the_chip_and_disarms_until_a_reset(start, action, fault, words, monkeypatch):
    emulator, runner = start(action, ros2_control__timeout=2)
    assert runner.do(Step("prepare")) == Outcome()
    emulator.fault = fault
    code = "not_stopped" if words == "No joint positions" else "driver_fault"  # rest cannot be measured without them
    with monkeypatch.context() as hurried:
        if code == "not_stopped":
            hurried.setattr("c4_arm.motion.hardware.HALT_DEADLINE", 0.1)
        outcome = runner.do(drop(3))
    assert (outcome.problem.code, outcome.released, emulator.drops) == (code, False, [])
    assert words in outcome.problem.text
    emulator.fault = None
    assert not runner.state.armed and runner.do(drop(3)).problem.code == code
    assert runner.reset() is None
    assert runner.do(drop(3)) == Outcome(released=True)
    assert (len(emulator.drops), emulator.chips) == (1, 20)


@every_interface
def test_a_stop_outlasts_lost_messages_and_ignores_the_reported_speed(wired, action):
    emulator, hardware = wired(action)
    hardware.arm.follow([(-2.5, 0, 0)], 0.005, 1)  # backwards, which is reported as +50 rad/s
    polled(hardware, lambda: emulator.position[0] < -0.02)
    sent, at, emulator.lose = len(emulator.trajectories), emulator.position[0], 3
    halt(hardware)
    assert -2 < emulator.position[0] < at + 0.015
    holds = [point for message in emulator.trajectories[sent:] for point in message.points]
    assert holds and all(-2 < point.positions[0] < at + 0.015 and not point.velocities for point in holds)
    until(lambda: not emulator.moving)
    assert emulator.position[0] > -2


@pytest.mark.parametrize("rate", [100, 500])
def test_anothers_motion_shows_and_is_stopped_without_arming(wired, rate):
    emulator, hardware = wired(rate=rate, enable=False, joints__tolerance=0.03)
    emulator.run_away()
    polled(hardware, lambda: hardware.arm_status.moving or not emulator.moving)
    halt(hardware)
    until(lambda: not emulator.moving)
    assert emulator.position[0] < 1.4


def test_without_fresh_positions_nothing_is_commanded_and_rest_is_not_claimed(wired):
    emulator, hardware = wired()
    emulator.fault = "silence"
    emulator.run_away()
    until(lambda: emulator.position[0] > 0.02)  # meanwhile the last positions lie unread
    hardware.stop()
    polled(hardware, lambda: emulator.position[0] > 0.035 or not emulator.moving)
    assert hardware.arm_status.moving and emulator.trajectories == []
    emulator.fault = None
    polled(hardware, lambda: not hardware.arm_status.moving)
    assert 0.03 < emulator.position[0] < 0.55


def test_lost_orders_are_sent_again(wired):
    emulator, hardware = wired(ros2_control__timeout=5)
    emulator.lose = 2
    hardware.travel([(-1, 0, 0.5)])
    emulator.lose = 1
    assert hardware.grip(Grip.CLOSE) and emulator.holding


@every_interface
@pytest.mark.parametrize("layout", [{"scaled": True}, {"ros2_control__gripper_controller": USUAL}], ids=["ur", "so101"])
def test_the_usual_layouts_of_controllers_carry_a_chip_through_a_stop(wired, action, layout):
    emulator, hardware = wired(action, ros2_control__timeout=5, **layout)
    hardware.travel([(-1, 0, 0.5)])
    assert hardware.grip(Grip.CLOSE)
    hardware.travel([(0, 1, 0)])
    halt(hardware)
    hardware.close()
    hardware = Hardware(hardware.rig)  # as after a restart, it does not know what the fingers were told
    try:
        hardware.connect()
        hardware.enable()
        halt(hardware)
        hardware.travel([(0.1, 1, 0)])
        assert emulator.holding
        hardware.grip(Grip.OPEN)
    finally:
        hardware.close()
    assert emulator.drops == [pytest.approx((0.1, 1, 0))]


@every_interface
def test_a_stop_halts_the_fingers(wired, action):
    emulator, hardware = wired(action, ros2_control__gripper_time=10)
    fingers = emulator._fingers
    hardware.gripper.start(Grip.CLOSE)
    polled(hardware, lambda: fingers.position[0] < 0.0475)
    emulator.lose = 3
    halt(hardware)
    until(lambda: not fingers.moving)
    assert fingers.position[0] > 0.01


def test_anothers_motion_of_the_fingers_shows_and_is_stopped(wired):
    emulator, hardware = wired(enable=False)
    polled(hardware, lambda: not hardware.gripper_status.moving)
    fingers = emulator._fingers
    fingers.follow([10], [(0.0,)])
    polled(hardware, lambda: hardware.gripper_status.moving or not fingers.moving)
    halt(hardware)
    until(lambda: not fingers.moving)
    assert fingers.position[0] > 0.01


def test_a_stop_cancels_all_goals_even_by_topic(wired, probe):
    asked = []
    service = f"{USUAL}/follow_joint_trajectory/_action/cancel_goal"
    probe.node.create_service(CancelGoal, service, lambda request, response: asked.append(request) or response)
    _, hardware = wired()
    probe.until(lambda: hardware.stop() or hardware.poll() or asked, "a cancel")
    assert asked[0] == CancelGoal.Request()  # no id and no stamp mean every goal


@pytest.mark.skipif(control_actions() is not None, reason="the advice is for those without control_msgs")
def test_the_advice_for_an_action_is_one_that_works(domain):
    hardware = Hardware(taught_rig(ros2_control__gripper_interface="action"))
    with pytest.raises(DriverFault, match="C4_ROS=sourced"):
        hardware.connect()
    hardware.close()


@needs_actions
def test_anothers_goal_is_cancelled(wired, probe):
    emulator, hardware = wired("GripperCommand", enable=False)
    kind = control_actions().FollowJointTrajectory
    client = ActionClient(probe.node, kind, f"{USUAL}/follow_joint_trajectory")
    probe.until(client.server_is_ready, "the action")
    way = trajectory_message(["across", "out", "down"], [Point(30.0, (2.0, 0.0, 0.0), (), ())])
    handle = probe.result(client.send_goal_async(kind.Goal(trajectory=way)), "an answer")
    polled(hardware, lambda: hardware.arm_status.moving)
    halt(hardware)
    assert probe.result(handle.get_result_async(), "its end").status == GoalStatus.STATUS_CANCELED
    assert emulator.position[0] < 1.5
