"""The installed definitions of messages, in the form that rosbag2 stores them."""

import json
import os
import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

RULE = "=" * 80
# A field whose type is another message; the names of plain types are in lower case.
NESTED = re.compile(r"^\s*(?:([a-z]\w*)/)?([A-Z]\w*)(?:\[[^]]*])?\s+\w", re.MULTILINE)


@cache
def definition(kind: str) -> str:
    """The .msg file of a type such as `std_msgs/msg/Header`, followed by those of all the types that it holds."""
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
    hashes = json.loads(_file(kind).with_suffix(".json").read_text(encoding="utf-8"))["type_hashes"]
    return str(next(each["hash_string"] for each in hashes if each["type_name"] == kind))


def message_class(kind: str) -> Any:
    module, _, name = kind.replace("/", ".").rpartition(".")
    return getattr(import_module(module), name)


def _file(kind: str) -> Path:
    """With ROS from wheels there may be no AMENT_PREFIX_PATH, but the prefix is above the Python package."""
    package = find_spec(kind.partition("/")[0])
    above = Path(package.origin).parents if package and package.origin else ()
    for prefix in (*above, *map(Path, filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(":")))):
        if (path := prefix / "share" / f"{kind}.msg").is_file():
            return path
    raise FileNotFoundError(f"the definition of {kind} is not installed")
