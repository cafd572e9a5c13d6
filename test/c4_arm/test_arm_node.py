"""The arm's real node, in its own process."""

import subprocess

import pytest
from action_msgs.msg import GoalStatus
from geometry_msgs.msg import PoseStamped
from rclpy.action import ActionClient
from std_srvs.srv import Trigger

from benchmarks.arm import made_real
from c4_arm.emulators.ros2_control import Ros2ControlEmulator
from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import rig_file, schema
from c4_graph.journal import Journal
from c4_graph.qos import LATCHED
from c4_interfaces.action import ArmStep, PlayMove
from c4_interfaces.msg import ArmState, GameState, Move, Problem
from c4_interfaces.srv import Reload
from support.emulated import example
from support.small_rig import taught_values

MOVE = PlayMove.Goal(game_id=5, move=Move(kind=Move.DROP, row=5, column=2), colour=2)


class Arm:
    def __init__(self, probe, values):
        self.probe = probe
        self.values = {name: rig_file.uniform(value) for name, value in values.items()}
        self.states = probe.listen(ArmState, "arm/state", LATCHED)
        self.process = None
        self.phases = []

    def restart(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        since = self.probe.node.get_clock().now().nanoseconds
        self.process = self.probe.start("c4_arm.node", self.values)
        return self.state(lambda state: state.header.stamp.sec * 10**9 + state.header.stamp.nanosec > since)

    def state(self, condition):
        return self.probe.until(
            lambda: self.states and condition(self.states[-1]) and self.states[-1], "the arm's state"
        )

    def insist(self, client, request):
        """A request that went to a killed node is never answered, so it is sent again, as the game does."""
        for _ in range(20):
            future = request(client)
            try:
                self.probe.until(future.done, "a reply", timeout=3)
            except AssertionError:
                continue
            return future.result()
        pytest.fail("the arm never answered")

    def trigger(self, name):
        client = self.probe.node.create_client(Trigger, f"arm/{name}")
        self.probe.until(client.service_is_ready, name)
        assert self.insist(client, lambda client: client.call_async(Trigger.Request())).success

    def send(self, goal):
        kind, name = (PlayMove, "play_move") if isinstance(goal, PlayMove.Goal) else (ArmStep, "step")
        client = ActionClient(self.probe.node, kind, f"arm/{name}")
        self.probe.until(client.server_is_ready, name)
        return self.insist(client, lambda client: client.send_goal_async(goal, self._on_feedback))

    def end(self, handle):
        return self.probe.result(handle.get_result_async(), "the goal's end")

    def code(self, goal):
        return self.end(self.send(goal)).result.problem.code

    def _on_feedback(self, message):
        self.phases.append(message.feedback.phase)


def test_a_real_arm_waits_to_be_armed_and_survives_kills(probe, tmp_path):
    values = taught_values(journal_dir=str(tmp_path), game_timeout=60, speed=0.1, ros2_control__interface="topic")
    with Ros2ControlEmulator(schema.parse(values)) as emulator:
        arm = Arm(probe, values)
        assert arm.restart().problem.code == arm.code(MOVE) == "disarmed"
        assert emulator.trajectories == []
        arm.trigger("reset")
        assert probe.call(Reload, "arm/reload", count=22).problem.code == "bad_count"
        assert probe.call(Reload, "arm/reload", count=9).problem.code == ""
        arm.send(MOVE)
        probe.until(lambda: emulator.drops, "the chip to drop")

        state = arm.restart()
        assert (state.armed, state.stopped, state.chips_left) == (False, False, 8)
        arm.trigger("reset")
        end = arm.end(arm.send(MOVE))
        assert (end.status, end.result.released, len(emulator.drops)) == (GoalStatus.STATUS_SUCCEEDED, True, 1)
        assert "carrying" in arm.phases
        arm.state(lambda state: state.clear and not state.busy)

        arm.trigger("stop")
        assert arm.restart().problem.code == arm.code(ArmStep.Goal(step="fetch")) == "stopped"


def test_the_arm_plans_to_the_board_that_vision_sees(probe, tmp_path):
    values = made_real(example("sim", speed=1.0, acceleration=1.0)["arm"])
    values |= {"journal_dir": str(tmp_path), "game_timeout": 60, "connect4.board_pose": [0.0, 0.45, 0.0]}
    with Ros2ControlEmulator(schema.parse(values)):
        arm = Arm(probe, values | {"connect4.aim_range": 0.01})  # as an old file has it
        arm.restart()
        arm.trigger("reset")
        poses = probe.node.create_publisher(PoseStamped, "board/pose", LATCHED)
        doubts = probe.node.create_publisher(Problem, "vision/problem", LATCHED)
        seen = PoseStamped()
        seen.pose.orientation.w = seen.pose.orientation.x = 0.5**0.5
        for y, doubt, code in ((0.45, "camera_moved", "camera_moved"), (0.2, "", "board_moved"), (0.44, "", "")):
            seen.pose.position.y = y
            arm.states.clear()
            poses.publish(seen)
            doubts.publish(Problem(code=doubt))
            arm.state(lambda state, code=code: state.problem.code == code)
            assert arm.code(MOVE) == code
        assert ArmJournal(Journal(tmp_path / "arm.json")).entry.boards["connect4"][4] == 0.44


def test_the_arm_stops_when_the_game_vanishes_or_cancels(probe):
    values = taught_values(game_timeout=0.5, speed=0.01, ros2_control__interface="topic")
    with Ros2ControlEmulator(schema.parse(values)) as emulator:
        arm = Arm(probe, values)
        arm.restart()
        arm.trigger("reset")
        game = probe.node.create_publisher(GameState, "game/state", LATCHED)
        game.publish(GameState(game="connect4"))
        assert arm.code(ArmStep.Goal(step="pop", game_id=5)) == "game_silent"
        probe.until(lambda: not emulator.moving, "the arm to halt")
        assert emulator.position[2] < 0.9

        handle = arm.send(ArmStep.Goal(step="fetch"))
        probe.until(lambda: emulator.moving, "the arm to move")
        handle.cancel_goal_async()
        end = arm.end(handle)
        assert (end.status, end.result.problem.code) == (GoalStatus.STATUS_CANCELED, "cancelled")
        probe.until(lambda: not emulator.moving, "the arm to halt")
        assert emulator.position[0] > -0.9


def test_a_simulated_rig_neither_arms_nor_commands_a_real_robot(probe):
    values = taught_values(simulated=True, ros2_control__interface="topic")
    with Ros2ControlEmulator(schema.parse(values)) as emulator:
        arm = Arm(probe, values)
        arm.restart()
        arm.state(lambda state: "belongs to another robot" in state.problem.text)
        assert arm.code(MOVE) == "driver_fault"
        assert not probe.call(Trigger, "arm/stop").success
        assert not any(state.armed for state in arm.states)
        assert emulator.trajectories == []


def test_without_a_rig_it_asks_a_person(probe):
    arm = Arm(probe, {"game_timeout": 60})
    assert arm.restart().by_hand
    assert [arm.code(ArmStep.Goal(step=step)) for step in ("prepare", "fetch")] == ["", "bad_move"]
    handle = arm.send(MOVE)
    state = arm.state(lambda state: state.request.code)
    assert "a yellow chip into column 3" in state.request.text
    assert (state.phase, state.clear, list(state.request.cells)) == ("asking", True, [37])
    assert arm.code(MOVE) == "busy"
    handle.cancel_goal_async()
    assert arm.end(handle).status == GoalStatus.STATUS_CANCELED
    arm.state(lambda state: not state.request.code)


def test_a_reset_with_no_rig_leaves_the_real_arms_stop_alone(probe, tmp_path):
    ArmJournal(Journal(tmp_path / "arm.json")).note(stopped=True)
    arm = Arm(probe, {"journal_dir": str(tmp_path)})
    assert not arm.restart().stopped
    arm.trigger("stop")
    arm.trigger("reset")
    assert ArmJournal(Journal(tmp_path / "arm.json")).entry.stopped


def test_a_misspelt_parameter_ends_the_node_with_one_sentence(probe):
    process = probe.start("c4_arm.node", {"drivr": "manual"}, stderr=subprocess.PIPE, text=True)
    assert process.communicate(timeout=60)[1].strip() == "arm: there is no key drivr; did you mean driver?"
    assert process.returncode == 2
