"""A bag that is being written. After each `write` it is a whole rosbag2 folder, so a kill loses nothing more."""

import heapq
import json
import os
import shutil
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import Final

from rosbags.interfaces import ConnectionExtRosbag2
from rosbags.rosbag2 import CompressionFormat, CompressionMode, Reader, StoragePlugin, Writer

from c4_game.recording import mcap
from c4_game.recording.cdr import describe, stamp_in
from c4_game.recording.topics import EVIDENCE, FORMAT, FORMAT_KEY, SECOND, STORED, full_name
from c4_graph import private

Record = tuple[str, int, bytes]  # a topic's relative name, the time, and the serialized message

METADATA = "metadata.yaml"
OPEN_KEY = "c4_open"  # in the custom data of a bag that has not been sealed
ROSBAG2_VERSION: Final = 8  # of the folder's metadata; Jazzy reads it
LATEST = 10 * SECOND  # evidence is written no later; an older stamp is from another clock
FOREVER = {"sec": 9223372036, "nsec": 854775807}


def _qos(topic: str) -> str:
    """In rmw's numbers: keep last, reliable, transient local or else volatile, and automatic."""
    latched = STORED[topic].latched
    profile = {
        "history": 1,
        "depth": 1 if latched else 100,
        "reliability": 1,
        "durability": 1 if latched else 2,
        "liveliness": 1,
        "avoid_ros_namespace_conventions": False,
        **dict.fromkeys(("deadline", "lifespan", "liveliness_lease_duration"), FOREVER),
    }
    return json.dumps([profile])


class BagWriter:
    """Any method may raise OSError, and then leaves the bag as it was."""

    def __init__(self, folder: Path, namespace: str, records: Iterable[Record]) -> None:
        """A bag of these records, in place of any that the folder holds."""
        self.folder, self._namespace = folder, namespace
        self._path = folder / f"{folder.name}.mcap"
        self._schemas: list[str] = []
        self._counts: Counter[str] = Counter()  # in the order of the channels' numbers
        self._first = self._last = self._end = 0
        folder.mkdir(private.FOLDER, parents=True, exist_ok=True)
        fresh = self._path.with_suffix(".new")
        self._file = os.open(fresh, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, private.FILE)
        try:
            self._append(mcap.OPENING + self._encode(records))
            fresh.replace(self._path)
            self._describe()
        except OSError:
            self.close()
            with suppress(OSError):
                fresh.unlink()
                folder.rmdir()  # only if it is empty
            raise

    def write(self, records: Iterable[Record]) -> None:
        self._append(self._encode(records))
        self._describe()

    def close(self) -> None:
        os.close(self._file)

    def seal(self, spare: int) -> None:
        """Closes the bag, and writes it again indexed, compressed and checksummed, with `spare` bytes for evidence."""
        self.close()
        scratch = self.folder / ".sealing"
        sealed = scratch / self.folder.name
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            _copy(self.folder, sealed, full_name(self._namespace, EVIDENCE), spare)
            mcap.add_checksum(sealed / self._path.name)
            with (sealed / self._path.name).open("rb") as file:
                os.fsync(file.fileno())  # or a power cut could leave neither copy
            for name in (self._path.name, METADATA):
                (sealed / name).chmod(private.FILE)
                (sealed / name).replace(self.folder / name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _encode(self, records: Iterable[Record]) -> bytes:
        parts = []
        for topic, time, data in records:
            kind = STORED[topic].type
            if kind not in self._schemas:
                self._schemas.append(kind)
                parts.append(mcap.schema(len(self._schemas), kind, describe(kind)[0]))
            if topic not in self._counts:
                name, qos = full_name(self._namespace, topic), _qos(topic)
                parts.append(mcap.channel(len(self._counts) + 1, self._schemas.index(kind) + 1, name, qos))
            self._counts[topic] += 1
            self._last = max(self._last, time)  # a file with no index must be in order
            self._first = self._first or self._last
            parts.append(mcap.message(list(self._counts).index(topic) + 1, self._last, data))
        return b"".join(parts)

    def _append(self, data: bytes) -> None:
        """The new records go where the file's ending was, and the ending after them."""
        rest, at = memoryview(data + mcap.ENDING), self._end
        try:
            while rest:
                written = os.pwrite(self._file, rest, at)
                rest, at = rest[written:], at + written
        except OSError:
            with suppress(OSError):
                os.ftruncate(self._file, self._end + len(mcap.ENDING))
                os.pwrite(self._file, mcap.ENDING, self._end)
            raise
        self._end += len(data)

    def _describe(self) -> None:
        """By hand, because rosbags writes the metadata only when it closes a bag."""
        extent = {
            "starting_time": {"nanoseconds_since_epoch": self._first},
            "duration": {"nanoseconds": self._last - self._first},
            "message_count": self._counts.total(),
        }
        topics = [
            {
                "topic_metadata": {
                    "name": full_name(self._namespace, topic),
                    "type": STORED[topic].type,
                    "serialization_format": "cdr",
                    "offered_qos_profiles": _qos(topic),
                    "type_description_hash": describe(STORED[topic].type)[1],
                },
                "message_count": count,
            }
            for topic, count in self._counts.items()
        ]
        about = {
            "version": ROSBAG2_VERSION,
            "storage_identifier": "mcap",
            "relative_file_paths": [self._path.name],
            "files": [{"path": self._path.name, **extent}],
            "topics_with_message_count": topics,
            "compression_format": "",
            "compression_mode": "",
            "custom_data": {FORMAT_KEY: str(FORMAT), OPEN_KEY: "yes"},
            "ros_distro": "jazzy",
            **extent,
        }
        fresh = self.folder / f"{METADATA}.new"
        try:
            # JSON is YAML, and a hundred times quicker to write.
            private.write_private(fresh, json.dumps({"rosbag2_bagfile_information": about}).encode())
            fresh.replace(self.folder / METADATA)
        finally:
            fresh.unlink(missing_ok=True)


def _taken(picture: bytes, written: int) -> int:
    """Evidence is written after the fact. Its stamp says where it goes."""
    stamp = stamp_in(picture)
    return stamp if 0 <= written - stamp <= LATEST else written


def _copy(source: Path, target: Path, evidence: str, spare: int) -> None:
    writer = Writer(target, version=ROSBAG2_VERSION, storage_plugin=StoragePlugin.MCAP)
    writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
    writer.set_custom_data(FORMAT_KEY, str(FORMAT))
    with Reader(source) as reader, writer:
        copies = {
            each.id: writer.add_connection(
                each.topic,
                each.msgtype,
                msgdef=each.msgdef.data,
                rihs01=each.digest,
                offered_qos_profiles=each.ext.offered_qos_profiles,
            )
            for each in reader.connections
            if isinstance(each.ext, ConnectionExtRosbag2)
        }
        late = []
        if connections := [each for each in reader.connections if each.topic == evidence]:
            for connection, time, data in reader.messages(connections):
                if (spare := spare - len(data)) >= 0:
                    late.append((connection, _taken(data, time), data))
        late.sort(key=itemgetter(1))
        rest = (each for each in reader.messages() if each[0].topic != evidence)
        for connection, time, data in heapq.merge(rest, late, key=itemgetter(1)):
            writer.write(copies[connection.id], time, data)
