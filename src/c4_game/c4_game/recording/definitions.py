"""The installed definitions of messages, in the form that rosbag2 stores them."""

import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from rosbags.typesys import Stores, get_typestore

from c4_game.recording.topics import TF_TYPE
from c4_graph.installed import installed

RULE = "=" * 80
# A field whose type is another message; the names of plain types are in lower case.
NESTED = re.compile(r"^\s*(?:([a-z]\w*)/)?([A-Z]\w*)(?:\[[^]]*])?\s+\w", re.MULTILINE)


@cache
def definition(kind: str) -> str:
    """The .msg file of a type such as `std_msgs/msg/Header`, followed by those of all the types that it holds."""
    if kind == TF_TYPE:
        return _from_rosbags(kind)[0]
    kinds, parts = [kind], []
    for each in kinds:  # which grows
        text = _file(each).read_text(encoding="utf-8")
        parts.append(text if each == kind else f"{RULE}\nMSG: {each.replace('/msg/', '/')}\n{text}")
        for package, name in NESTED.findall(text):
            if (nested := f"{package or each.partition('/')[0]}/msg/{name}") not in kinds:
                kinds.append(nested)
    return "\n".join(parts)


@cache
def type_hash(kind: str) -> str:
    if kind == TF_TYPE:
        return _from_rosbags(kind)[1]
    hashes = json.loads(_file(kind).with_suffix(".json").read_text(encoding="utf-8"))["type_hashes"]
    return str(next(each["hash_string"] for each in hashes if each["type_name"] == kind))


def message_class(kind: str) -> Any:
    module, _, name = kind.replace("/", ".").rpartition(".")
    return getattr(import_module(module), name)


@cache
def _from_rosbags(kind: str) -> tuple[str, str]:
    """The definition and hash of a type that has no wheel."""
    store = get_typestore(Stores.ROS2_JAZZY)
    return store.generate_msgdef(kind, ros_version=2)[0], store.hash_rihs01(kind)


def _file(kind: str) -> Path:
    if path := installed(kind.partition("/")[0], f"share/{kind}.msg"):
        return path
    raise FileNotFoundError(f"the definition of {kind} is not installed")
