"""The whole robot on the simulator's time."""

from rosgraph_msgs.msg import Clock

from c4_interfaces.msg import GameState
from support.robot import Robot


def seconds(stamp):
    return stamp.sec + stamp.nanosec * 1e-9


def test_a_game_is_played_on_simulated_time(probe, tmp_path):
    ticks = probe.listen(Clock, "/clock")
    words = ("--game", "tictactoe", "--level", "perfect", "--first", "robot", "--opponent", "random", "--games", "1")
    robot = Robot(probe, tmp_path, "--use_sim_time", *words)
    robot.until(lambda: robot.process.poll() is not None, "the game to be played", 200)
    assert robot.process.returncode == 0, robot.log
    assert robot.lines[1].split()[:2] in (["result", "robot"], ["result", "draw"])
    assert "Traceback" not in robot.log
    assert "retrying" not in {state.notice.code for state in robot.states}
    # The system's clock would never give the very nanosecond of a tick.
    times = {seconds(tick.clock) for tick in ticks}
    moving = [state for state in robot.states if state.phase == GameState.MOVING]
    for messages in (moving, robot.arm_states):
        assert sum(seconds(message.header.stamp) in times for message in messages) > len(messages) / 2
