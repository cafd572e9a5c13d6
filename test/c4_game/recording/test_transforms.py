"""What a bag holds for viewers: the URDF, /tf, the markers and the camera's calibration."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, JointState
from std_msgs.msg import Header, String
from visualization_msgs.msg import Marker, MarkerArray

from c4_game.recording.bag_reader import Bag
from c4_game.recording.folder import Folder
from c4_game.recording.recorder import BadEvent
from c4_game.recording.topics import SECOND, stamp_of
from c4_geometry.messages import pose_message
from c4_geometry.shapes import transform
from c4_graph.qos import LATCHED
from c4_replay.publish_node import _play, _players
from c4_replay.recording import recordings_in
from support.recording import Studio, read, stamped

URDF = """<?xml version="1.0" encoding="UTF-8"?>
<robot name="odd">
  <link name="base"/><link name="arm"/><link name="slide"/><link name="tip"/>
  <joint name="turn" type="continuous">
    <parent link="base"/><child link="arm"/><origin xyz="1 2 3" rpy="0.3 -0.4 0.5"/><axis xyz="0 3 4"/>
  </joint>
  <joint name="follower" type="prismatic">
    <parent link="arm"/><child link="slide"/><origin rpy="0.3 -0.4 0.5"/>
    <limit lower="0"/><mimic joint="turn" multiplier="2" offset="0.1"/>
  </joint>
  <joint name="end" type="fixed"><parent link="slide"/><child link="tip"/><axis xyz="0 0 0"/></joint>
  <transmission name="bare"/><ros2_control name="theirs" type="system"/>
</robot>"""
ORIGIN = Rotation.from_euler("xyz", (0.3, -0.4, 0.5))
SCENE = MarkerArray(markers=[Marker(ns="board")])


@pytest.fixture
def studio(tmp_path):
    studio = Studio(Folder(tmp_path, "/left", 10**9, False))
    studio.hear("joint_states", JointState(name=["other", "turn"], position=[9.0, 0.7]))
    for _ in range(2):
        studio.hear("robot_description", String(data=URDF))
        studio.hear("markers", SCENE)
        studio.hear("camera/camera_info", CameraInfo(header=stamped(studio.now), width=64))
        studio.wait(30)
    studio.play("4")
    yield studio
    studio.recorder.close()


def on(studio, topic):
    studio.wait()
    return [(time, message) for name, time, message in read(studio.bags[-1]) if name == topic]


def test_transforms_follow_from_the_urdf_and_the_joints(studio):
    ((time, message),) = on(studio, "/tf")
    arm, slide = message.transforms
    assert (arm.header.frame_id, arm.child_frame_id, stamp_of(arm)) == ("base", "arm", time)
    turn, place = arm.transform.rotation, slide.transform.translation
    wanted = ORIGIN * Rotation.from_rotvec(0.7 * np.array((0, 0.6, 0.8)))
    assert (Rotation.from_quat((turn.x, turn.y, turn.z, turn.w)) * wanted.inv()).magnitude() < 1e-9
    assert (place.x, place.y, place.z) == pytest.approx(ORIGIN.apply((1.5, 0, 0)))
    ((_, fixed),) = on(studio, "/tf_static")
    assert [(each.child_frame_id, each.transform.rotation.w) for each in fixed.transforms] == [("tip", 1)]


def test_the_cameras_pose_joins_the_fixed_frames(studio):
    studio.hear("camera/pose", pose_message(transform((1, 2, 3)), Header(frame_id="base")))
    studio.hear("camera/camera_info", CameraInfo(header=Header(frame_id="eye"), width=32))
    tip, eye = on(studio, "/tf_static")[-1][1].transforms
    assert (tip.child_frame_id, eye.header.frame_id, eye.child_frame_id) == ("tip", "base", "eye")
    assert eye.transform.translation.z == 3


def test_an_arm_at_rest_does_not_creep_towards_its_next_move(studio):
    studio.hear("joint_states", JointState(name=["turn"], position=[0.8]))
    first, rest, moved = (message.transforms[0] for _, message in on(studio, "/tf"))
    assert first.transform == rest.transform != moved.transform
    assert stamp_of(moved) - stamp_of(rest) == SECOND // 5


def test_what_was_said_long_before_the_game_is_in_its_bag_once(studio):
    for topic in ("robot_description", "markers", "camera/camera_info"):
        assert len(on(studio, f"/left/{topic}")) == 1


@pytest.mark.parametrize("text", ["", "<robot", URDF.replace("1 2 3", "1 2"), URDF + " " * 10**6], ids=range(4))
def test_a_description_that_is_no_urdf_changes_nothing(studio, text):
    with pytest.raises(BadEvent, match="URDF"):
        studio.hear("robot_description", String(data=text))
    assert [message.data for _, message in on(studio, "/left/robot_description")] == [URDF]


def test_replay_publishes_the_scene_but_never_tf(studio, probe, monkeypatch):
    monkeypatch.setattr("c4_replay.publish_node._wait", lambda *_: None)
    studio.recorder.close()
    assert studio.recorder.problem is None  # it was sealed
    with Bag(studio.bags[0]) as bag:
        (recording,) = recordings_in(bag)
        _play(recording, _players(probe.node, recording))
    topics = {each.topic_name for each in probe.node.publishers}
    assert topics & {"/tf", "/tf_static", "/robot_description"} == {"/robot_description"}
    scenes = probe.listen(MarkerArray, "markers", LATCHED)
    assert probe.until(lambda: scenes, "the markers") == [SCENE]
