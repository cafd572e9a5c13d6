"""Turns messages into bytes and back, and gives their definitions as bags store them. rosbags does the work."""

import array
import re
import struct
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np
from rosbags.typesys import Stores, get_types_from_idl, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from c4_game.recording.topics import SECOND
from c4_graph.installed import installed

RULE = "=" * 80  # between the parts of a definition


def serialize(message: Any, kind: str) -> bytes:
    """rclpy's own leaves stray memory in the padding and after the end, which strict readers refuse."""
    return bytes(_todays_types().serialize_cdr(_plain(message), kind))


def deserialize(data: bytes, kind: str, definition: str) -> Any:
    """Bags from before Iron store no definitions, and are read by today's."""
    return (_stored_types(kind, definition) if definition else _todays_types()).deserialize_cdr(data, kind)


def stamp_in(data: bytes) -> int:
    """The header's stamp follows four bytes that give the byte order. This spares unpacking a whole picture."""
    seconds, nanoseconds = struct.unpack_from("<iI" if data[1] & 1 else ">iI", data, 4)
    return int(seconds * SECOND + nanoseconds)


@cache
def describe(kind: str) -> tuple[str, str]:
    """The definition and the hash of a type such as `std_msgs/msg/Header`."""
    return _todays_types().generate_msgdef(kind, ros_version=2)[0], _todays_types().hash_rihs01(kind)


def message_class(kind: str) -> Any:
    module, _, name = kind.replace("/", ".").rpartition(".")
    return getattr(import_module(module), name)


@cache
def _todays_types() -> Typestore:
    """Jazzy's and c4's own."""
    if (board := installed("c4_interfaces", "share/c4_interfaces/msg/Board.msg")) is None:
        raise FileNotFoundError("the definitions of c4's messages are not installed")
    store, ours = get_typestore(Stores.ROS2_JAZZY), {}
    for file in board.parent.glob("*.msg"):
        ours.update(get_types_from_msg(file.read_text("utf-8"), f"c4_interfaces/msg/{file.stem}"))
    store.register(ours)
    return store


@cache
def _stored_types(kind: str, text: str) -> Typestore:
    """Each definition's types stand alone, so two bags may hold different versions of one."""
    store = get_typestore(Stores.EMPTY)
    if text.startswith(f"{RULE}\nIDL: "):
        for part in re.split(f"{RULE}\nIDL: .*\n", text)[1:]:
            store.register(get_types_from_idl(re.sub(r"(?m)^#include .*", "", part)))
    else:
        store.register(get_types_from_msg(text, kind))
    return store


def _plain(value: Any) -> Any:
    """An rclpy value, as rosbags would hold it."""
    if hasattr(value, "get_fields_and_field_types"):
        return SimpleNamespace(**{name: _plain(getattr(value, name)) for name in value.get_fields_and_field_types()})
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, array.array):
        return np.frombuffer(value, value.typecode)
    return int.from_bytes(value, signed=True) if isinstance(value, bytes) else value
