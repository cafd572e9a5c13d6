"""The whole robot plays on while the system clock is set. libfaketime changes it for these processes alone."""

import subprocess
import time
from pathlib import Path

import pytest
from diagnostic_msgs.msg import DiagnosticArray

from c4_interfaces.msg import GameState
from support.robot import Robot

LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
HOUR = 3600
# libfaketime 0.9.10 shifts a sleep until a steady time as if that were a date, which breaks Python's time.sleep.
REAL_SLEEP = """
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>
int clock_nanosleep(int clock, int flags, const void *until, void *left) {
    return syscall(SYS_clock_nanosleep, clock, flags, until, left) ? errno : 0;
}
"""


@pytest.mark.skipif(LIBRARY is None, reason="libfaketime is not installed")
def test_setting_the_clock_pauses_no_heartbeat_and_ends_no_move(probe, tmp_path, monkeypatch):
    setting = tmp_path / "clock"

    def set_clock(offset):
        setting.with_suffix(".new").write_text(f"{offset:+d}\n")
        setting.with_suffix(".new").replace(setting)

    set_clock(0)
    sleep = tmp_path / "sleep.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", sleep], input=REAL_SLEEP, text=True, check=True)
    with monkeypatch.context() as patch:
        patch.setenv("LD_PRELOAD", f"{sleep} {LIBRARY}")
        patch.setenv("FAKETIME_TIMESTAMP_FILE", str(setting))
        patch.setenv("FAKETIME_CACHE_DURATION", "1")
        patch.setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1")
        patch.setenv("FAKETIME_FORCE_MONOTONIC_FIX", "0")
        patch.setenv("NO_FAKE_STAT", "1")
        robot = Robot(probe, tmp_path, "--level", "easy")
    robot.wait_until_ready()
    beats = probe.listen(DiagnosticArray, "/diagnostics")

    def stamped(messages, offset):
        return [each for each in messages if abs(each.header.stamp.sec - time.time() - offset) < HOUR / 2]

    def all_beat(offset):
        names = [beat.status[0].name for beat in stamped(beats, offset)]
        hearts = (robot.states, robot.arm_states, robot.sim_states, robot.views)
        beating = {name for name in names if names.count(name) > 1}
        return len(beating) == nodes and all(len(stamped(heart, offset)) > 3 for heart in hearts)

    nodes = len(robot.nodes())
    robot.until(lambda: all_beat(0), "every node to be found")  # a clock that is set back can stall DDS's discovery
    for ply, offset in ((0, -HOUR), (2, HOUR)):
        robot.my_turn(ply)
        robot.move_quietly()
        robot.until(lambda: robot.state.phase == GameState.MOVING, "the robot's move")
        set_clock(offset)
        robot.until(lambda offset=offset: all_beat(offset), f"every node's heartbeat, {offset} s away", 30)
    robot.my_turn(4)
    robot.assert_sound()
    assert max(state.turn_elapsed for state in robot.states) < HOUR / 2
    assert "retrying" not in {state.notice.code for state in robot.states}
