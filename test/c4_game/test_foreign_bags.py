"""Bags whose metadata.yaml disagrees with their storage file, as those of older rosbag2 versions do."""

import pytest
import yaml
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from c4_game.recording.bag_reader import Bag, BagError

KIND = "std_msgs/msg/String"
TYPES = get_typestore(Stores.ROS2_JAZZY)
NEVER = {"sec": 2147483647, "nsec": 4294967295}
QOS = {"history": 3, "depth": 0, "reliability": 1, "durability": 2, "liveliness": 1}
QOS |= dict.fromkeys(("deadline", "lifespan", "liveliness_lease_duration"), NEVER)
QOS |= {"avoid_ros_namespace_conventions": False}


def foreign_bag(path, storage, words, *, count=None, squeezed=False, **listed):
    writer = Writer(path, version=8, storage_plugin=storage)
    if squeezed:
        writer.set_compression(CompressionMode.MESSAGE, CompressionFormat.ZSTD)
    with writer:
        connection = writer.add_connection("/chat", KIND, typestore=TYPES)
        for time, word in enumerate(words, 1):
            writer.write(connection, time, TYPES.serialize_cdr(TYPES.types[KIND](word), KIND))
    metadata = yaml.safe_load((path / "metadata.yaml").read_text())
    (topic,) = metadata["rosbag2_bagfile_information"]["topics_with_message_count"]
    topic["topic_metadata"] |= listed
    topic["message_count"] = len(words) if count is None else count
    (path / "metadata.yaml").write_text(yaml.safe_dump(metadata))
    return path


@pytest.mark.parametrize("storage", list(StoragePlugin))
@pytest.mark.parametrize(
    "odd",
    [
        {"offered_qos_profiles": yaml.safe_dump([QOS])},
        {"offered_qos_profiles": yaml.safe_dump([QOS]), "squeezed": True},
        {"type_description_hash": "RIHS01_00"},
        {"type": "std_msgs/String"},
        {"count": 0},
    ],
)
def test_the_storage_file_is_believed_over_the_metadata(tmp_path, storage, odd):
    with Bag(foreign_bag(tmp_path / "bag", storage, ["a", "b"], **odd)) as bag:
        assert bag.topics == {"/chat": KIND}
        assert [message.data for *_, message in bag.messages(bag.topics)] == ["a", "b"]


@pytest.mark.parametrize("storage", list(StoragePlugin))
def test_listed_messages_that_are_not_stored_are_an_error(tmp_path, storage):
    path = foreign_bag(tmp_path / "bag", storage, [], count=2)
    with pytest.raises(BagError, match="lists messages on /chat, but its files hold none"), Bag(path) as bag:
        list(bag.messages(bag.topics))
