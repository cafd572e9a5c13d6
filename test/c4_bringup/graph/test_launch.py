"""game.launch.py with upstream's own launch_ros. It needs a colcon build to be sourced."""

import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml
from ament_index_python import get_packages_with_prefixes

from c4_bringup.options import LaunchOptions, help_text
from c4_graph.qos import LATCHED
from c4_graph.settings import described
from c4_interfaces.msg import ArmState

pytest.importorskip("launch_ros", reason="launch_ros has no wheel; source a ROS 2 install and a colcon build")

LAUNCH = ["ros2", "launch", "c4_bringup", "game.launch.py"]
INCLUDING = """
<launch>
  <group>
    <push_ros_namespace namespace="lab"/>
    <set_env name="C4_BENCH" value="3"/>
    <set_remap from="arm/state" to="arm/news"/>
    <include file="$(find-pkg-share c4_bringup)/launch/game.launch.py">
      <arg name="namespace" value="left"/>
      <arg name="camera" value="ros"/>
      <arg name="nodes" value="arm"/>
    </include>
  </group>
</launch>
"""


def launch(*arguments):
    done = subprocess.run([*LAUNCH, *arguments], capture_output=True, text=True, timeout=300, stdin=subprocess.DEVNULL)
    return done.returncode, done.stdout + done.stderr


def test_every_option_is_an_argument_with_its_description():
    status, output = launch("--show-args")
    assert status == 0
    for option in described(LaunchOptions):
        assert f"'{option.key}':\n        {help_text(option)}" in output


def test_a_bad_argument_is_named():
    status, output = launch("colour:=green")
    assert status != 0
    assert "one of red, yellow" in output


@pytest.mark.skipif("rviz2" in get_packages_with_prefixes(), reason="rviz2 is installed")
def test_a_missing_rviz_is_named_before_anything_starts():
    status, output = launch("rviz:=true")
    assert status != 0
    assert "needs rviz2" in output
    assert "process started" not in output


def test_a_node_that_cannot_start_fails_the_launch(probe, tmp_path):
    (tmp_path / "rig.yaml").write_text("/**/game: {ros__parameters: {attempts: 99}}")
    status, output = launch(f"rig:={tmp_path}/rig.yaml", "nodes:=game")
    assert status != 0
    assert "from 1 to 20" in output
    assert "Traceback" not in output


def test_an_including_file_sets_the_scene_even_for_a_node_that_is_started_again(probe, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    path, log = tmp_path / "lab.launch.xml", tmp_path / "log"
    path.write_text(INCLUDING)
    with log.open("w") as out:
        process = probe.spawn(["ros2", "launch", str(path)], stdout=out, stderr=out, stdin=subprocess.DEVNULL)
    states = probe.listen(ArmState, "/lab/left/arm/news", LATCHED)

    def arm(dead=None):
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children()
            return next(
                (each for each in children if each != dead and "/c4_arm/arm " in " ".join(each.cmdline())), None
            )

    probe.until(lambda: states, "the arm's state, in the namespace", 90)
    first = arm()
    words = first.cmdline()
    parameters = yaml.safe_load(Path(words[words.index("--params-file") + 1]).read_text())["/**"]["ros__parameters"]
    assert parameters["journal_dir"] == str(tmp_path / "c4/lab/left")
    first.kill()
    second = probe.until(lambda: arm(dead=first), "the arm's node to be started again", 90)
    assert (second.cmdline(), second.environ()["C4_BENCH"]) == (words, "3")
    born = second.create_time()
    probe.until(lambda: states[-1].header.stamp.sec > born + 1, "its state", 90)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0, log.read_text()
    assert not second.is_running()
    assert "the arm node was killed by SIGKILL" in log.read_text()


def test_a_game_is_played_and_the_launch_ends(probe, tmp_path):
    status, output = launch(
        "opponent:=random", "level:=perfect", "games:=1", "seed:=1", "port:=0", f"record:={tmp_path}"
    )
    assert status == 0, output
    assert "] ready http://127.0.0.1:" in output
    assert "] result robot " in output
    assert "Traceback" not in output
    assert "error" not in output.lower()
