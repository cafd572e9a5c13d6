"""Tells a running emulator from a real device, in any process of this machine.

A pseudo-terminal or a loopback address proves nothing, since either may be a bridge to real hardware. So an emulator
holds an abstract socket that is named after its address. That name is freed with its process.
"""

import hashlib
import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from c4_arm.rig.registry import arm_driver, keys_of


def announced(address: str) -> socket.socket:
    """Until it is closed, this port's path or `host:port` is known to be an emulator's."""
    sign = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    sign.bind(_name(address))
    return sign


def is_emulated(driver: str, settings: Mapping[str, Any]) -> bool:
    """Whether the arm's own keys lead to an emulator. The gripper's do not count."""
    values = [settings.get(key) for key in keys_of(arm_driver(driver))]
    words = [value for value in values if isinstance(value, str) and value and "\0" not in value]
    sockets = [f"{host}:{port}" for host in words for port in values if isinstance(port, int)]
    return any(map(_is_announced, [*map(os.path.realpath, words), *sockets]))


def _is_announced(address: str) -> bool:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as caller:
        return caller.connect_ex(_name(address)) == 0


def _name(address: str) -> str:
    """Containers can share these names, and each have a /dev/pts/0. A path may be too long, so it is hashed."""
    mount = 0
    with suppress(OSError):
        mount = Path(address).stat().st_dev
    return f"\0c4-emulator:{mount}:{hashlib.sha256(os.fsencode(address)).hexdigest()}"
