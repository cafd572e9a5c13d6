"""The few MCAP records that keep a file whole at every moment. rosbags and mcap end a file only when it is closed."""

import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

MAGIC = b"\x89MCAP0\r\n"
HEADER, FOOTER, SCHEMA, CHANNEL, MESSAGE, DATA_END = 0x01, 0x02, 0x03, 0x04, 0x05, 0x0F
PREFIX = struct.Struct("<BQ")  # each record's kind and length


def _record(kind: int, body: bytes) -> bytes:
    return PREFIX.pack(kind, len(body)) + body


def _sized(*texts: str) -> bytes:
    return b"".join(struct.pack("<I", len(data)) + data for data in map(str.encode, texts))


OPENING = MAGIC + _record(HEADER, _sized("ros2", "c4"))
ENDING = _record(DATA_END, bytes(4)) + _record(FOOTER, bytes(20)) + MAGIC  # zeros: no checksum, and no index


def schema(number: int, kind: str, definition: str) -> bytes:
    return _record(SCHEMA, struct.pack("<H", number) + _sized(kind, "ros2msg", definition))


def channel(number: int, schema_number: int, topic: str, qos: str) -> bytes:
    about = _sized("offered_qos_profiles", qos)
    numbers = struct.pack("<HH", number, schema_number)
    return _record(CHANNEL, numbers + _sized(topic, "cdr") + struct.pack("<I", len(about)) + about)


def message(channel_number: int, time: int, data: bytes) -> bytes:
    return _record(MESSAGE, struct.pack("<HIQQ", channel_number, 0, time, time) + data)


def salvage(broken: Path, mended: Path) -> None:
    """Copies the whole records of a file whose writer was cut off, and ends the copy properly."""
    with broken.open("rb") as source, mended.open("wb") as copy:
        copy.writelines(_data_section(source))
        copy.write(ENDING)


def add_checksum(path: Path) -> None:
    """rosbags writes none."""
    with path.open("r+b") as file:
        checksum = _checksum(file)
        file.write(_record(DATA_END, checksum))


def is_damaged(path: Path) -> bool:
    """Only a file with a checksum can tell."""
    with path.open("rb") as file:
        checksum = _checksum(file)
        prefix, stored = file.read(PREFIX.size), file.read(len(checksum))
    return prefix == PREFIX.pack(DATA_END, len(checksum)) and any(stored) and not checksum.startswith(stored)


def _checksum(file: BinaryIO) -> bytes:
    total = 0
    for part in _data_section(file):
        total = zlib.crc32(part, total)
    return struct.pack("<I", total)


def _data_section(file: BinaryIO) -> Iterator[bytes]:
    """The magic, and then each whole record. The file is left just after the last."""
    size = os.fstat(file.fileno()).st_size
    yield file.read(len(MAGIC))
    while size - file.tell() >= PREFIX.size:
        kind, length = PREFIX.unpack(prefix := file.read(PREFIX.size))
        if kind in (0, FOOTER, DATA_END) or length > size - file.tell():  # a power cut can leave zeros
            file.seek(-PREFIX.size, os.SEEK_CUR)
            return
        yield prefix + file.read(length)
