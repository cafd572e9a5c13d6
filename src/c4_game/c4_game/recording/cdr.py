"""Turns messages into bytes and back, by their definitions."""

import array
import re
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from rosbags.typesys import Stores, get_types_from_idl, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from c4_game.recording.definitions import RULE, definition


def serialize(message: Any, kind: str) -> bytes:
    """rclpy's own leaves stray memory in the padding and after the end, which strict readers refuse."""
    return bytes(_types(kind, definition(kind)).serialize_cdr(_plain(message), kind))


def deserialize(data: bytes, kind: str, stored_definition: str) -> Any:
    """Bags from before Iron store no definitions, and are read by the installed ones."""
    return _types(kind, stored_definition or definition(kind)).deserialize_cdr(data, kind)


@cache
def _types(kind: str, text: str) -> Typestore:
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
