"""Messages to bytes and back, checked against ROS's own serializer and type hashes."""

import json

import pytest
from rclpy.serialization import deserialize_message, serialize_message
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from sensor_msgs.msg import CompressedImage, JointState

from c4_game.recording import cdr
from c4_game.recording.topics import TF_TYPE, TOPICS
from c4_graph.installed import installed


def installed_file(kind, suffix):
    return installed(kind.partition("/")[0], f"share/{kind}.{suffix}").read_text()


@pytest.mark.parametrize("kind", sorted({topic.type for topic in TOPICS.values() if topic.live}))
def test_a_stored_definition_is_whole_and_is_the_one_that_ros_uses(kind):
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(cdr.describe(kind)[0], kind))
    hashes = {
        each["type_name"]: each["hash_string"] for each in json.loads(installed_file(kind, "json"))["type_hashes"]
    }
    assert store.hash_rihs01(kind) == cdr.describe(kind)[1] == hashes[kind]
    blank = cdr.message_class(kind)()
    assert deserialize_message(cdr.serialize(blank, kind), type(blank)) == blank


def test_the_definition_of_tf_has_the_hash_that_jazzy_gives_it():
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(cdr.describe(TF_TYPE)[0], TF_TYPE))
    jazzy = "RIHS01_e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087"
    assert store.hash_rihs01(TF_TYPE) == cdr.describe(TF_TYPE)[1] == jazzy


def test_nothing_trails_a_message_that_ends_in_empty_arrays():
    joints, kind = JointState(name=["joint_1"], position=[0.5]), "sensor_msgs/msg/JointState"
    data = cdr.serialize(joints, kind)
    assert len(data) == 60
    assert deserialize_message(data, JointState) == joints


def test_definitions_in_idl_as_rosbag2_stores_them():
    kinds = ("sensor_msgs/msg/CompressedImage", "std_msgs/msg/Header", "builtin_interfaces/msg/Time")
    files = {kind: installed_file(kind, "idl") for kind in kinds}
    stored = "\n".join(f"{cdr.RULE}\nIDL: {kind}\n{text}" for kind, text in files.items())
    picture = cdr.deserialize(serialize_message(CompressedImage(format="png", data=b"abc")), kinds[0], stored)
    assert (picture.format, bytes(picture.data)) == ("png", b"abc")
